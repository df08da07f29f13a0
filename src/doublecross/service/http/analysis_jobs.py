"""Runs a request's analysis in a worker process, within its client's rate limit."""

from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from functools import partial
from typing import TypeVar, TypeVarTuple

from fastapi import Request, Response

from doublecross.service.analysis import proofs, reading
from doublecross.service.http.requests import client_of, service_of
from doublecross.service.http.streams import JSON_LINES, json_lines
from doublecross.service.problems import ProblemError
from doublecross.service.worker_pool import Ticket
from doublecross.service.workers import Job

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_HINT_SECONDS = 1.0


async def run_reader(
    request: Request, work: Callable[[*Arguments], T], *arguments: *Arguments
) -> T:
    """Run a short job that reads or replays a game. Its `ValueError` becomes `invalid_record`."""
    service, ticket = service_of(request), Ticket(client_of(request))
    settle = service.admit_analysis(ticket.client)
    try:
        return await service.reading_pool.call(partial(work, *arguments), ticket)
    except ValueError as error:
        raise ProblemError("invalid_record", str(error)) from None
    finally:
        settle(ticket.used_seconds)


def _search(request: Request, job: Job, ticket: Ticket) -> AsyncIterator[str]:
    """Return the lines of a search, which starts when the first of them is asked for.

    The limits are checked at once, so that a refusal can still have an HTTP status of its own.
    """
    service = service_of(request)
    service.analysis_pool.check_capacity(ticket.client)
    settle = service.admit_analysis(ticket.client)

    async def lines() -> AsyncIterator[str]:
        try:
            async with aclosing(service.analysis_pool.stream(job, ticket)) as proven:
                async for line in proven:
                    yield line
        finally:
            settle(ticket.used_seconds)

    return lines()


def stream_search(request: Request, job: Job, seconds: float) -> Response:
    """Answer with a search's lines. The job is passed its `seconds`, which a queue may lower."""
    return json_lines(_search(request, job, Ticket(client_of(request), seconds, may_shorten=True)))


async def stream_review(request: Request, source: str, seconds: float) -> Response:
    service = service_of(request)
    await run_reader(request, reading.is_over, source, None)  # Refuses a bad record.
    is_busy = service.analysis_pool.running == service.analysis_pool.count
    if kept := service.reviews.find(source, seconds, may_be_shortened=is_busy):
        return Response(kept, media_type=JSON_LINES)
    ticket = Ticket(client_of(request), seconds, may_shorten=True)
    lines = _search(request, partial(proofs.review, source), ticket)
    return json_lines(service.reviews.share(source, ticket, lines))


async def one_answer(
    request: Request, job: Job, seconds: float, may_shorten: bool = False
) -> Response:
    """Answer with the only line that a search yields. `Ticket` explains the other arguments."""
    ticket = Ticket(client_of(request), seconds, may_shorten)
    [line] = [line async for line in _search(request, job, ticket)]
    return Response(line, media_type="application/json")


async def hint_for(request: Request, source: str, ply: int | None) -> Response:
    job = partial(proofs.hint, source, ply)
    return await one_answer(request, job, _HINT_SECONDS, may_shorten=True)

"""Runs a request's analysis in a worker process, within its client's rate limit."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from functools import partial
from typing import TypeVar

from fastapi import Request, Response

from doublecross.service.analysis import proofs
from doublecross.service.http.requests import client_of, service_of
from doublecross.service.problems import ProblemError
from doublecross.service.rate_limits import client_key
from doublecross.service.workers import Job

T = TypeVar("T")

_READING_SECONDS = 0.5  # Reserved for reading a body; what is not used is given back.
_HINT_SECONDS = 1.0


async def run_reader(request: Request, work: Callable[[], T]) -> T:
    """Run a short job that reads or replays a game. Its `ValueError` becomes `invalid_record`."""
    service = service_of(request)
    refund = service.reserve_analysis(client_of(request), _READING_SECONDS)
    started = time.monotonic()
    try:
        return await service.reading_pool.call(work, client_key(client_of(request)))
    except ValueError as error:
        raise ProblemError("invalid_record", str(error)) from None
    finally:
        refund(time.monotonic() - started)


def stream_search(request: Request, job: Job, seconds: float) -> AsyncIterator[str]:
    """Return the lines of a search, which starts when the first of them is asked for.

    The limits are checked at once, so that a refusal can still have an HTTP status of its own.
    """
    service, client = service_of(request), client_key(client_of(request))
    service.analysis_pool.check_capacity(client)
    refund = service.reserve_analysis(client_of(request), seconds)

    async def lines() -> AsyncIterator[str]:
        started = time.monotonic()
        try:
            async with aclosing(service.analysis_pool.stream(job, client)) as proven:
                async for line in proven:
                    yield line
        finally:
            refund(time.monotonic() - started)

    return lines()


async def one_line(request: Request, job: Job, seconds: float) -> str:
    [line] = [line async for line in stream_search(request, job, seconds)]
    return line


async def one_answer(request: Request, job: Job, seconds: float) -> Response:
    return Response(await one_line(request, job, seconds), media_type="application/json")


async def hint_for(request: Request, source: str, ply: int | None) -> Response:
    return await one_answer(
        request, partial(proofs.hint, source, ply, _HINT_SECONDS), _HINT_SECONDS
    )

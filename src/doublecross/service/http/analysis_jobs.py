"""Runs a request's analysis in a worker process, within its client's rate limit."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from functools import partial
from typing import TypeVar, TypeVarTuple

from fastapi import Request, Response

from doublecross.service.analysis import proofs
from doublecross.service.http.requests import client_of, service_of
from doublecross.service.problems import ProblemError
from doublecross.service.workers import Job

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_READING_SECONDS = 0.5  # Reserved for reading a body; what is not used is given back.
_HINT_SECONDS = 1.0


async def run_reader(
    request: Request, work: Callable[[*Arguments], T], *arguments: *Arguments
) -> T:
    """Run a short job that reads or replays a game. Its `ValueError` becomes `invalid_record`."""
    service, client = service_of(request), client_of(request)
    refund = service.reserve_analysis(client, _READING_SECONDS)
    started = time.monotonic()
    try:
        return await service.reading_pool.call(partial(work, *arguments), client)
    except ValueError as error:
        raise ProblemError("invalid_record", str(error)) from None
    finally:
        refund(time.monotonic() - started)


def stream_search(request: Request, job: Job, seconds: float) -> AsyncIterator[str]:
    """Return the lines of a search, which starts when the first of them is asked for.

    The limits are checked at once, so that a refusal can still have an HTTP status of its own.
    """
    service, client = service_of(request), client_of(request)
    service.analysis_pool.check_capacity(client)
    refund = service.reserve_analysis(client, seconds)

    async def lines() -> AsyncIterator[str]:
        started = time.monotonic()
        try:
            async with aclosing(service.analysis_pool.stream(job, client)) as proven:
                async for line in proven:
                    yield line
        finally:
            refund(time.monotonic() - started)

    return lines()


async def one_answer(request: Request, job: Job, seconds: float) -> Response:
    """Answer with the only line that a search yields."""
    [line] = [line async for line in stream_search(request, job, seconds)]
    return Response(line, media_type="application/json")


async def hint_for(request: Request, source: str, ply: int | None) -> Response:
    job = partial(proofs.hint, source, ply, _HINT_SECONDS)
    return await one_answer(request, job, _HINT_SECONDS)

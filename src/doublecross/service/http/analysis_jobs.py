"""Runs a request's analysis in the workers, within its client's allowance."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from functools import partial
from typing import TypeVar

from fastapi import Request, Response

from doublecross.service.allowance import client_at
from doublecross.service.analysis import proofs
from doublecross.service.http.requests import client_of, service_of
from doublecross.service.problems import ProblemError
from doublecross.service.workers import Job

T = TypeVar("T")

_READING_SECONDS = 0.5  # Reserved for reading a body; what is not used is given back.
_HINT_SECONDS = 1.0


async def quickly(request: Request, work: Callable[[], T]) -> T:
    service = service_of(request)
    give_back = service.reserve_analysis(client_of(request), _READING_SECONDS)
    started = time.monotonic()
    try:
        return await service.readers.call(work, client_at(client_of(request)))
    except ValueError as error:
        raise ProblemError("invalid_record", str(error)) from None
    finally:
        give_back(time.monotonic() - started)


def searched(request: Request, job: Job, seconds: float) -> AsyncIterator[str]:
    """It refuses at once, and searches as its lines are asked for."""
    service, client = service_of(request), client_at(client_of(request))
    service.analysts.check_room(client)
    give_back = service.reserve_analysis(client_of(request), seconds)

    async def lines() -> AsyncIterator[str]:
        started = time.monotonic()
        try:
            async with aclosing(service.analysts.stream(job, client)) as proven:
                async for line in proven:
                    yield line
        finally:
            give_back(time.monotonic() - started)

    return lines()


async def one_line(request: Request, job: Job, seconds: float) -> str:
    [line] = [line async for line in searched(request, job, seconds)]
    return line


async def one_answer(request: Request, job: Job, seconds: float) -> Response:
    return Response(await one_line(request, job, seconds), media_type="application/json")


async def hint_for(request: Request, source: str, ply: int | None) -> Response:
    return await one_answer(
        request, partial(proofs.hint, source, ply, _HINT_SECONDS), _HINT_SECONDS
    )

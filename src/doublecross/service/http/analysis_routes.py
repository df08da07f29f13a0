"""The analysis routes."""

import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, suppress
from functools import partial
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Query, Request, Response

from doublecross.engine.play.opponent import MAX_DOTS
from doublecross.games.boxes import Rule
from doublecross.games.setup import Setup
from doublecross.records.formats import FORMATS
from doublecross.records.model import Options
from doublecross.service.analysis import findings, proofs, reading
from doublecross.service.http.analysis_bodies import (
    AboutGame,
    AboutPosition,
    PositionQuestion,
    ReviewQuestion,
)
from doublecross.service.http.problems import PROBLEMS
from doublecross.service.http.requests import client_of, service_of
from doublecross.service.http.streams import json_lines
from doublecross.service.problems import ProblemError
from doublecross.service.workers import Job

T = TypeVar("T")
Dots = Annotated[
    int | None, Query(ge=2, le=MAX_DOTS, description="In dots, if the file does not say.")
]
Format = Annotated[str | None, Query(description=f"One of {', '.join(FORMATS)}.")]
Encoding = Annotated[
    str | None, Query(max_length=40, description="Such as `cp1252`, if the guess is wrong.")
]

_READING_SECONDS = 0.5  # Reserved for reading a body; what is not used is given back.
_ANY_FILE = {
    "requestBody": {
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    }
}


router = APIRouter(prefix="/api/analysis", responses=PROBLEMS)


def _text_of(body: AboutGame) -> str:
    try:
        return json.dumps(body.record)
    except RecursionError:
        raise ProblemError("invalid_record", "the record is nested too deeply") from None


async def _quickly(request: Request, work: Callable[[], T]) -> T:
    service = service_of(request)
    give_back = service.reserve_analysis(client_of(request), _READING_SECONDS)
    started = time.monotonic()
    try:
        return await service.readers.call(work)
    except ValueError as error:
        raise ProblemError("invalid_record", str(error)) from None
    finally:
        give_back(time.monotonic() - started)


def _streamed(request: Request, job: Job, seconds: float) -> Response:
    service = service_of(request)
    service.analysts.check_room()
    give_back = service.reserve_analysis(client_of(request), seconds)

    async def lines() -> AsyncIterator[str]:
        started = time.monotonic()
        try:
            with suppress(ProblemError):  # If the worker dies, the rest is simply unproven.
                async with aclosing(service.analysts.stream(job)) as proven:
                    async for line in proven:
                        yield line
        finally:
            give_back(time.monotonic() - started)

    return json_lines(lines())


def _lines_of(kinds: Any) -> dict[int | str, dict[str, Any]]:
    return {
        200: {"model": kinds, "description": "A JSON object a line, each sent once it is found."}
    }


@router.post("/read", response_model=findings.Found, openapi_extra=_ANY_FILE)
async def read(
    request: Request,
    name: Annotated[str, Query(max_length=200, description="What errors call the file.")] = "file",
    format: Format = None,
    rows: Dots = None,
    cols: Dots = None,
    rules: Rule | None = None,
    player: Annotated[int | None, Query(ge=1, le=2, description="To move, in a diagram.")] = None,
    encoding: Encoding = None,
) -> Response:
    """Read a file in any format. A bad game is listed in `errors`, and the rest are read."""
    if format is not None and format not in FORMATS:
        raise ProblemError("invalid_request", f"query.format: must be one of {', '.join(FORMATS)}")
    try:
        options = Options(Setup(rows=rows, cols=cols, rules=rules), player, encoding=encoding)
    except ValueError as error:
        raise ProblemError("invalid_request", str(error)) from None
    work = partial(reading.read, await request.body(), name, format, options)
    return Response(await _quickly(request, work), media_type="application/json")


@router.post("/replay", response_model=findings.Replay)
async def replay(body: AboutGame, request: Request) -> Response:
    """The starting position, and what each move did."""
    work = partial(reading.replay, _text_of(body))
    return Response(await _quickly(request, work), media_type="application/json")


@router.post("/svg", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}})
async def svg(body: AboutPosition, request: Request) -> Response:
    """A picture of a position."""
    work = partial(reading.picture, _text_of(body), body.ply)
    return Response(await _quickly(request, work), media_type="image/svg+xml")


@router.post(
    "/position",
    responses=_lines_of(findings.Chains | findings.Estimate | findings.Value | findings.MoveValue),
)
async def position(body: PositionQuestion, request: Request) -> Response:
    """A position's chains, estimates, its value, then each move's. Hanging up stops the search."""
    record = _text_of(body)
    await _quickly(request, partial(reading.check, record, body.ply))
    return _streamed(
        request, partial(proofs.position, record, body.ply, body.seconds), body.seconds
    )


@router.post(
    "/review", responses=_lines_of(findings.MoveVerdict | findings.Graph | findings.Summary)
)
async def review(body: ReviewQuestion, request: Request) -> Response:
    """Verdicts from the last move backwards, graphs and a summary. Hanging up stops the search."""
    record = _text_of(body)
    await _quickly(request, partial(reading.check, record, None))
    return _streamed(request, partial(proofs.review, record, body.seconds), body.seconds)

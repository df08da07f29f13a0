"""The analysis routes."""

import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, suppress
from functools import partial
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse

from doublecross.engine.play.opponent import MAX_DOTS
from doublecross.records.detect import FORMATS
from doublecross.records.model import Options
from doublecross.service.analysis import models, proofs, reading
from doublecross.service.models import Rules
from doublecross.service.problems import ProblemError
from doublecross.service.routes import PROBLEMS, STREAM_HEADERS, client_of, service_of
from doublecross.service.workers import Job

T = TypeVar("T")
Dots = Annotated[
    int | None, Query(ge=2, le=MAX_DOTS, description="In dots, if the file does not say.")
]
Format = Annotated[str | None, Query(pattern=f"^({'|'.join(FORMATS)})$")]

_READING_SECONDS = 0.5  # Reserved for reading a body; what is not used is given back.
_ANY_FILE = {
    "requestBody": {
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    }
}


class _JsonLines(StreamingResponse):
    media_type = "application/x-ndjson"


router = APIRouter(prefix="/api/analysis", responses=PROBLEMS)


def _text_of(body: models.AboutGame) -> str:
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
                async with aclosing(service.analysts.stream(job)) as findings:
                    async for line in findings:
                        yield line
        finally:
            give_back(time.monotonic() - started)

    return _JsonLines(lines(), headers=STREAM_HEADERS)


def _lines_of(kinds: Any) -> dict[int | str, dict[str, Any]]:
    return {
        200: {"model": kinds, "description": "A JSON object a line, each sent once it is proven."}
    }


@router.post("/read", response_model=models.Found, openapi_extra=_ANY_FILE)
async def read(
    request: Request,
    name: Annotated[str, Query(max_length=200, description="What errors call the file.")] = "file",
    format: Format = None,
    rows: Dots = None,
    cols: Dots = None,
    rules: Rules | None = None,
    player: Annotated[int | None, Query(ge=1, le=2, description="To move, in a diagram.")] = None,
) -> Response:
    """Read a file in any format. A bad game is listed in `errors`, and the rest are read."""
    if (rows is None) != (cols is None):
        raise ProblemError("invalid_request", "rows and cols must be given together")
    options = Options(rows, cols, None if rules is None else rules == "classic", player)
    work = partial(reading.read, await request.body(), name, format, options)
    return Response(await _quickly(request, work), media_type="application/json")


@router.post("/replay", response_model=models.Replay)
async def replay(body: models.AboutGame, request: Request) -> Response:
    """The starting position, and what each move did."""
    work = partial(reading.replay, _text_of(body))
    return Response(await _quickly(request, work), media_type="application/json")


@router.post("/svg", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}})
async def svg(body: models.AboutPosition, request: Request) -> Response:
    """A picture of a position."""
    work = partial(reading.picture, _text_of(body), body.ply)
    return Response(await _quickly(request, work), media_type="image/svg+xml")


@router.post("/position", responses=_lines_of(models.Chains | models.Value | models.MoveValue))
async def position(body: models.PositionQuestion, request: Request) -> Response:
    """A position's chains, then its value, then each move's. Hanging up stops the search."""
    record = _text_of(body)
    await _quickly(request, partial(reading.check, record, body.ply))
    return _streamed(
        request, partial(proofs.position, record, body.ply, body.seconds), body.seconds
    )


@router.post("/review", responses=_lines_of(models.MoveVerdict | models.Summary))
async def review(body: models.ReviewQuestion, request: Request) -> Response:
    """Each move's verdict from the last backwards, then a summary. Hanging up stops the search."""
    record = _text_of(body)
    await _quickly(request, partial(reading.check, record, None))
    return _streamed(request, partial(proofs.review, record, body.seconds), body.seconds)

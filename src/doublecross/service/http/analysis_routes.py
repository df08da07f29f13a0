"""The analysis routes."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from doublecross.engine import MAX_DOTS
from doublecross.games.boxes import Rule
from doublecross.games.setup import Setup
from doublecross.records.formats import FORMATS
from doublecross.records.model import Options
from doublecross.service.analysis import answers, explanations, proofs, reading
from doublecross.service.http.analysis_bodies import (
    AboutGame,
    AboutPosition,
    Drawing,
    MoveQuestion,
    PositionQuestion,
    ReviewQuestion,
)
from doublecross.service.http.analysis_jobs import (
    hint_for,
    one_answer,
    run_reader,
    stream_review,
    stream_search,
)
from doublecross.service.http.problems import PROBLEMS
from doublecross.service.http.streams import JSON_LINES, stream_of
from doublecross.service.problems import ProblemError

Dots = Annotated[
    int | None, Query(ge=2, le=MAX_DOTS, description="In dots, if the file does not say.")
]
Format = Annotated[str | None, Query(description=f"One of {', '.join(FORMATS)}.")]
Encoding = Annotated[
    str | None, Query(max_length=40, description="Such as `cp1252`, if the guess is wrong.")
]

_STRUCTURE_SECONDS = 1.0
_BYTES = {"schema": {"type": "string", "format": "binary"}}
_ANY_FILE = {"requestBody": {"content": {"application/octet-stream": _BYTES}}}
_PICTURE = {"content": {"image/svg+xml": {"schema": {"type": "string"}}}}
_POSITION_LINE = (
    answers.Chains
    | answers.Estimate
    | answers.Value
    | answers.BestLine
    | answers.EstimatedLine
    | answers.MoveValue
)
_REVIEW_LINE = answers.MoveVerdict | answers.Graph | answers.Summary

router = APIRouter(prefix="/api/analysis", responses=PROBLEMS)


async def _unfinished(body: AboutPosition, request: Request) -> str:
    """Return the body's game as JSON, and refuse it if no move is left to play."""
    source = body.source()
    if await run_reader(request, reading.is_over, source, body.ply):
        raise ProblemError("game_over", "the game is already over")
    return source


@router.post("/read", response_model=answers.Found, openapi_extra=_ANY_FILE)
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
        detail = f"format must be one of {', '.join(FORMATS)}"
        raise ProblemError("invalid_request", detail, field="format")
    try:
        options = Options(Setup(rows=rows, cols=cols, rules=rules), player, encoding=encoding)
    except ValueError as error:
        at_fault = "encoding" if (rows is None) == (cols is None) else "cols" if rows else "rows"
        raise ProblemError("invalid_request", str(error), field=at_fault) from None
    text = await run_reader(request, reading.read, await request.body(), name, format, options)
    return Response(text, media_type="application/json")


@router.post("/replay", response_model=answers.Replay)
async def replay(body: AboutGame, request: Request) -> Response:
    """The starting position, and what each move did."""
    text = await run_reader(request, reading.replay, body.source())
    return Response(text, media_type="application/json")


@router.post("/setup", response_model=answers.SetUp)
async def setup(body: Drawing, request: Request) -> Response:
    """The code and the record of a position that was drawn, or what is wrong with it."""
    text = await run_reader(request, reading.set_up, body.source())
    return Response(text, media_type="application/json")


@router.post("/hint", response_model=explanations.Hint)
async def position_hint(body: AboutPosition, request: Request) -> Response:
    """A move for the player to move, why it is good, and steps that lead up to it."""
    return await hint_for(request, await _unfinished(body, request), body.ply)


@router.post("/structure", response_model=explanations.Structure)
async def position_structure(body: AboutPosition, request: Request) -> Response:
    """A position's chains, safe sticks and regions, and who has control, as data and in words."""
    source = body.source()
    await run_reader(request, reading.is_over, source, body.ply)  # Refuses a bad record.
    job = partial(proofs.structure, source, body.ply)
    return await one_answer(request, job, _STRUCTURE_SECONDS)


@router.post("/move", response_model=answers.ChosenMove)
async def position_move(body: MoveQuestion, request: Request) -> Response:
    """The move that the computer plays at this level."""
    source = await _unfinished(body, request)
    job = partial(proofs.choose, source, body.ply, body.level)
    return await one_answer(request, job, body.seconds, may_shorten=True)


@router.post("/svg", response_class=Response, responses={200: _PICTURE})
async def svg(body: AboutPosition, request: Request) -> Response:
    """A picture of a position."""
    text = await run_reader(request, reading.picture, body.source(), body.ply)
    return Response(text, media_type="image/svg+xml")


@router.post("/position", **stream_of(_POSITION_LINE | answers.Failure, JSON_LINES))
async def position(body: PositionQuestion, request: Request) -> Response:
    """A position's chains, estimates, its value, then each move's. Hanging up stops the search."""
    source = body.source()
    await run_reader(request, reading.is_over, source, body.ply)  # Refuses a bad record.
    job = partial(proofs.position, source, body.ply, with_line=body.best_line)
    return stream_search(request, job, body.seconds)


@router.post("/review", **stream_of(_REVIEW_LINE | answers.Failure, JSON_LINES))
async def review(body: ReviewQuestion, request: Request) -> Response:
    """Verdicts from the last move backwards, graphs and a summary. Hanging up stops the search."""
    return await stream_review(request, body.source(), body.seconds)

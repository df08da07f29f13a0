"""The puzzle routes. The service keeps nobody's progress."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import Field

from doublecross.puzzles.collection import by_id, next_puzzle
from doublecross.puzzles.themes import Theme
from doublecross.service import puzzles
from doublecross.service.http.analysis_bodies import AboutPosition
from doublecross.service.http.analysis_jobs import one_answer
from doublecross.service.http.bodies import AnyMove
from doublecross.service.http.problems import PROBLEMS
from doublecross.service.problems import ProblemError

_MOST_MOVES = 2000  # More than the largest board has sticks.

router = APIRouter(prefix="/api/puzzles", responses=PROBLEMS)


class Attempt(AboutPosition):
    moves: list[AnyMove] = Field(
        min_length=1,
        max_length=_MOST_MOVES,
        description="Every move since the start, by both sides, with the one to judge last.",
    )


@router.get("")
async def all_puzzles() -> list[puzzles.ListedPuzzle]:
    """Every puzzle, the easiest first, without its position."""
    return puzzles.listed()


@router.get("/position/{id}")
async def puzzle_with_id(id: str) -> puzzles.Puzzle:
    """The puzzle that has this id."""
    if id not in by_id():
        raise HTTPException(404, "no puzzle has that id")
    return puzzles.shown(by_id()[id])


@router.get("/themes")
async def puzzle_themes() -> list[puzzles.Lesson]:
    """The themes in the order to learn them. Which one a puzzle has is computed."""
    return puzzles.lessons()


@router.get("/next")
async def puzzle_after(
    theme: Annotated[Theme | Literal[""], Query(description="All of them by default.")] = "",
    after: Annotated[str, Query(max_length=40, description="A puzzle's id.")] = "",
) -> puzzles.Puzzle:
    """The easiest puzzle, or the one that follows `after`. Past the last, 404."""
    try:
        puzzle = next_puzzle(theme or None, after or None)
    except KeyError:
        raise ProblemError("invalid_request", "no puzzle has that id", field="after") from None
    if puzzle is None:
        raise HTTPException(404, "there are no more puzzles")
    return puzzles.shown(puzzle)


@router.post("/attempt", response_model=puzzles.Judgement)
async def puzzle_attempt(body: Attempt, request: Request) -> Response:
    """Judge the last move, in any position that the solver proves quickly, and defend."""
    job = partial(puzzles.attempt, body.source(), body.ply, body.moves)
    return await one_answer(request, job, puzzles.ATTEMPT_SECONDS)

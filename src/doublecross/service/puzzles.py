"""What the puzzle routes answer, and the judging of an attempt, which runs in a worker."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from pydantic import Field

from doublecross.engine import LimitReachedError
from doublecross.games import Game
from doublecross.games.codes import from_code
from doublecross.games.errors import IllegalMoveError, MalformedMoveError
from doublecross.games.moves import MoveLike
from doublecross.puzzles import attempt as judging
from doublecross.puzzles import collection
from doublecross.puzzles.lessons.model import introductions
from doublecross.puzzles.solver import PuzzleSolver
from doublecross.puzzles.themes import Theme
from doublecross.records.formats.record import to_json
from doublecross.records.model import Record
from doublecross.render.explain import puzzles as words
from doublecross.render.explain.speaker import addressing
from doublecross.service.analysis.answers import RecordJson
from doublecross.service.analysis.base import Answer
from doublecross.service.analysis.explanations import Reason, advice_of, mistake_of
from doublecross.service.analysis.reading import record_in
from doublecross.service.problems import ProblemError
from doublecross.service.workers import engine

ATTEMPT_SECONDS = 5
_CODES: dict[type, str] = {IllegalMoveError: "illegal_move", MalformedMoveError: "malformed_move"}


class ListedPuzzle(Answer):
    id: str = Field(description="Derived from the position, so it is safe to keep.")
    theme: Theme = Field(description="Computed from the position.")
    difficulty: int = Field(
        ge=1, le=collection.MAX_DIFFICULTY, description="Computed, and not measured on people."
    )


class Puzzle(ListedPuzzle):
    labels: Literal["computed"] = Field("computed", description="How a puzzle was graded.")
    code: str
    record: RecordJson = Field(description="The same position, in the `record` format.")
    goal: str


class Lesson(Answer):
    theme: Theme
    title: str
    summary: str = Field(description="Its idea in one sentence.")
    introduction: str = Field(description="Its idea as the board of `example` shows it.")
    example: Puzzle = Field(description="An easy position, which `next` leaves out.")
    count: int = Field(description="How many puzzles `next` has of this theme.")


class Judgement(Answer):
    verdict: Literal["keeps", "solved", "fails"] = Field(description="Proven.")
    replies: list[list[int]] = Field(description="The defender's turn, unless the move fails.")
    refutation: list[list[int]] = Field(description="Best play after a move that fails.")
    reason: str = Field(description="The verdict in words. It never gives the answer away.")
    comparison: Reason | None = Field(
        description="After `fails`, the move played out against the best one, which it reveals. "
        "After `solved`, a natural move against the first of the answer. Null if there is none."
    )


def shown(puzzle: collection.Puzzle) -> Puzzle:
    game = from_code(puzzle.code)
    return Puzzle(
        id=puzzle.id,
        theme=puzzle.theme,
        difficulty=puzzle.difficulty,
        labels="computed",
        code=puzzle.code,
        record=to_json(Record(game)),
        # The long chain rule depends on who began.
        goal=f"You are the {'first' if game.player == 1 else 'second'} player. Move and win.",
    )


def listed() -> list[ListedPuzzle]:
    return [ListedPuzzle.model_validate(p, from_attributes=True) for p in collection.course(None)]


def lessons() -> list[Lesson]:
    return [
        Lesson(
            theme=theme,
            title=lesson.title,
            summary=lesson.summary,
            introduction=lesson.steps[0].text,
            example=shown(collection.example_of(theme)),
            count=len(collection.course(theme)),
        )
        for theme, lesson in introductions().items()
    ]


def attempt(source: str, ply: int | None, moves: Sequence[MoveLike]) -> Iterator[str]:
    """Yield the `Judgement` of the last move as one line of JSON, or raise `ProblemError`."""
    try:
        start = record_in(source, ply).game
    except ValueError as error:
        raise ProblemError("invalid_record", str(error)) from None
    with refusals():
        game = judging.attempted(start, moves)
        judgement = judging.judge(PuzzleSolver(engine(), ATTEMPT_SECONDS), start, moves)
    yield _worded(game, judgement).model_dump_json()


@contextmanager
def refusals() -> Iterator[None]:
    """Turn a bad move, or a search that runs out of time, into a `ProblemError`."""
    try:
        yield
    except ValueError as error:
        code = _CODES.get(type(error), "invalid_request")
        raise ProblemError(code, str(error), field="moves") from None
    except LimitReachedError:
        raise ProblemError(
            "unproven",
            f"the solver cannot prove this position within {ATTEMPT_SECONDS} seconds, "
            "so it cannot judge the move",
        ) from None


def _worded(game: Game, found: judging.Judgement) -> Judgement:
    """`game` is the position after the move that was judged."""
    outcome = (found.result, found.margin, found.reason)
    if found.verdict == "fails":
        text = words.failure(game, *outcome)
        comparison = mistake_of(game, found.reason, addressing(game.movers[-1]))
    else:
        for reply in found.replies:
            game = game.after(reply)
        is_solved = found.verdict == "solved"
        text = words.success(game, *outcome) if is_solved else words.progress(found.result)
        comparison = advice_of(game, found.reason)
    return Judgement.model_validate(vars(found) | {"reason": text, "comparison": comparison})

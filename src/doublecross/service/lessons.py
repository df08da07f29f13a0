"""What the lesson routes answer, and the refereeing of a lesson, which runs in a worker."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field

from doublecross.games import Game, Kind
from doublecross.games.lattice import stick_at
from doublecross.games.moves import Move, MoveLike
from doublecross.puzzles.lessons import model
from doublecross.puzzles.lessons.referee import follow
from doublecross.puzzles.solver import PuzzleSolver
from doublecross.records.formats.record import to_json
from doublecross.records.model import Record
from doublecross.render.explain.puzzles import final_result
from doublecross.service.analysis.answers import RecordJson
from doublecross.service.analysis.base import Answer
from doublecross.service.puzzles import ATTEMPT_SECONDS, refusals
from doublecross.service.workers import engine


class CourseLesson(Answer):
    id: str
    part: str = Field(description="The heading under which it is listed.")
    title: str
    record: RecordJson = Field(description="Its start. The pupil is to move.")


class Marking(Answer):
    """Something on the board that a text speaks of."""

    words: str = Field(description="What it is, such as `chain of 3`.")
    boxes: list[list[int]] = Field(description="Each as [row, column].")
    moves: list[list[int]] = Field(description="Sticks, or Tomek's cells.")
    label: str = Field(description="The length of a chain or a loop. Otherwise it is empty.")


class LessonStep(Answer):
    text: str
    marked: list[Marking]
    right_moves: list[list[int]]


class LessonProgress(Answer):
    verdict: Literal["keeps", "solved", "fails"]
    replies: list[list[int]] = Field(description="The computer's turn, unless the move fails.")
    refutation: list[list[int]] = Field(description="What follows a move that fails.")
    reason: str = Field(description="Why the move fails, or what the solved lesson has shown.")
    step: LessonStep | None = Field(description="What to do next. Null once it is solved.")


def course() -> list[CourseLesson]:
    return [
        CourseLesson(id=id, part=each.part, title=each.title, record=to_json(Record(each.start())))
        for id, each in model.course_lessons().items()
    ]


def attempt(lesson: model.Lesson, moves: Sequence[MoveLike]) -> Iterator[str]:
    """Yield the `LessonProgress` as one line of JSON, or raise `ProblemError`."""
    with refusals():
        found = follow(PuzzleSolver(engine(), ATTEMPT_SECONDS), lesson, moves)
    result = final_result(found.game, lesson.player) if found.game.is_over else ""
    step = found.step and _shown(found.game, found.step, found.right_moves)
    reason = f"{result} {found.text}" if found.verdict == "solved" else f"{found.text} {result}"
    fields = vars(found) | {"reason": reason.strip(), "step": step}
    yield LessonProgress.model_validate(fields).model_dump_json()


def _shown(game: Game, step: model.Step, right_moves: list[Move]) -> LessonStep:
    right = [list(move) for move in right_moves]
    marked = [_marking(game, mark) for mark in step.marks]
    if step.points:
        marked.append(Marking(words="line", boxes=[], moves=right, label=""))
    return LessonStep(text=step.text, marked=marked, right_moves=right)


def _marking(game: Game, mark: model.Mark) -> Marking:
    boxes, moves = [], []
    for name in mark.at.split():
        # No lesson's board is so wide that a column has two letters.
        y, x = int(name[1:]) - 1, ord(name[0]) - ord("a")
        if game.kind is Kind.tomek:
            moves.append([y, x])
        elif y % 2 and x % 2:
            boxes.append([y // 2, x // 2])
        else:
            moves.append(list(stick_at(y, x)))
    label = str(len(boxes)) if mark.shows in ("chain", "loop") else ""
    words = f"{mark.shows} of {label}" if label else mark.shows
    return Marking(words=words, boxes=boxes, moves=moves, label=label)

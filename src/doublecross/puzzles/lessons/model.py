"""The lessons of `course.toml` and `themes.toml`, as data."""

import io
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

from doublecross.games import Game, Kind, Tomek
from doublecross.puzzles.themes import Theme
from doublecross.records.reader import read_games

Goal = Literal["any", "take", "safe", "complete", "block", "win", "listed"]


@dataclass(frozen=True)
class Mark:
    """Boxes, lines or cells that a text speaks of."""

    shows: str
    """What they are, such as `chain` or `two sides`. A test checks it against the board."""
    at: str
    """Their names in notation, with spaces between them. `b2` is the top left box."""


@dataclass(frozen=True)
class Step:
    """What the pupil is told before a move, and which moves are right."""

    text: str
    goal: Goal
    """`win` accepts each move that is proven to win, and `listed` those in `answers`."""
    marks: Sequence[Mark] = ()
    answers: str = ""
    points: bool = False
    """Whether the right moves are marked, wherever the moves before have left them."""
    repeats: bool = False
    """Whether the step goes on for as long as the pupil has a box to take."""
    reply: str = ""
    """The computer's answer, in place of a casual player's."""
    wrong: str = ""
    wrong_to_take: str = ""
    """Said in place of `wrong` if the wrong move takes a box."""


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    board: str
    """A drawing of the start, or Tomek's four rows."""
    steps: Sequence[Step]
    done: str
    game: str = Kind.boxes
    rules: str = "classic"
    player: int = 1
    """The pupil, who is to move."""
    part: str = ""
    """The heading under which the course lists it."""
    summary: str = ""
    teaches: Sequence[str] = ()
    """The words that it introduces."""

    @cached_property
    def _start(self) -> Game:
        if self.game == Kind.tomek:
            return Tomek.from_rows(self.board.split(), player=self.player)
        drawing, is_classic = io.BytesIO(self.board.encode()), self.rules == "classic"
        (record,) = read_games(drawing, "diagram", extra_turn=is_classic, player=self.player)
        return record.game

    def start(self) -> Game:
        """Return a new game at the lesson's first position."""
        return self._start.copy()


def _read(name: str) -> list[Lesson]:
    lessons = []
    for fields in tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))["lesson"]:
        steps = [
            Step(**step | {"marks": [Mark(**mark) for mark in step.get("marks", [])]})
            for step in fields.pop("step")
        ]
        lessons.append(Lesson(steps=steps, **fields))
    return lessons


@cache
def course_lessons() -> dict[str, Lesson]:
    """Return the course's lessons by id, in the order to take them."""
    return {lesson.id: lesson for lesson in _read("course.toml")}


@cache
def introductions() -> dict[Theme, Lesson]:
    """Return the lesson that introduces each theme of puzzles."""
    return {Theme(lesson.id): lesson for lesson in _read("themes.toml")}

"""The shipped puzzles, a line each: theme, points of difficulty, and the position's code."""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from doublecross.puzzles.themes import Theme

SHIPPED = Path(__file__).with_name("puzzles.tsv")
MAX_DIFFICULTY = 10
_POINTS_A_STEP = 5


class Puzzle(NamedTuple):
    theme: Theme
    points: int
    code: str

    @classmethod
    def from_line(cls, line: str) -> Self:
        theme, points, code = line.split()
        return cls(Theme(theme), int(points), code)

    def line(self) -> str:
        return f"{self.theme}\t{self.points}\t{self.code}\n"

    @property
    def id(self) -> str:
        """Browsers keep it, so it depends on the position alone."""
        return hashlib.sha256(self.code.encode()).hexdigest()[:10]

    @property
    def difficulty(self) -> int:
        return min(max(self.points // _POINTS_A_STEP, 1), MAX_DIFFICULTY)

    @property
    def rank(self) -> tuple[int, str]:
        return (self.points, self.id)


@cache
def shipped() -> list[Puzzle]:
    """The easiest first."""
    lines = SHIPPED.read_text("ascii").splitlines()
    return sorted(map(Puzzle.from_line, lines), key=lambda puzzle: puzzle.rank)


@cache
def example_of(theme: Theme) -> Puzzle:
    return next(puzzle for puzzle in shipped() if puzzle.theme == theme)


@cache
def course(theme: Theme | None) -> list[Puzzle]:
    """A theme's puzzles or all, without the examples."""
    return [p for p in shipped() if theme in (None, p.theme) and p != example_of(p.theme)]


def next_puzzle(theme: Theme | None, after: str | None) -> Puzzle | None:
    """Raises `KeyError` for an unknown id."""
    if after is None:
        return course(theme)[0]
    rank = {puzzle.id: puzzle.rank for puzzle in shipped()}[after]
    return next((puzzle for puzzle in course(theme) if puzzle.rank > rank), None)

"""The shipped puzzles, a line each: theme, points of difficulty, and the position's code."""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from doublecross.puzzles.lessons.model import introductions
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


def puzzles_in(path: Path) -> list[Puzzle]:
    """Read a file of puzzles. Raises `ValueError` if it is something else."""
    try:
        return list(map(Puzzle.from_line, path.read_text("ascii").splitlines()))
    except ValueError:
        raise ValueError(f"{path}: this is not a file of puzzles") from None


@cache
def shipped() -> list[Puzzle]:
    """The easiest first."""
    return sorted(puzzles_in(SHIPPED), key=lambda puzzle: puzzle.rank)


@cache
def example_of(theme: Theme) -> Puzzle:
    """The position of the theme's introduction, which comes before all its puzzles."""
    return Puzzle(theme, 0, introductions()[theme].start().code())


@cache
def course(theme: Theme | None) -> list[Puzzle]:
    """A theme's puzzles or all, without the examples."""
    return [p for p in shipped() if theme in (None, p.theme) and p.code != example_of(p.theme).code]


@cache
def by_id() -> dict[str, Puzzle]:
    """Every puzzle and every example."""
    return {puzzle.id: puzzle for puzzle in [*shipped(), *map(example_of, Theme)]}


def next_puzzle(theme: Theme | None, after: str | None) -> Puzzle | None:
    """Raises `KeyError` for an unknown id."""
    if after is None:
        return course(theme)[0]
    rank = by_id()[after].rank
    return next((puzzle for puzzle in course(theme) if puzzle.rank > rank), None)

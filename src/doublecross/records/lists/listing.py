"""One game as a list or a table gives it, before its moves are put in order and played."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from doublecross.games.setup import Setup
from doublecross.records.model import LineError, Result

MAX_MOVES = 50_000
"""A listing is held whole to be sorted. Only a board with more sticks allows a longer one."""


class Listed(NamedTuple):
    line: int
    stick: Sequence[Any] | str | None
    """Its four values or its name, still unchecked. None for a resignation."""
    number: int | None = None
    mover: str = ""
    spelling: str = ""
    """The file's own words, where a message about the stick's dots would not show them."""
    second_number: int | None = None
    """A table may count both moves and turns."""


@dataclass
class Listing:
    line: int
    moves: list[Listed] = field(default_factory=list)
    results: list[tuple[int, Result]] = field(default_factory=list)
    """Each with the number of moves listed before it, which tells its game."""
    event: str | None = None
    warnings: list[str] = field(default_factory=list)
    numbers_are_row_labels: bool = False
    """An index orders the rows, but a gap in it need not be a missing move."""


def move_limit(*boards: Setup) -> int:
    return max(MAX_MOVES, *(2 * (board.rows or 0) * (board.cols or 0) for board in boards))


def too_many_moves(line: int) -> LineError:
    return LineError(
        line, f"a list may have at most {MAX_MOVES:,} moves, unless its board has more sticks"
    )

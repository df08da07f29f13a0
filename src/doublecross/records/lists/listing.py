"""One game as a list or a table gives it, before its moves are put in order and played."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from doublecross.games.setup import Setup
from doublecross.records.model import LineError, Result
from doublecross.records.statements import Statements, statements_in, topics

MAX_MOVES = 50_000
"""A listing is held whole to be sorted. Only a board with more sticks allows a longer one."""
AFTER_HEADING = 10**9
"""The gap before a move that follows a heading such as "Game 2"."""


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
    gap: int = 1
    """The line breaks between it and the move before: 0 on the same line, 2 after an empty one."""


class Note(NamedTuple):
    """Words that stand among the moves, or the result that they give."""

    place: int
    """The move whose game it belongs to."""
    line: int
    text: str | Result


@dataclass
class Listing:
    line: int
    limit: int
    moves: list[Listed] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    event: str | None = None
    warnings: list[str] = field(default_factory=list)
    numbers_are_row_labels: bool = False
    """An index orders the rows, but a gap in it need not be a missing move."""
    gap: int = 1
    """Since the last move."""

    def add(self, move: Listed) -> None:
        self.moves.append(move._replace(gap=self.gap))
        self.gap = 0
        if len(self.moves) > self.limit:
            cause = f"a list may have at most {MAX_MOVES:,} moves, unless its board has more sticks"
            raise LineError(move.line, cause)

    def note(self, line: int, text: str) -> None:
        """Words belong to the game above them, unless an empty line or a heading comes between."""
        if (self.gap or text[:1].isalpha()) and "heading" in topics(text):
            self.gap = AFTER_HEADING
        elif self.gap == 1 and re.match(r"(?i)\W*+(?:round|game|match) \w\w?\b|.* vs?\.? ", text):
            self.gap = 2  # It may be a heading, which is as much as an empty line says.
        self.notes.append(Note(len(self.moves) - (self.gap < 2), line, text))

    def statements(self) -> Statements:
        return statements_in((line, text) for _, line, text in self.notes if isinstance(text, str))


def move_limit(*boards: Setup) -> int:
    return max(MAX_MOVES, *(2 * (board.rows or 0) * (board.cols or 0) for board in boards))

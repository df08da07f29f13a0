"""What a format states about itself: how it is read and written, and what it can hold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from doublecross.games import Kind
from doublecross.games.errors import FormatError, brief
from doublecross.games.setup import Setup, describe_board
from doublecross.records.model import Entry, Line, Options, Record, Result
from doublecross.records.text.decoding import Encodings


@dataclass(frozen=True, kw_only=True)
class Capacity:
    """What a written file can hold. The defaults are those of a bare list of sticks."""

    fixed: Setup = field(default_factory=lambda: Setup(game=Kind.boxes))
    """The parts of a setup that are the same in every file."""
    assumed: Setup | None = field(default_factory=Setup)
    """The size and rule that a reader assumes; None if the file states them."""
    games: Literal["one", "of one board", "any"] = "of one board"
    starting_position: bool = False
    details: Literal["none", "but for ties and reasons", "all"] = "none"
    """Names, dates and recorded results. Where none is held, they are left out."""

    def lacks(self, record: Record) -> str | None:
        """What of this game cannot be held."""
        game, setup, fixed = record.game, Setup.of(record.game), self.fixed
        if fixed.game not in (None, setup.game):
            return str(setup)
        if not self.starting_position and game.at(0) != setup.new_game():
            return "a starting position"
        if fixed.rules not in (None, setup.rules):
            return f"a game under the {setup.rules} rule"
        if self.details == "but for ties and reasons":
            result = record.result or Result(game.winner() if game.is_over else None)
            if result.winner == 0:
                return "a tie"
            if result.reason:
                return f"a result by {brief(result.reason)}"
        return None


@dataclass(frozen=True, kw_only=True)
class Format:
    name: str
    resemblance: Callable[[list[str]], float] = lambda _: 0
    """How like this format a file's first lines are, from 0 to 1. The likest one reads it."""
    from_json: Callable[[Any, Options], Record] | None = None
    from_lines: Callable[[Iterator[Line], Options], Iterator[Entry]] | None = None
    write: Callable[[Record], str] | None = None
    """Is given only what `holds` allows."""
    is_counted: bool = False
    """Whether a written file starts with its number of games."""
    holds: Capacity = field(default_factory=Capacity)
    encodings: Encodings | None = None
    """Narrows the guess, which a few bytes can mislead."""

    def check_holds(self, record: Record, first: Record | None) -> None:
        """Refuse a game that cannot be written, alone or in a file that starts with `first`."""
        name, holds, setup = self.name, self.holds, Setup.of(record.game)
        if lacking := holds.lacks(record):
            raise FormatError(f"the {name} format cannot hold {lacking}; the record format can")
        rows, cols = holds.fixed.rows, holds.fixed.cols
        if rows and cols and (rows, cols) != (setup.rows, setup.cols):
            raise FormatError(
                f"the {name} format holds only {rows}x{cols} dots ({rows - 1}x{cols - 1} boxes), "
                f"not {setup.rows}x{setup.cols} dots"
            )
        if first and holds.games == "one":
            raise FormatError(f"a {name} file holds one game; the record format holds many")
        if first and holds.games == "of one board" and Setup.of(first.game) != setup:
            raise FormatError(
                f"a {name} file cannot mix {describe_board(first.game)} with {setup}; "
                "the record format can"
            )

"""`Setup`: the one way to say which game to begin."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from doublecross.games import DotsAndBoxes, Game, Kind, Tomek
from doublecross.games.boxes import Opening, Rule
from doublecross.games.codes import from_code
from doublecross.games.errors import brief
from doublecross.games.lattice import DEFAULT_DOTS, MAX_DOTS, check_dots
from doublecross.games.moves import MoveLike
from doublecross.games.notation import as_cell


@dataclass(frozen=True, kw_only=True)
class Setup:
    """Which game to begin: its kind, size in dots, rule and start. None means not stated.

    A file, a command line or a request may each state some of these, and `settled` fills in the
    rest.
    """

    game: Kind | None = None
    rows: int | None = None
    cols: int | None = None
    rules: Rule | None = None
    opening: Opening | None = None
    wild: MoveLike | None = None
    start: str | None = None
    """A position code. It implies the other fields, and any that is stated must agree with it."""

    def __post_init__(self) -> None:
        if (self.rows is None) != (self.cols is None):
            raise ValueError("rows and cols must be given together")
        if self.rows is not None:
            check_dots(self.rows, "rows")
            check_dots(self.cols, "cols")
        if self.start is not None and self.opening:
            raise ValueError("a game begins from an opening or from a position, not from both")
        if self.game == Kind.boxes and self.wild is not None:
            raise ValueError("wild is for Tomek, not Dots and Boxes")
        if self._is_tomek and (self.rows or self.rules or self.opening):
            raise ValueError("a size, rule or opening is for Dots and Boxes, not Tomek")

    @staticmethod
    def of(game: Game) -> "Setup":
        """The board that a game is played on, without what was drawn before its first move."""
        if isinstance(game, Tomek):
            return _shared(game=game.kind, wild=game.wild)
        assert isinstance(game, DotsAndBoxes)
        return _shared(game=game.kind, rows=game.rows, cols=game.cols, rules=Rule(game.rules))

    def settled(self, defaults: "Setup | None" = None) -> Self:
        """Fill in what is not stated from `defaults`, or else as 9 x 9 dots under `alternate`."""
        if self.start is not None:
            return self._settled_by(from_code(self.start))
        if self._is_tomek:
            return replace(self, game=Kind.tomek)
        defaults = defaults or Setup()
        return replace(
            self,
            game=Kind.boxes,
            rows=self.rows or defaults.rows or DEFAULT_DOTS,
            cols=self.cols or defaults.cols or DEFAULT_DOTS,
            rules=self.rules or defaults.rules or Rule.alternate,
        )

    def new_game(self) -> Game:
        """Make the game that this setup describes, with no move played."""
        if self.start is not None:
            position = from_code(self.start)
            self._settled_by(position)
            return position
        if self._is_tomek:
            return Tomek(self.wild)
        full = self.settled()
        assert full.rows and full.cols
        board = (full.rows, full.cols, full.rules == Rule.classic)
        if self.opening:
            return DotsAndBoxes.from_opening(self.opening, *board)
        return DotsAndBoxes(*board)

    def as_json(self) -> dict[str, Any]:
        """Return the game, size and rule, as the fields that every JSON result carries."""
        fields = {"game": self.game, "rows": self.rows, "cols": self.cols, "rules": self.rules}
        return {name: value for name, value in fields.items() if value is not None}

    def __str__(self) -> str:
        full = self.settled()
        if not (full.rows and full.cols):
            return "Tic-Tac-Toe-Tomek"
        return f"{full.rows - 1}x{full.cols - 1} boxes ({full.rows}x{full.cols} dots), {full.rules}"

    def _settled_by(self, position: Game) -> Self:
        board = Setup.of(position)
        asked = replace(self, wild=None if self.wild is None else as_cell(self.wild))
        for name in ("game", "rows", "cols", "rules", "wild"):
            if (value := getattr(asked, name)) not in (None, getattr(board, name)):
                raise ValueError(
                    f"{name} is {value}, which contradicts the starting position: {board}"
                )
        return replace(self, **vars(replace(board, start=position.code())))

    @property
    def _is_tomek(self) -> bool:
        return self.game == Kind.tomek or self.wild is not None


# These are cached because a file of many games asks about the same few boards over and over.
_shared = lru_cache(maxsize=64)(Setup)
_described = lru_cache(maxsize=64)(Setup.__str__)

FOR_PEOPLE = Setup(rows=6, cols=6, rules=Rule.classic)
"""Preselected where a person sits down to play."""


def describe_board(game: Game) -> str:
    """Return the size and rule in words, such as "2x2 boxes (3x3 dots), classic"."""
    return _described(Setup.of(game))


def parse_size(text: str, extra: int) -> tuple[int, int]:
    """Read a size such as "4x5" as rows and columns of dots. `extra` is 1 if it counts boxes."""
    match = re.fullmatch(r"\s*(\d{1,19})\s*(?:[x\xd7]\s*(\d{1,19})\s*)?", text.lower())
    if not match:
        raise ValueError(f"expected rows x columns, such as 5x5, not {brief(text)}")
    rows, cols = int(match[1]) + extra, int(match[2] or match[1]) + extra
    if min(rows, cols) < 2 or max(rows, cols) > MAX_DOTS:
        raise ValueError("a board has from 2x2 dots (1x1 boxes) to 10**18 dots a side")
    return rows, cols

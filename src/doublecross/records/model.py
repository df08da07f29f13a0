"""What a file holds, and what the caller may add to it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from doublecross.games import DotsAndBoxes, Game
from doublecross.games.boxes import RULES, check_extra_turn
from doublecross.games.errors import FormatError
from doublecross.games.lattice import DEFAULT_DOTS, check_dots
from doublecross.games.moves import as_player


@dataclass(frozen=True)
class Result:
    """A result as a file states it, which need not be true."""

    winner: int | None = None
    """1 or 2, 0 for a tie, or None for a game marked as unfinished."""
    reason: str | None = None
    """Why the game ended off the board, such as "resignation"."""
    scores: tuple[int, int] | None = None


@dataclass
class Record:
    """A game, with what its file says about it."""

    game: Game
    players: tuple[str, str] | None = None
    result: Result | None = None
    warnings: list[str] = field(default_factory=list)
    """Where the file disagrees with its own moves, or holds something that was not read."""
    event: str | None = field(default=None, kw_only=True)
    date: str | None = field(default=None, kw_only=True)
    line: int | None = field(default=None, kw_only=True, compare=False)
    """The line of its file on which the game starts."""
    case: int | None = field(default=None, kw_only=True, compare=False)
    """The game's number in a Code Jam file."""


class Entry(NamedTuple):
    """One game of a file, found but not yet played through, so that it can fail alone."""

    line: int
    build: Callable[[], Record]
    case: int | None = None


Line: TypeAlias = tuple[int, str]


class LineError(ValueError):
    """A fault at a known line. The reader adds the file's name."""

    def __init__(self, line: int, cause: object) -> None:
        super().__init__(str(cause))
        self.line = line


def failed(line: int, cause: object, case: int | None = None) -> Entry:
    def build() -> Record:
        raise LineError(line, cause)

    return Entry(line, build, case)


@dataclass(frozen=True)
class Options:
    """What the caller says about a file. It fills gaps, and may not contradict the file."""

    rows: int | None = None
    cols: int | None = None
    extra_turn: bool | None = None
    player: int | None = None
    strict: bool = False

    def __post_init__(self) -> None:
        if (self.rows is None) != (self.cols is None):
            raise ValueError("rows and cols must be given together")
        if self.rows is not None:
            check_dots(self.rows, "rows")
            check_dots(self.cols, "cols")
        if self.extra_turn is not None:
            check_extra_turn(self.extra_turn)
        if self.player is not None:
            as_player(self.player, "player")

    def dots(
        self, stated: tuple[int, int] | None = None, default: int = DEFAULT_DOTS
    ) -> tuple[int, int]:
        if self.rows is None or self.cols is None:
            return stated or (default, default)
        if stated and stated != (self.rows, self.cols):
            raise FormatError(
                f"the file's board is {stated[0]}x{stated[1]} dots, "
                f"but the options say {self.rows}x{self.cols} dots"
            )
        return (self.rows, self.cols)

    def rule(self, stated: bool | None = None) -> bool:
        if stated is None:
            return bool(self.extra_turn)
        if self.extra_turn not in (None, stated):
            raise FormatError(
                f"the file's rule is {RULES[stated]}, but the options say {RULES[not stated]}"
            )
        return stated

    def new_game(
        self,
        dots: tuple[int, int] | None = None,
        extra_turn: bool | None = None,
        default_dots: int = DEFAULT_DOTS,
    ) -> DotsAndBoxes:
        return DotsAndBoxes(*self.dots(dots, default_dots), self.rule(extra_turn))

    def check_player(self, game: Game) -> None:
        if self.player not in (None, game.player) and not game.is_over:
            raise FormatError(
                f"the file has player {game.player} to move, "
                f"but the options say player {self.player}"
            )

    def check_tomek(self) -> None:
        if self.rows is not None or self.extra_turn is not None:
            raise FormatError(
                "this is Tic-Tac-Toe-Tomek, but the options give a Dots and Boxes size or rule"
            )

"""What a file holds, and what the caller may add to it."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeAlias, cast

from doublecross.games import DotsAndBoxes, Game
from doublecross.games.errors import FormatError, Missing, brief
from doublecross.games.moves import as_player
from doublecross.games.setup import Setup

_OPEN = Setup()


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
    spellings: list[str] | None = field(default=None, kw_only=True, compare=False)
    """Each move that was read, as its file spells it, in a format with move names of its own."""
    colours: tuple[str, str] | None = field(default=None, kw_only=True, compare=False)
    """The players' colours, where the file has them: "red" and "blue", in either order."""
    assumed: tuple[str, ...] = field(default=(), kw_only=True, compare=False)
    """Which of "size", "rules" and "turn" neither the file nor the caller stated."""


class Entry(NamedTuple):
    """One game of a file, found but not yet played through, so that it can fail alone."""

    line: int
    build: Callable[[], Record]
    case: int | None = None
    status: str | None = None
    """Code Jam's verdict, where `build` is sure to succeed without a warning."""


Line: TypeAlias = tuple[int, str]


def lacking(missing: Missing, cause: object) -> FormatError:
    """A fault that the caller can settle. Each front end adds the remedy in its own terms."""
    error = FormatError(str(cause))
    error.missing = missing
    return error


class LineError(FormatError):
    """A fault at a known line. The reader adds the file's name."""

    line: int

    def __init__(self, line: int, cause: object) -> None:
        super().__init__(str(cause))
        self.line = line
        self.missing = getattr(cause, "missing", None)


def failed(line: int, cause: object, case: int | None = None) -> Entry:
    def build() -> Record:
        raise LineError(line, cause)

    return Entry(line, build, case)


@lru_cache(maxsize=64)
def _empty_board(stated: Setup, given: Setup, assumed: Setup) -> DotsAndBoxes:
    return cast(DotsAndBoxes, stated.settled(given.settled(assumed)).new_game())


def check_encoding(name: str) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), name)  # Unlike codecs.lookup, it refuses "zip" and "hex".
    except (LookupError, TypeError, ValueError):
        raise ValueError(
            f"{brief(name)} is not an encoding, such as utf-8, utf-16, gb18030 or windows-1252"
        ) from None


@dataclass(frozen=True)
class Options:
    """What the caller says about a file. It fills gaps, and may not contradict the file."""

    setup: Setup = field(default_factory=Setup)
    player: int | None = None
    strict: bool = False
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.player is not None:
            as_player(self.player, "player")
        if self.encoding is not None:
            check_encoding(self.encoding)

    def new_game(self, stated: Setup = _OPEN, assumed: Setup = _OPEN) -> DotsAndBoxes:
        """The empty board that the file states, or else the options, or else that is assumed."""
        given = self.setup
        if stated.rows and given.rows and (stated.rows, stated.cols) != (given.rows, given.cols):
            raise FormatError(
                f"the file's board is {stated.rows}x{stated.cols} dots, "
                f"but the options say {given.rows}x{given.cols} dots"
            )
        if stated.rules and given.rules not in (None, stated.rules):
            raise FormatError(
                f"the file's rule is {stated.rules}, but the options say {given.rules}"
            )
        return _empty_board(stated, given, assumed).copy()

    def gaps(self, stated: Setup = _OPEN) -> tuple[str, ...]:
        """What `new_game` has to assume."""
        size = () if stated.rows or self.setup.rows else ("size",)
        return size if stated.rules or self.setup.rules else (*size, "rules")

    def check_player(self, game: Game) -> None:
        if self.player not in (None, game.player) and not game.is_over:
            raise FormatError(
                f"the file has player {game.player} to move, "
                f"but the options say player {self.player}"
            )

    def check_tomek(self) -> None:
        if self.setup.rows or self.setup.rules:
            raise FormatError(
                "this is Tic-Tac-Toe-Tomek, but the options give a Dots and Boxes size or rule"
            )

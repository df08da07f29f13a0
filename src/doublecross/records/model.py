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
    """How a game ended according to its file, which need not agree with the moves.

    :param winner: 1 or 2, 0 for a tie, or None for a game that is marked as unfinished.
    :param reason: Why the game ended before the board decided it, such as "resignation".
    :param scores: The scores of players 1 and 2, if the file states them.

    >>> resigned = Record(DotsAndBoxes().after("b1"), result=Result(1, "resignation"))
    >>> resigned.result.winner, resigned.game.winner()
    (1, 0)
    """

    winner: int | None = None
    reason: str | None = None
    scores: tuple[int, int] | None = None


@dataclass
class Record:
    """A game together with what its file says about it.

    `read_games` yields records, and `write_games` takes them.

    :param game: The game, with all of its moves played.
    :param players: The names of players 1 and 2.
    :param result: The `Result` that the file states. `game.winner()` is what the moves give.
    :param warnings: A sentence for each place where the file disagrees with its own moves, or holds
        something that was not read.
    :param event: The name of the tournament or occasion.
    :param date: When the game was played, as the file writes it.
    :param line: The line of the file on which the game starts.
    :param case: The game's number in a Code Jam file.
    :param spellings: Each move as the file writes it, if its format has a notation of its own.
    :param colours: The players' colours, if the file has them: "red" and "blue", in either order.
    :param assumed: Which of "size", "rules" and "turn" neither the file nor the caller stated.

    >>> record = Record(DotsAndBoxes().after("b1"), ("Ann", "Bo"), event="Club night")
    >>> record.players[record.game.player - 1]
    'Bo'
    """

    game: Game
    players: tuple[str, str] | None = None
    result: Result | None = None
    warnings: list[str] = field(default_factory=list)
    event: str | None = field(default=None, kw_only=True)
    date: str | None = field(default=None, kw_only=True)
    line: int | None = field(default=None, kw_only=True, compare=False)
    case: int | None = field(default=None, kw_only=True, compare=False)
    spellings: list[str] | None = field(default=None, kw_only=True, compare=False)
    colours: tuple[str, str] | None = field(default=None, kw_only=True, compare=False)
    assumed: tuple[str, ...] = field(default=(), kw_only=True, compare=False)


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
def _empty_board(stated: Setup, given: Setup, noted: Setup, assumed: Setup) -> DotsAndBoxes:
    return cast(DotsAndBoxes, stated.settled(given.settled(noted.settled(assumed))).new_game())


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
    game_a_line: bool = False
    """Whether each line of a list of moves is a whole game, where that is in doubt."""
    noted: Setup = _OPEN
    """What a title or a comment states. It gives way to the game itself, and to the caller."""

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
        return _empty_board(stated, given, self.noted, assumed).copy()

    def gaps(self, stated: Setup = _OPEN) -> tuple[str, ...]:
        """What `new_game` has to assume."""
        size = () if stated.rows or self.setup.rows or self.noted.rows else ("size",)
        return size if stated.rules or self.setup.rules or self.noted.rules else (*size, "rules")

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

"""Tic-Tac-Toe-Tomek. A set of cells is a 16-bit bitboard, with cell (r, c) at bit 4r + c."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product, repeat
from typing import Self

from doublecross.games.base import Game, Kind
from doublecross.games.errors import IllegalMoveError, brief
from doublecross.games.moves import MOVE_ERRORS, Cell, LegalMoves, MoveLike, as_player, numbered
from doublecross.games.notation import as_cell, move_name

SIZE = 4
FULL = 0xFFFF
MARKS = ".XO"  # Indexed by player.
LINES = (
    *(0x000F << SIZE * row for row in range(SIZE)),
    *(0x1111 << col for col in range(SIZE)),
    0x8421,
    0x1248,
)

_UNFINISHED, _DRAW = "Game has not completed", "Draw"


@cache
def lines_in(cells: int) -> tuple[int, ...]:
    """The full rows, columns and diagonals among these cells."""
    return tuple(line for line in LINES if cells & line == line)


def cells_of(mask: int) -> Iterator[Cell]:
    """Yield the cells of a bitboard in reading order."""
    while mask:
        lowest = mask & -mask
        yield divmod(lowest.bit_length() - 1, SIZE)
        mask ^= lowest


def _bit_of(cell: object) -> int:
    r, c = as_cell(cell)
    if not (0 <= r < SIZE and 0 <= c < SIZE):
        raise IllegalMoveError(f"cell {brief((r, c))} is off the board (rows and columns 0 to 3)")
    return 1 << SIZE * r + c


def check_row(row: str) -> None:
    """Raise `ValueError` unless a row is four of the characters `XOT.`."""
    if len(row) != SIZE:
        raise ValueError(f"a row has 4 cells, but {brief(row)} has {len(row)}")
    if stray := row.strip("XOT."):
        raise ValueError(f"{brief(stray[0])} is not X, O, T or a full stop, in {brief(row)}")


@cache
def _marks_in(row: str) -> tuple[int, ...]:
    """The cells of X, O and T in a row."""
    check_row(row)
    return tuple(sum(1 << c for c in range(SIZE) if row[c] == mark) for mark in "XOT")


def _row_effects(r: int) -> dict[str, int]:
    """Tabulate, for every text that row `r` can have, the flags that it sets for `status_of`.

    The flags are named below. A board's flags are the union of those of its four rows.
    """

    def effect(mark: str, c: int) -> int:
        lines = sum(1 << index for index, line in enumerate(LINES) if line >> SIZE * r + c & 1)
        spoilt = {"X": lines << 10, "O": lines, ".": lines | lines << 10 | _HAS_EMPTY_CELL}
        return spoilt.get(mark, 1 << _WILD_ROWS + r)

    cells = [{mark: effect(mark, c) for mark in "XOT."} for c in range(SIZE)]
    return {
        a + b + c + d: cells[0][a] | cells[1][b] | cells[2][c] | cells[3][d]
        for a, b, c, d in product("XOT.", repeat=SIZE)
        if (a + b + c + d).count("T") < 2
    }


_X_HAS_NO_LINE, _O_HAS_NO_LINE = 0x3FF, 0x3FF << 10  # A bit for each line that X or O lacks.
_HAS_EMPTY_CELL = 1 << 20
_WILD_ROWS = 21  # From this bit up, one for each row that holds a T.
_FIRST, _SECOND, _THIRD, _FOURTH = map(_row_effects, range(SIZE))


def status_of(first: str, second: str, third: str, fourth: str) -> str | None:
    """Return a board's `status` by four table look-ups, or None if `from_rows` would refuse it."""
    try:
        board = _FIRST[first] | _SECOND[second] | _THIRD[third] | _FOURTH[fourth]
    except KeyError:
        return None
    if (board >> _WILD_ROWS).bit_count() > 1:
        return None
    if board & _O_HAS_NO_LINE != _O_HAS_NO_LINE:
        return "O won" if board & _X_HAS_NO_LINE == _X_HAS_NO_LINE else None
    if board & _X_HAS_NO_LINE != _X_HAS_NO_LINE:
        return "X won"
    return _UNFINISHED if board & _HAS_EMPTY_CELL else _DRAW


class Tomek(Game):
    """A game of Tic-Tac-Toe-Tomek, from Google Code Jam 2013.

    X (player 1) and O (player 2) take turns to mark a cell of a 4 x 4 board. Whoever fills a row, a
    column or a diagonal wins. One cell may hold a T, which counts for both players. A cell is
    `(row, column)`, counted from `(0, 0)` at the top left, or notation from "a1" to "d4".

    :param wild: The cell that holds the T. By default there is no T.

    >>> game = Tomek(wild="d1")
    >>> for move in ["a1", "a2", "b1", "b2", "c1"]:
    ...     game.play(move)
    >>> print(game)
    XXXT
    OO..
    ....
    ....
    >>> game.status()
    'X won'

    Two games are equal when they have the same board and the same player to move.
    """

    kind = Kind.tomek

    def __init__(self, wild: MoveLike | None = None) -> None:
        try:
            self._wild = 0 if wild is None else _bit_of(wild)
        except MOVE_ERRORS as error:
            raise type(error)(f"wild: {error}") from None
        self._marks = [0, 0]
        self._player = 1
        self._played: list[Cell] = []

    @classmethod
    def from_rows(
        cls, rows: Iterable[str], *, strict: bool = False, player: int | None = None
    ) -> Self:
        """Make a game that starts from a board. Its history is empty.

        :param rows: Four strings of four characters: X, O, T, or a full stop for an empty cell.
        :param strict: Also refuse a board that no game can reach, such as one with too many Os.
        :param player: The player to move. By default it is O if X has more marks, and otherwise X.
        :raises ValueError: if the board is malformed, has two Ts, or has lines for both players.

        >>> Tomek.from_rows(["XXXT", "....", "OO..", "...."]).status()
        'X won'
        """
        lines = list(rows) if isinstance(rows, Iterable) and not isinstance(rows, str) else []
        if len(lines) != SIZE or not all(map(isinstance, lines, repeat(str))):
            raise ValueError(f"a board is a list of 4 strings, not {brief(rows)}")
        xs = os = wild = 0
        for r, row in enumerate(lines):
            row_xs, row_os, row_wild = _marks_in(row)
            xs |= row_xs << SIZE * r
            os |= row_os << SIZE * r
            wild |= row_wild << SIZE * r
        if wild.bit_count() > 1:
            raise ValueError(f"the board has {wild.bit_count()} Ts, and at most one is allowed")
        if lines_in(xs | wild) and lines_in(os | wild):
            raise ValueError("both X and O have a line")
        game = cls()
        game._wild, game._marks = wild, [xs, os]
        game._player = 2 if xs.bit_count() > os.bit_count() else 1
        if player is not None:
            game._player = as_player(player, "the player to move")
        if strict and (reason := game._why_unreachable()):
            raise ValueError(f"no game reaches this board: {reason}")
        return game

    @property
    def wild(self) -> Cell | None:
        """The cell that holds the T, or None if there is none."""
        return next(cells_of(self._wild), None)

    @property
    def ply(self) -> int:
        return len(self._played)

    @property
    def history(self) -> list[Cell]:
        return self._played.copy()

    @property
    def movers(self) -> list[int]:
        return [1 if self._marks[0] & _bit_of(cell) else 2 for cell in self._played]

    @property
    def is_over(self) -> bool:
        return not self._empty() or self.winner() != 0

    @property
    def lead(self) -> int:
        winner = self.winner()
        return 0 if not winner else 1 if winner == self._player else -1

    def move(self, r: int, c: int) -> None:
        """Put the mark of the player to move in row `r` and column `c`, each from 0 to 3.

        :raises IllegalMoveError: if the cell is off the board or taken, or the game is over.
        """
        self.play((r, c))

    def play(self, move: MoveLike) -> None:
        """Do as `move` does, for a cell given as one sequence or in notation.

        >>> game = Tomek()
        >>> game.play((0, 0))
        >>> game.play("b1")
        >>> game.to_rows()[0]
        'XO..'
        """
        try:
            bit = self._check(move)
        except MOVE_ERRORS as error:
            raise numbered(error, self.ply + 1) from None
        self._marks[self._player - 1] |= bit
        self._played.append(divmod(bit.bit_length() - 1, SIZE))
        self._player = 3 - self._player

    def undo(self) -> Cell:
        if not self._played:
            raise IllegalMoveError("there is no move to undo")
        cell = self._played.pop()
        self._player = 3 - self._player
        self._marks[self._player - 1] ^= _bit_of(cell)
        return cell

    def legal_moves(self) -> LegalMoves[Cell]:
        def playable() -> int:
            return 0 if self.winner() else self._empty()

        return LegalMoves(lambda: cells_of(playable()), lambda: playable().bit_count(), self._check)

    def name_of(self, move: MoveLike) -> str:
        return move_name(next(cells_of(_bit_of(move))))

    def winner(self) -> int:
        """Return 1 if X has a line, 2 if O has one, and 0 for a draw or an unfinished game."""
        if lines_in(self._marks[0] | self._wild):
            return 1
        return 2 if lines_in(self._marks[1] | self._wild) else 0

    def winning_line(self) -> tuple[Cell, ...] | None:
        """Return the four cells of the winner's line, or None if nobody has won.

        Of several lines it gives the first, taking rows, then columns, then diagonals.

        >>> Tomek.from_rows(["XXXT", "....", "OO..", "...."]).winning_line()
        ((0, 0), (0, 1), (0, 2), (0, 3))
        """
        winner = self.winner()
        if not winner:
            return None
        return tuple(cells_of(lines_in(self._marks[winner - 1] | self._wild)[0]))

    def status(self) -> str:
        """Return Code Jam's verdict: "X won", "O won", "Draw" or "Game has not completed"."""
        if winner := self.winner():
            return f"{MARKS[winner]} won"
        return _UNFINISHED if self._empty() else _DRAW

    def to_rows(self) -> list[str]:
        """Return the board as the four strings that `from_rows` takes.

        >>> Tomek(wild="d1").after("a1").to_rows()
        ['X..T', '....', '....', '....']
        """
        cells = ["."] * (SIZE * SIZE)
        for mark, mask in zip("XOT", (*self._marks, self._wild), strict=True):
            for r, c in cells_of(mask):
                cells[SIZE * r + c] = mark
        return ["".join(cells[at : at + SIZE]) for at in range(0, len(cells), SIZE)]

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._marks = self._marks.copy()
        twin._played = self._played.copy()
        return twin

    def _empty(self) -> int:
        return FULL & ~(self._marks[0] | self._marks[1] | self._wild)

    def _check(self, move: object) -> int:
        bit = _bit_of(move)
        if self.is_over:
            raise IllegalMoveError("the game is already over")
        if not bit & self._empty():
            raise IllegalMoveError(f"cell {next(cells_of(bit))} is already taken")
        return bit

    def _why_unreachable(self) -> str | None:
        xs, os = (marks.bit_count() for marks in self._marks)
        if xs - os not in (0, 1):
            return f"X has {xs} marks and O has {os}, but X moves first and they alternate"
        if self._player != 1 + xs - os:
            return f"X has {xs} marks and O has {os}, so it is not {MARKS[self._player]}'s turn"
        winner = self.winner()
        if winner == self._player:
            return f"{MARKS[3 - winner]} moved after {MARKS[winner]} had won"
        if winner:
            last_move_candidates = self._marks[winner - 1]
            for line in lines_in(self._marks[winner - 1] | self._wild):
                last_move_candidates &= line
            if not last_move_candidates:
                return f"play went on after {MARKS[winner]} had won: no one move made all its lines"
        return None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tomek):
            return NotImplemented
        same_board = (self._marks, self._wild) == (other._marks, other._wild)
        return same_board and (self._player == other._player or self.is_over)

    def __reduce__(self) -> tuple[object, ...]:
        start = self.at(0)
        return (_unpickle, (type(self), start.to_rows(), self.history, start.player))

    def __repr__(self) -> str:
        return f"<Tomek {'/'.join(self.to_rows())}, {self.status()}>"


def _unpickle(
    cls: type[Tomek], rows: list[str], moves: list[Cell], player: int | None = None
) -> Tomek:
    game = cls.from_rows(rows, player=player)
    for move in moves:
        game.play(move)
    return game

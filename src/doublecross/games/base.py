"""The interface that both games share, and the parts of it that need no rules."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import ClassVar, Self

from doublecross.games.errors import brief
from doublecross.games.moves import Move, MoveLike, as_integer


class Kind(StrEnum):
    """Which of the two games is meant: Dots and Boxes, or Tic-Tac-Toe-Tomek."""

    boxes = "boxes"
    tomek = "tomek"


class Game(ABC):
    """What `DotsAndBoxes` and `Tomek` have in common, and all that the engine asks of a game.

    The players are 1 and 2. A game changes in place with `play` and `undo`, while `after`, `at` and
    `copy` return new games. `print(game)` draws the board.
    """

    kind: ClassVar[Kind]
    """Which game this is: "boxes" or "tomek"."""
    _player: int

    @property
    def player(self) -> int:
        """The player to move: 1 or 2."""
        return self._player

    @property
    @abstractmethod
    def ply(self) -> int:
        """How many moves have been played. Those of a starting position are not counted."""

    @property
    @abstractmethod
    def history(self) -> Sequence[Move]:
        """The moves played, oldest first, as tuples of integers in a new list."""

    @property
    @abstractmethod
    def movers(self) -> list[int]:
        """The player who made each move of `history`.

        >>> game = DotsAndBoxes().after("b1").after("a2")
        >>> game.movers
        [1, 2]
        """

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether the game has ended, so that no move can be played."""

    @property
    @abstractmethod
    def lead(self) -> int:
        """How far the player to move is ahead as things stand, or a negative number if behind.

        In Dots and Boxes it counts boxes. In Tomek it is +1 if that player has won, -1 if they have
        lost, and otherwise 0.
        """

    @property
    def decided_at(self) -> int | None:
        """The number of the move, counted from 1, that put the result beyond doubt.

        That is the first move after which a player led by more boxes than were left, or else the
        last move of the game. It is 0 if the starting position was already decided. It is None
        until then, and always in Tomek.
        """
        return None

    def scores(self) -> tuple[int, int] | None:
        """Return how many boxes players 1 and 2 own, or None in Tomek, which has no scores."""
        return None

    @abstractmethod
    def winner(self) -> int:
        """Return the player who is winning as things stand, or 0 if neither is."""

    @abstractmethod
    def play(self, move: MoveLike) -> object:
        """Play a move for the player to move."""

    @abstractmethod
    def undo(self) -> Move:
        """Take back the last move, and return it.

        >>> game = DotsAndBoxes().after("b1")
        >>> game.undo()
        (0, 0, 0, 1)

        :raises IllegalMoveError: if no move has been played.
        """

    @abstractmethod
    def legal_moves(self) -> Collection[Move]:
        """Return the moves that can be played now, in sorted order.

        You can iterate over the result, take its `len`, or test a move with `in`. It is a view that
        follows the game as it changes, so make a `list` of it before you play its moves in a loop.

        >>> moves = DotsAndBoxes(2, 2).after("b1").legal_moves()
        >>> list(moves)
        [(0, 0, 1, 0), (0, 1, 1, 1), (1, 0, 1, 1)]
        >>> "b1" in moves, "a2" in moves
        (False, True)
        """

    @abstractmethod
    def name_of(self, move: MoveLike) -> str:
        """Return a move's notation. The move must be on the board, but may have been played.

        Letters run across and numbers run down from `a1` at the top left. In Tomek they count
        cells. In Dots and Boxes they count both the dots and the gaps between them, so `a1` is a
        dot, `b1` is the stick to its right, and `a2` is the stick below it.

        >>> DotsAndBoxes().name_of((0, 0, 0, 1)), Tomek().name_of((0, 3))
        ('b1', 'd1')
        """

    @abstractmethod
    def copy(self) -> Self:
        """Return a game with the same history, which can be changed without affecting this one."""

    def after(self, move: MoveLike) -> Self:
        """Return a copy of the game with one more move played. This game is left as it is.

        >>> game = DotsAndBoxes()
        >>> game.after("b1").ply, game.ply
        (1, 0)
        """
        later = self.copy()
        later.play(move)
        return later

    def at(self, ply: int) -> Self:
        """Return a copy of the game as it stood after `ply` moves. `at(0)` is its start.

        >>> DotsAndBoxes().after("b1").after("a2").at(1).history
        [(0, 0, 0, 1)]

        :raises ValueError: if `ply` is not from 0 to the number of moves played.
        """
        if as_integer(ply) is None or not 0 <= ply <= self.ply:
            raise ValueError(f"there is no move {brief(ply)}: the game has {self.ply} moves")
        earlier = self.copy()
        for _ in range(self.ply - ply):
            earlier.undo()
        return earlier

    def code(self) -> str:
        """Return the position code: one line of text that `from_code` reads back.

        Like a FEN in chess, it holds the position but not the moves that led to it. Equal games
        have equal codes, so a code can be a dictionary's key.

        >>> DotsAndBoxes(2, 2).after("b1").code()
        'boxes_1x1_alternate_x3_1_B'
        """
        from doublecross.games.codes import code_of

        return code_of(self)

    def __copy__(self) -> Self:
        return self.copy()

    def __str__(self) -> str:
        from doublecross.render.text import board_text

        return board_text(self)

    def _repr_svg_(self) -> str | None:
        from doublecross.render.svg import notebook_svg

        return notebook_svg(self)


def check_game(game: object) -> None:
    """Raise `ValueError` unless a caller's argument is a game."""
    if not isinstance(game, Game):
        raise ValueError(f"expected a DotsAndBoxes or Tomek game, not {brief(game)}")

"""The interface that both games share, and the parts of it that need no rules."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import ClassVar, Self

from doublecross.games.errors import brief
from doublecross.games.moves import Move, MoveLike, as_integer


class Kind(StrEnum):
    boxes = "boxes"
    tomek = "tomek"


class Game(ABC):
    kind: ClassVar[Kind]
    """The key of every table that chooses between the games."""
    _player: int

    @property
    def player(self) -> int:
        """The player to move."""
        return self._player

    @property
    @abstractmethod
    def ply(self) -> int:
        """How many moves have been played."""

    @property
    @abstractmethod
    def history(self) -> Sequence[Move]:
        """The moves played, as a new list."""

    @property
    @abstractmethod
    def movers(self) -> list[int]:
        """Who played each move of `history`."""

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @property
    @abstractmethod
    def lead(self) -> int:
        """The margin of the player to move as things stand: in boxes, or +1, 0 or -1 in Tomek."""

    @property
    def decided_at(self) -> int | None:
        """The move, counted from 1, after which the boxes left could not change the winner."""
        return None

    def scores(self) -> tuple[int, int] | None:
        """Each player's boxes, in a game that has any."""
        return None

    @abstractmethod
    def winner(self) -> int:
        """Who leads as things stand, or 0."""

    @abstractmethod
    def play(self, move: MoveLike) -> object:
        """Like `move`, for a move's name or for coordinates held in one sequence."""

    @abstractmethod
    def undo(self) -> Move:
        """Take back the last move, and return it."""

    @abstractmethod
    def legal_moves(self) -> Collection[Move]:
        """A live view: iterate over it, take its `len`, or test a move with `in`."""

    @abstractmethod
    def name_of(self, move: MoveLike) -> str:
        """The name of a move on this board, played or not, such as "b1"."""

    @abstractmethod
    def copy(self) -> Self:
        """An independent game with the same history."""

    def after(self, move: MoveLike) -> Self:
        """A copy of the game with one more move played."""
        later = self.copy()
        later.play(move)
        return later

    def at(self, ply: int) -> Self:
        """A copy of the game as it stood after `ply` moves."""
        if as_integer(ply) is None or not 0 <= ply <= self.ply:
            raise ValueError(f"there is no move {brief(ply)}: the game has {self.ply} moves")
        earlier = self.copy()
        for _ in range(self.ply - ply):
            earlier.undo()
        return earlier

    def code(self) -> str:
        """The position on one line, which `from_code` reads back. Equal games have equal codes."""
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
    if not isinstance(game, Game):
        raise ValueError(f"expected a DotsAndBoxes or Tomek game, not {brief(game)}")

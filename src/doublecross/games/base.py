"""The interface that both games share, and the parts of it that need no rules."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, Self

from doublecross.games.errors import brief
from doublecross.games.moves import LegalMoves, MoveT, as_integer


class BaseGame(ABC, Generic[MoveT]):
    _player: int

    @property
    def player(self) -> int:
        """The player to move."""
        return self._player

    @property
    @abstractmethod
    def ply(self) -> int:
        """How many moves have been played."""

    @abstractmethod
    def play(self, move: Sequence[int]) -> object:
        """Like `move`, for coordinates held in one sequence."""

    @abstractmethod
    def undo(self) -> MoveT:
        """Take back the last move, and return it."""

    @abstractmethod
    def legal_moves(self) -> LegalMoves[MoveT]:
        """A live view: iterate over it, take its `len`, or test a move with `in`."""

    @abstractmethod
    def copy(self) -> Self:
        """An independent game with the same history."""

    def at(self, ply: int) -> Self:
        """A copy of the game as it stood after `ply` moves."""
        if as_integer(ply) is None or not 0 <= ply <= self.ply:
            raise ValueError(f"there is no move {brief(ply)}: the game has {self.ply} moves")
        earlier = self.copy()
        for _ in range(self.ply - ply):
            earlier.undo()
        return earlier

    def __copy__(self) -> Self:
        return self.copy()

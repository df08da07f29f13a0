"""Thousands of games of Dots and Boxes, stepped in one call on NumPy arrays."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from doublecross.engine import batch_class, positive
from doublecross.games import DotsAndBoxes
from doublecross.games.errors import IllegalMoveError, MalformedMoveError, brief
from doublecross.games.lattice import DEFAULT_DOTS
from doublecross.games.moves import as_integer
from doublecross.integrations.planes import (
    PLANES,
    Planes,
    Reward,
    empty_board,
    game_of,
    mask_of,
    planes_of,
    sticks_by_action,
)

__all__ = ["BoxesBatch"]

_MOST_STICKS = 2**28  # In all the games together. Each takes up to 12 bytes.


class BoxesBatch:
    """`count` games on `rows` x `cols` dots, with the actions, observations and rewards of
    `boxes_env`. A game that ends starts again at once. Every array that it returns is new."""

    def __init__(
        self,
        count: int,
        rows: int = DEFAULT_DOTS,
        cols: int = DEFAULT_DOTS,
        extra_turn: bool = False,
        *,
        reward: Reward = "result",
    ) -> None:
        self._board = empty_board(rows, cols, extra_turn, reward)
        self._count, self._rewards_margin = positive(count, "count"), reward == "margin"
        if self._count * self._board.open_sticks > _MOST_STICKS:
            raise ValueError(f"a batch has at most {_MOST_STICKS:,} sticks in all its games")
        self._view_shape = (self._board.rows, self._board.cols, PLANES)
        self.reset()

    def __len__(self) -> int:
        return self._count

    def reset(self) -> None:
        """Start every game again."""
        games, board = batch_class() or _PlainBatch, self._board
        self._games = games(self._count, board.rows, board.cols, board.extra_turn)

    def observe(self) -> dict[str, Planes]:
        """Each game's "observation" and "action_mask", for its player to move."""
        views = np.empty((self._count, *self._view_shape), np.int8)
        masks = np.empty((self._count, self._board.open_sticks), np.int8)
        self._games.observe(views, masks)
        return {"observation": views, "action_mask": masks}

    @property
    def players(self) -> NDArray[np.int8]:
        """Who is to move in each game: 1 or 2."""
        players = np.empty(self._count, np.int8)
        self._games.write_players(players)
        return players

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Play an action in each game. An illegal one raises a `ValueError`, and no game changes.

        Returns the rewards, `count` x 2 with player 1's first, and which games have ended.
        """
        given = np.asarray(actions)
        if given.dtype.kind not in "iu" or given.shape != (self._count,):
            raise MalformedMoveError(
                f"expected an integer for each game, in the shape ({self._count},), "
                f"not {given.dtype} in the shape {given.shape}"
            )
        rewards, ended = np.zeros((self._count, 2), np.float32), np.zeros(self._count, np.bool_)
        illegal = self._games.step(np.require(given, np.int64, ["C", "A"]), rewards, ended)
        if illegal >= 0:
            raise IllegalMoveError(f"game {illegal}: {self._fault_of(int(given[illegal]))}")
        return (rewards if self._rewards_margin else np.sign(rewards)), ended

    def game(self, index: int) -> DotsAndBoxes:
        """A copy of one game's position, to show or to give to the engine."""
        number = as_integer(index)
        if number is None or not 0 <= number < self._count:
            raise ValueError(
                f"there is no game {brief(index)}: they go from 0 to {self._count - 1}"
            )
        view = np.empty(self._view_shape, np.int8)
        self._games.observe_one(number, view)
        return game_of(view, self._board.extra_turn, int(self.players[number]))

    def _fault_of(self, action: int) -> str:
        if 0 <= action < self._board.open_sticks:
            return f"the stick of action {action} is already drawn"
        return f"there is no action {action}: they go from 0 to {self._board.open_sticks - 1}"


class _PlainBatch:
    """The kernel's `Batch`, where there is no kernel."""

    def __init__(self, count: int, rows: int, cols: int, extra_turn: bool) -> None:
        self._board = DotsAndBoxes(rows, cols, extra_turn)
        self._games = [self._board.copy() for _ in range(count)]
        self._sticks = dict(enumerate(sticks_by_action(rows, cols)))

    def step(
        self, actions: NDArray[np.int64], margins: NDArray[np.float32], ended: NDArray[np.bool_]
    ) -> int:
        for index, game in enumerate(self._games):
            if self._sticks.get(actions[index]) not in game.legal_moves():
                return index
        for index, game in enumerate(self._games):
            game.play(self._sticks[actions[index]])
            if game.is_over:
                first, second = game.scores()
                margins[index], ended[index] = (first - second, second - first), True
                self._games[index] = self._board.copy()
        return -1

    def observe(self, views: Planes, masks: Planes) -> None:
        for index, view in enumerate(views):
            self.observe_one(index, view)
            masks[index] = mask_of(view)

    def observe_one(self, index: int, view: Planes) -> None:
        view[:] = planes_of(self._games[index], self._games[index].player)

    def write_players(self, players: NDArray[np.int8]) -> None:
        players[:] = [game.player for game in self._games]

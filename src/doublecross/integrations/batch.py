"""Thousands of games of Dots and Boxes, stepped or evaluated in one call on NumPy arrays."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from doublecross.engine import batch_class, batch_evaluator, positive, strings_of
from doublecross.games import DotsAndBoxes, Game, Tomek
from doublecross.games.base import check_game
from doublecross.games.errors import IllegalMoveError, MalformedMoveError, brief
from doublecross.games.lattice import DEFAULT_DOTS
from doublecross.games.moves import as_integer
from doublecross.games.setup import describe_board
from doublecross.integrations.planes import (
    OPPONENTS,
    OWN,
    PLANES,
    Planes,
    Reward,
    empty_board,
    game_of,
    mask_of,
    planes_of,
    sticks_by_action,
    tomek_planes,
)

__all__ = ["BoxesBatch", "evaluate", "observe"]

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
        self._starts: tuple[Planes, NDArray[np.int8]] | None = None
        self.reset()

    @classmethod
    def from_games(cls, games: Iterable[DotsAndBoxes], *, reward: Reward = "result") -> Self:
        """Make a batch in which each game starts, and starts again, from a position of its own.

        The positions must have the same size and rule, and none may be over.

        >>> from doublecross import from_code
        >>> batch = BoxesBatch.from_games([from_code("boxes_1x2_classic_x1xx1x1_B1_B")])
        >>> batch.players.tolist(), batch.game(0).scores()
        ([2], (0, 1))
        """
        starts = _of_one_board(games)
        if finished := [index for index, game in enumerate(starts) if game.is_over]:
            raise ValueError(f"game {finished[0]} is already over, so it cannot be a start")
        first = starts[0]
        batch = cls(len(starts), first.rows, first.cols, first.extra_turn, reward=reward)
        batch._starts = _views_of(starts), np.array([game.player for game in starts], np.int8)
        batch.reset()
        return batch

    def __len__(self) -> int:
        return self._count

    def reset(self) -> None:
        """Start every game again."""
        games, board = batch_class() or _PlainBatch, self._board
        self._games = games(self._count, board.rows, board.cols, board.extra_turn)
        self._has_false_starts = False
        """The kernel can be given a position only as a start. In a copy, that is not its start."""
        if self._starts:
            self._games.start_from(*self._starts)

    def __getstate__(self) -> dict[str, Any]:
        """The kernel's games cannot be pickled or copied, but their positions can."""
        return {
            "board": (self._board.rows, self._board.cols, self._board.extra_turn),
            "reward": "margin" if self._rewards_margin else "result",
            "starts": self._starts,
            "positions": (self.observe()["observation"], self.players),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        views, players = state["positions"]
        BoxesBatch.__init__(self, len(views), *state["board"], reward=state["reward"])
        self._starts, self._has_false_starts = state["starts"], True
        self._games.start_from(views, players)

    def _restart(self, ended: NDArray[np.bool_]) -> None:
        """Give the games that have ended their true starts, and leave the others where they are."""
        views, players = self.observe()["observation"], self.players
        if self._starts:
            views[ended], players[ended] = (each[ended] for each in self._starts)
        else:
            views[ended], players[ended] = 0, 1
        self._games.start_from(views, players)
        self._has_false_starts = not ended.all()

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
        if self._has_false_starts and ended.any():
            self._restart(ended)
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


def observe(game: Game) -> dict[str, Planes]:
    """Return the "observation" and "action_mask" that an environment would show the player to move.

    With it, an agent that was trained in an environment can be asked about any position.

    >>> seen = observe(DotsAndBoxes(3, 3))
    >>> seen["observation"].shape, int(seen["action_mask"].sum())
    ((3, 3, 4), 12)
    """
    check_game(game)
    if isinstance(game, Tomek):
        planes = tomek_planes(game, game.player)
        is_open = (planes.sum(-1) == 0) & (not game.is_over)
        return {"observation": planes, "action_mask": is_open.ravel().astype(np.int8)}
    (planes,) = _views_of(_of_one_board([game]))
    return {"observation": planes, "action_mask": mask_of(planes)}


def evaluate(games: BoxesBatch | Iterable[DotsAndBoxes]) -> dict[str, NDArray[np.float32]]:
    """Ask the network about many positions of one size and rule, with no search.

    It returns three arrays with a row for each game, all for the player to move. "expected" is the
    result, from 0 for a loss to 1 for a win, and "margin" is the final margin in boxes. "policy"
    has a probability for each action, which is 0 for a drawn stick. All three are estimates.

    >>> found = evaluate(BoxesBatch(100, rows=6, cols=6, extra_turn=True))
    >>> found["expected"].shape, found["policy"].shape
    ((100,), (100, 60))
    """
    if isinstance(games, BoxesBatch):
        board, views = games._board, games.observe()["observation"]
    else:
        positions = _of_one_board(games)
        board, views = positions[0], _views_of(positions)
    empty = DotsAndBoxes(board.rows, board.cols)
    ends = dict(zip(*strings_of(empty), strict=True))
    network = batch_evaluator(
        [ends[s] for s in sticks_by_action(empty.rows, empty.cols)], board.rules
    )
    if network is None:
        raise RuntimeError("the network runs in the C++ kernel, which is not installed")
    masks = np.ascontiguousarray(mask_of(views))
    leads = (views[..., OWN] - views[..., OPPONENTS]).sum((1, 2), np.int64)
    expected, margin = np.zeros((2, len(views)), np.float32)
    policy = np.zeros(masks.shape, np.float32)
    network.evaluate_all(masks, leads, expected, margin, policy)
    return {"expected": expected, "margin": margin, "policy": policy}


def _of_one_board(games: Iterable[object]) -> list[DotsAndBoxes]:
    if not isinstance(games, Iterable):
        raise ValueError(f"expected a list of games, not {brief(games)}")
    found: list[DotsAndBoxes] = []
    for index, game in enumerate(games):
        if not isinstance(game, DotsAndBoxes):
            raise ValueError(f"game {index} is not a game of Dots and Boxes: {brief(game)}")
        first = found[0] if found else empty_board(game.rows, game.cols, game.extra_turn, "result")
        if (game.rows, game.cols, game.rules) != (first.rows, first.cols, first.rules):
            boards = f"{describe_board(game)}, but game 0 is on {describe_board(first)}"
            raise ValueError(f"all games must have one size and rule: game {index} is on {boards}")
        found.append(game)
    if not found:
        raise ValueError("expected at least one game")
    return found


def _views_of(games: list[DotsAndBoxes]) -> Planes:
    return np.stack([planes_of(game, game.player) for game in games])


class _PlainBatch:
    """The kernel's `Batch`, where there is no kernel."""

    def __init__(self, count: int, rows: int, cols: int, extra_turn: bool) -> None:
        self._starts = [DotsAndBoxes(rows, cols, extra_turn)] * count
        self._games = [start.copy() for start in self._starts]
        self._sticks = dict(enumerate(sticks_by_action(rows, cols)))

    def start_from(self, views: Planes, players: NDArray[np.int8]) -> None:
        extra_turn, starts = self._starts[0].extra_turn, zip(views, players.tolist(), strict=True)
        self._starts = [game_of(view, extra_turn, player) for view, player in starts]
        self._games = [start.copy() for start in self._starts]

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
                self._games[index] = self._starts[index].copy()
        return -1

    def observe(self, views: Planes, masks: Planes) -> None:
        for index, view in enumerate(views):
            self.observe_one(index, view)
            masks[index] = mask_of(view)

    def observe_one(self, index: int, view: Planes) -> None:
        view[:] = planes_of(self._games[index], self._games[index].player)

    def write_players(self, players: NDArray[np.int8]) -> None:
        players[:] = [game.player for game in self._games]

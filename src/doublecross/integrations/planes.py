"""Positions as arrays: the actions and observations of the environments and the data sets."""

from functools import lru_cache
from itertools import product
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from doublecross.games import DotsAndBoxes, Tomek
from doublecross.games.errors import brief
from doublecross.games.lattice import mirrored
from doublecross.games.moves import Stick
from doublecross.games.tomek import MARKS
from doublecross.records.formats.openspiel import action_of, stick_of

__all__: list[str] = []

Planes = NDArray[np.int8]
Reward = Literal["result", "margin"]

PLANES = 4
RIGHT, BELOW, OWN, OPPONENTS = range(PLANES)
_MOST_ACTIONS = 100_000


def empty_board(rows: int, cols: int, extra_turn: bool, reward: Reward) -> DotsAndBoxes:
    """Checks an environment's arguments."""
    if reward not in ("result", "margin"):
        raise ValueError(f"reward must be result or margin, not {brief(reward)}")
    game = DotsAndBoxes(rows, cols, extra_turn)
    if game.open_sticks > _MOST_ACTIONS:
        raise ValueError(f"an environment has at most {_MOST_ACTIONS:,} sticks")
    return game


@lru_cache(maxsize=8)
def sticks_by_action(rows: int, cols: int) -> tuple[Stick, ...]:
    count = DotsAndBoxes(rows, cols).open_sticks
    return tuple(stick_of(action, rows, cols) for action in range(count))


def planes_of(game: DotsAndBoxes, player: int) -> Planes:
    planes = np.zeros((game.rows, game.cols, PLANES), np.int8)
    for r, c, r2, _ in game.sticks():
        planes[r, c, RIGHT if r == r2 else BELOW] = 1
    for (r, c), owner in game.owners().items():
        planes[r, c, OWN if owner == player else OPPONENTS] = 1
    return planes


def tomek_planes(game: Tomek, player: int) -> Planes:
    cells = np.array([list(row) for row in game.to_rows()])
    marks = (MARKS[player], MARKS[3 - player], "T")
    return np.stack([cells == mark for mark in marks], -1).astype(np.int8)


def mask_of(planes: Planes) -> Planes:
    """Of one observation, or of each in a stack of them."""
    sticks = planes[..., :-1, RIGHT], planes[..., :-1, :, BELOW]
    return 1 - np.concatenate([some.reshape(*planes.shape[:-3], -1) for some in sticks], axis=-1)


def game_of(planes: Planes, extra_turn: bool, player: int) -> DotsAndBoxes:
    """The position in which `player` is to move, and sees these planes."""
    rows, cols, _ = planes.shape
    sticks = [(r, c, r + down, c + 1 - down) for r, c, down in np.argwhere(planes[..., :OWN])]
    right, below = planes[..., RIGHT], planes[..., BELOW]
    closed = right[:-1, :-1] & right[1:, :-1] & below[:-1, :-1] & below[:-1, 1:]
    # A closed box of a starting position may count for nobody.
    owners = dict.fromkeys(map(tuple, np.argwhere(closed)), 0) | {
        (r, c): 3 - player if is_opponents else player
        for r, c, is_opponents in np.argwhere(planes[..., OWN:])
    }
    return DotsAndBoxes.from_position(
        rows, cols, extra_turn, sticks=sticks, owners=owners, player=player
    )


@lru_cache(maxsize=8)
def symmetries(rows: int, cols: int) -> NDArray[np.intp]:
    """Each rotation and reflection of the board, as the action that every action becomes."""
    either, sticks = (False, True), sticks_by_action(rows, cols)
    ways = product(either, either, {False, rows == cols})  # Flip down, flip across, transpose.
    images = [[mirrored(stick, rows, cols, *way) for stick in sticks] for way in ways]
    return np.array([[action_of(stick, rows, cols) for stick in image] for image in images])

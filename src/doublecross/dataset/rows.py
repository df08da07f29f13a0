"""A data set's rows: positions are sampled, deduplicated up to symmetry, and then solved."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count, islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from doublecross.dataset.recipe import Recipe
from doublecross.engine import move_values
from doublecross.games.boxes import play_all
from doublecross.games.moves import Stick
from doublecross.integrations.planes import (
    OPPONENTS,
    OWN,
    PLANES,
    Planes,
    mask_of,
    planes_of,
    sticks_by_action,
    symmetries,
)
from doublecross.parallel.bulk import BulkRun, Pool
from doublecross.parallel.processes import worker_engine

NO_MOVE = np.iinfo(np.int16).min
MOST_REPEATS = 5_000  # After so many duplicates in a row, no new position is expected.


class Row(NamedTuple):
    """One position. Each field is stored as an array of that name, so none may be renamed."""

    observation: Planes
    action_mask: Planes
    value: int
    move_values: NDArray[np.int16]
    code: str
    draw: int


def row_type(recipe: Recipe) -> np.dtype[np.void]:
    board = recipe.new_game()
    actions = board.open_sticks
    longest_code = len(board.code()) + actions + board.open_boxes
    types = [
        ("i1", (recipe.rows, recipe.cols, PLANES)),
        ("i1", (actions,)),
        "<i2",
        ("<i2", (actions,)),
        f"<U{longest_code}",
        "<i8",
    ]
    return np.dtype(list(zip(Row._fields, types, strict=True)))


class _Position(NamedTuple):
    draw: int
    code: str
    observation: Planes
    moves: list[Stick]
    """Replaying these is quicker than parsing the position code."""


def _draw(recipe: Recipe, memory_mb: int, draws: list[int]) -> Iterator[_Position]:
    for draw in draws:
        game = recipe.position(draw, worker_engine(1, memory_mb))
        yield _Position(draw, game.code(), planes_of(game, game.player), game.history)


def _solve(
    recipe: Recipe, memory_mb: int, threads: int, games: list[list[Stick]]
) -> Iterator[NDArray[np.int16]]:
    engine = worker_engine(threads, memory_mb)  # Exact values do not depend on what it has seen.
    for moves in games:
        play_all(game := recipe.new_game(), moves)
        values = move_values(engine, game)
        sticks = sticks_by_action(game.rows, game.cols)
        yield np.array([values.get(stick, NO_MOVE) for stick in sticks], np.int16)


def _duplicate_key(observation: Planes) -> bytes:
    """Equal for positions with the same lead, and the same sticks up to rotation or reflection."""
    rows, cols, _ = observation.shape
    images = np.packbits(mask_of(observation)[symmetries(rows, cols)], axis=1)
    lead = np.count_nonzero(observation[..., OWN]) - np.count_nonzero(observation[..., OPPONENTS])
    return b"%b%d" % (min(map(np.ndarray.tobytes, images)), lead)


class RowGenerator:
    """Continues a data set from its `earlier` rows, without repeating any of them."""

    def __init__(self, recipe: Recipe, earlier: NDArray[np.void]) -> None:
        self._recipe = recipe
        self._seen = set(map(_duplicate_key, earlier["observation"]))
        self._first_draw = int(earlier["draw"][-1]) + 1 if len(earlier) else 0

    def rows(self, wanted: int, pool: Pool) -> Iterator[Row]:
        """There are fewer than `wanted` if the recipe gives no more new positions."""
        draw = partial(_draw, self._recipe, pool.memory_mb)
        drawn = BulkRun(pool, draw, count(self._first_draw), int)
        new = islice(self._without_repeats(position for _, position in drawn), wanted)
        solve = partial(_solve, self._recipe, pool.memory_mb, pool.threads)
        solved = BulkRun(pool, solve, new, attrgetter("moves"))
        for (number, code, observation, _), values in solved:
            yield Row(observation, mask_of(observation), int(values.max()), values, code, number)

    def _without_repeats(self, positions: Iterable[_Position]) -> Iterator[_Position]:
        last_new = self._first_draw - 1
        for position in positions:
            if (key := _duplicate_key(position.observation)) not in self._seen:
                self._seen.add(key)
                last_new = position.draw
                yield position
            elif position.draw - last_new >= MOST_REPEATS:
                return

"""Evaluates a position by the kernel's Monte Carlo tree search, which a network guides.

native/estimate/estimator.hpp says how that differs from AlphaZero's. Without the kernel, the
evaluation goes by the score alone.
"""

import math
import threading
from functools import lru_cache
from types import ModuleType
from typing import Any, Generic, NamedTuple

from doublecross.engine import kernel
from doublecross.engine.estimate.analysis import Candidate, within
from doublecross.engine.estimate.network import shipped_network
from doublecross.engine.forks import watch_for_forks
from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.proof.prover import GameT
from doublecross.engine.proof.strings import Strings, strings_of
from doublecross.games import DotsAndBoxes
from doublecross.games.moves import Move

_NODES_A_VISIT = 40  # About the ratio of their costs.
# The classic network learns from quick games, in which more wins slip away than in `expert`'s. So
# the odds that the search gives are raised to this power, which is called temperature scaling.
_CLASSIC_INVERSE_TEMPERATURE = 1.4


class Evaluation(NamedTuple):
    expected: float
    margin: float
    lower: int
    upper: int
    candidates: list[Candidate]
    """The best first. Empty if no move was looked at."""
    uses_network: bool = False
    """Otherwise it comes from the score alone."""


class Estimator(Generic[GameT]):
    """This base class knows nothing. It serves Tomek, whose positions are always solved."""

    def __init__(self, memory_mb: int) -> None:
        self._memory_mb = memory_mb

    def evaluate(self, game: GameT, limit: Limit, seed: int = 0) -> Evaluation:
        return Evaluation(0.5, 0.0, -1, 1, [])


@lru_cache(maxsize=16)
def _empty_board(rows: int, cols: int) -> tuple[Strings, dict[Move, int]]:
    strings = strings_of(DotsAndBoxes(rows, cols))
    return strings, {stick: index for index, stick in enumerate(strings.sticks)}


def _temperature_scaled(expected: float, power: float) -> float:
    """Raise the odds to this power. Estimates keep their order, and 0, 0.5 and 1 do not change."""
    return math.pow(expected, power) / (math.pow(expected, power) + math.pow(1 - expected, power))


class BoxesEstimator(Estimator[DotsAndBoxes]):
    """Keeps its tree for as long as the board and rule stay the same. Threads take turns."""

    def __init__(self, memory_mb: int) -> None:
        super().__init__(memory_mb)
        self._board: tuple[int, int, str] | None = None
        self._tree: Any = None
        self._lock = threading.Lock()
        watch_for_forks(self)

    def after_fork(self) -> None:
        if self._lock.locked():
            self._board, self._tree, self._lock = None, None, threading.Lock()

    def evaluate(self, game: DotsAndBoxes, limit: Limit, seed: int = 0) -> Evaluation:
        """The game must not be over."""
        module = kernel.load_kernel()
        if module is None:
            kernel.warn_without_kernel()
            return by_score(game)
        try:
            with limit.holding(self._lock):
                return self._search(module, game, limit, seed)
        except LimitReachedError:
            return by_score(game)

    def _search(
        self, module: ModuleType, game: DotsAndBoxes, limit: Limit, seed: int
    ) -> Evaluation:
        strings, index_of = _empty_board(game.rows, game.cols)
        if self._board != (board := (game.rows, game.cols, game.rules)):
            network, memory = shipped_network(module, game.rules), kernel.bytes_in(self._memory_mb)
            self._tree = module.Estimator(network, strings.ends, game.extra_turn, memory)
            self._board = board
        drawn = [index_of[stick] for stick in game.sticks()]
        limits = (
            limit.seconds_left,
            limit.max_nodes / _NODES_A_VISIT,
            limit.threads,
            limit.is_stopped,
        )
        root, moves, uses_network = self._tree.search(drawn, game.lead, seed, *limits)
        power = _CLASSIC_INVERSE_TEMPERATURE if game.extra_turn and uses_network else 1
        candidates = [
            Candidate(
                move=strings.sticks[index],
                expected=_temperature_scaled(expected, power),
                margin=margin,
                lower=lower,
                upper=upper,
            )
            for index, _, (expected, margin, lower, upper) in moves
        ]
        expected = _temperature_scaled(root[0], power)
        return Evaluation(expected, root[1], root[2], root[3], candidates, uses_network)


def by_score(game: DotsAndBoxes) -> Evaluation:
    """A lead counts for more as fewer boxes are left."""
    lower, upper = game.lead - game.open_boxes, game.lead + game.open_boxes
    expected = (1 + math.tanh(game.lead / math.sqrt(4 * game.open_boxes))) / 2
    return Evaluation(*within(lower, upper, expected, game.lead), lower, upper, [])

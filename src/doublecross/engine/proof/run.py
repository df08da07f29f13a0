"""One call of `solve`: the value, then the principal variation, then each move's value."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.proof.prover import Prover
from doublecross.engine.proof.solution import INTERRUPTED, TOO_LARGE, Solution
from doublecross.games import Game
from doublecross.games.moves import Move

# Where the winner is proven and the exact margin is out of reach, the search gets only this long.
_SHORT_SEARCH_SECONDS = 0.25
_SEARCHING = "still searching"


class SolveRun:
    def __init__(
        self,
        prover: Prover[Any],
        game: Game,
        limit: Limit,
        all_moves: bool,
        choose: Callable[[Any], Move | None],
    ) -> None:
        """`choose` picks a move where the search ends without one."""
        self._started = limit.elapsed
        self._prover, self._game, self._limit = prover, game.copy(), limit
        self._all_moves, self._choose = all_moves, choose
        self._bounds = prover.first_bounds(game, limit)
        self._gives_up_early = False
        self._line: list[Move] = []
        self._move_values: dict[Move, int] = {}

    def solutions(self) -> Iterator[Solution]:
        yield self._so_far(_SEARCHING)
        for _ in self._steps():
            yield self._so_far(_SEARCHING)
        yield self._at_the_end()

    def run(self) -> Solution:
        for _ in self._steps():
            pass
        return self._at_the_end()

    def _steps(self) -> Iterator[None]:
        prover, game, limit = self._prover, self._game, self._limit
        has_time = limit.seconds_left > _SHORT_SEARCH_SECONDS
        self._gives_up_early = has_time and prover.is_out_of_reach(game, self._bounds)
        seconds = _SHORT_SEARCH_SECONDS if self._gives_up_early else math.inf
        with suppress(LimitReachedError):
            with limit.at_most(seconds):
                yield from prover.solve_steps(game, self._bounds, limit)
            for move in prover.principal_variation(game, self._bounds, limit):
                self._line.append(move)
                yield
            if self._all_moves:
                self._move_values = dict.fromkeys(self._line[:1], self._bounds.lower)
                yield from prover.move_value_steps(game, self._move_values, limit)

    def _at_the_end(self) -> Solution:
        reason = "the margin is out of reach" if self._gives_up_early else "out of time"
        if self._prover.is_too_large(self._game):
            reason = TOO_LARGE
        elif self._limit.is_stopped():
            reason = INTERRUPTED
        if self._bounds.move or self._game.is_over:
            return self._so_far(reason)
        # No move has proven anything, so every move keeps the lower bound.
        return replace(self._so_far(reason), move=self._choose(self._game))

    def _so_far(self, reason: str) -> Solution:
        bounds = self._bounds
        # A value without a move that achieves it is not yet a solution.
        exact = bounds.exact and (self._game.is_over or bounds.move is not None)
        return Solution(
            exact=exact,
            value=bounds.lower if exact else None,
            lower=bounds.lower,
            upper=bounds.upper,
            move=bounds.move,
            winner=bounds.winner(self._game.player),
            line=self._line.copy(),
            move_values=dict(sorted(self._move_values.items())),
            reason=None if exact else reason,
            nodes=self._limit.nodes_spent,
            seconds=self._limit.elapsed - self._started,
        )

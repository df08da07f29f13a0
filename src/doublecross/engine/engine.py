"""`Engine`: the one owner of tables, threads and limits, which every search goes through."""

import math
import os
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from doublecross.engine.estimate.analysis import Analysis
from doublecross.engine.estimate.estimator import BoxesEstimator, Estimator
from doublecross.engine.estimate.run import Inquiry
from doublecross.engine.kernel import load_kernel
from doublecross.engine.limits import (
    DEFAULT_MEMORY_MB,
    MOVE_SECONDS,
    REVIEW_SECONDS,
    SOLVE_SECONDS,
    Budget,
    deadline_after,
    positive,
    thread_count,
)
from doublecross.engine.play.boxes import BoxesOpponent
from doublecross.engine.play.levels import Level
from doublecross.engine.play.opponent import Opponent, check_playable, is_playable, move_limits
from doublecross.engine.play.tomek import TomekOpponent
from doublecross.engine.proof.boxes import BoxesProver
from doublecross.engine.proof.long.prover import LongProver, long_prover
from doublecross.engine.proof.long.scheduler import Crew
from doublecross.engine.proof.prover import Prover
from doublecross.engine.proof.run import Attempt
from doublecross.engine.proof.solution import Solution
from doublecross.engine.proof.tomek import TomekProver
from doublecross.engine.review import Review, Verdict, summarise
from doublecross.engine.review.estimates import with_estimates
from doublecross.engine.review.explain import explain_mistake
from doublecross.engine.review.verdicts import Explainer, verdicts_backwards
from doublecross.games import Game, Kind
from doublecross.games.base import check_game
from doublecross.games.errors import IllegalMoveError, brief
from doublecross.games.moves import Move, as_integer


class _Parts(NamedTuple):
    prover: type[Prover[Any]]
    estimator: type[Estimator[Any]]
    opponent: type[Opponent[Any]]
    explain: Explainer


_PARTS = {
    Kind.boxes: _Parts(BoxesProver, BoxesEstimator, BoxesOpponent, explain_mistake),
    Kind.tomek: _Parts(TomekProver, Estimator, TomekOpponent, lambda *_: None),
}


def _random(game: Game, seed: int | None) -> random.Random:
    if seed is not None and as_integer(seed) is None:
        raise ValueError(f"seed must be an integer or None, not {brief(seed)}")
    # The move's number is mixed in, or one seed would make the same lucky draw all game.
    return random.Random(None if seed is None else f"{int(seed)} {game.ply}")


class Engine:
    """Keeps what it proves from one call to the next, whatever the game, size and rule.

    `threads` defaults to every core, and a call may name its own. Memory is taken only as a
    search needs it. Calls from several threads take turns.
    """

    def __init__(self, threads: int | None = None, memory_mb: int = DEFAULT_MEMORY_MB) -> None:
        self._threads = thread_count(threads)
        self._memory_mb = positive(memory_mb, "memory_mb")
        self._provers = {kind: parts.prover(self._memory_mb) for kind, parts in _PARTS.items()}
        opinions_mb = max(self._memory_mb // 4, 1)
        self._estimators = {kind: parts.estimator(opinions_mb) for kind, parts in _PARTS.items()}
        self._stops = 0
        load_kernel()  # Not in a search, where a fork could leave the import half done.

    @property
    def nodes(self) -> int:
        """How many its proofs have searched so far, a running one included."""
        return sum(prover.nodes for prover in self._provers.values())

    def stop(self) -> None:
        """From any thread: make every call begun so far return what it has."""
        self._stops += 1

    def solve(
        self,
        game: Game,
        *,
        time_limit: float | None = SOLVE_SECONDS,
        threads: int | None = None,
        all_moves: bool = False,
        checkpoint: str | os.PathLike[str] | None = None,
    ) -> Solution:
        """As `doublecross.solve`."""
        budget = self._solving_budget(game, time_limit, threads)
        if checkpoint is None:
            return self._attempt(game, budget, all_moves).run()
        with long_prover(self._provers[game.kind], game, checkpoint) as prover:
            return self._attempt(game, budget, all_moves, prover).run()

    def solutions(
        self,
        game: Game,
        *,
        time_limit: float | None = SOLVE_SECONDS,
        threads: int | None = None,
        all_moves: bool = False,
    ) -> Iterator[Solution]:
        """A solution at once, and one whenever more is proven. The last is what `solve` returns."""
        budget = self._solving_budget(game, time_limit, threads)
        return self._attempt(game, budget, all_moves).solutions()

    def review(
        self, game: Game, *, time_limit: float | None = REVIEW_SECONDS, threads: int | None = None
    ) -> Review:
        """As `doublecross.review`."""
        return summarise(game, list(self.verdicts(game, time_limit=time_limit, threads=threads)))

    def verdicts(
        self, game: Game, *, time_limit: float | None = REVIEW_SECONDS, threads: int | None = None
    ) -> Iterator[Verdict]:
        """The verdicts of `review` as they are reached, from the last move backwards."""
        check_game(game)
        budget = self._budget(threads, deadline_after(time_limit))
        prover, explain = self._provers[game.kind], _PARTS[game.kind].explain
        prove = partial(verdicts_backwards, prover, explain, game.copy())
        if game.kind is Kind.tomek or not is_playable(game):
            return prove(budget)
        return with_estimates(prove, self._estimators[game.kind], game.copy(), budget)

    def best_move(
        self,
        game: Game,
        *,
        time_limit: float | None = MOVE_SECONDS,
        level: str = "expert",
        threads: int | None = None,
        seed: int | None = None,
        nodes: int | None = None,
    ) -> Move:
        """As `doublecross.best_move`."""
        check_playable(game, level)
        if game.is_over:
            raise IllegalMoveError("the game is already over")
        budget = self._budget(threads, *move_limits(time_limit, nodes))
        return self._opponent(game, budget, seed, Level(level)).choose(game, Level(level))

    def analyse(
        self,
        game: Game,
        *,
        time_limit: float | None = MOVE_SECONDS,
        nodes: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
    ) -> Analysis:
        """As `doublecross.analyse`."""
        return self._inquiry(game, move_limits(time_limit, nodes), threads, seed).run()

    def analysis(
        self,
        game: Game,
        *,
        time_limit: float | None = MOVE_SECONDS,
        nodes: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
    ) -> Iterator[Analysis]:
        """Ever better analyses, the first at once. With no limit, it goes on until closed."""
        is_endless = nodes is None and time_limit in (None, math.inf)
        limits = (math.inf, math.inf) if is_endless else move_limits(time_limit, nodes)
        return self._inquiry(game, limits, threads, seed).analyses()

    def _opponent(
        self, game: Game, budget: Budget, seed: int | None, level: Level
    ) -> Opponent[Any]:
        parts = _PARTS[game.kind]
        # What the engine has proven before would make a lower level play above itself.
        is_expert = level is Level.expert
        prover = self._provers[game.kind] if is_expert else parts.prover(self._memory_mb)
        return parts.opponent(prover, self._estimators[game.kind], budget, _random(game, seed))

    def _inquiry(
        self, game: Game, limits: tuple[float, float], threads: int | None, seed: int | None
    ) -> Inquiry:
        check_playable(game)
        budget, rng = self._budget(threads, *limits), _random(game, seed)
        prover, estimator = self._provers[game.kind], self._estimators[game.kind]
        opponent = _PARTS[game.kind].opponent(prover, estimator, budget, rng)
        return Inquiry(game, prover, estimator, opponent, budget, rng.getrandbits(63))

    def _solving_budget(self, game: Game, time_limit: float | None, threads: int | None) -> Budget:
        check_game(game)
        return self._budget(threads, deadline_after(time_limit))

    def _attempt(
        self, game: Game, budget: Budget, all_moves: bool, long: LongProver | None = None
    ) -> Attempt:
        prover, estimator = self._provers[game.kind], self._estimators[game.kind]
        opponent = _PARTS[game.kind].opponent(prover, estimator, budget, random.Random(0))
        return Attempt(long or prover, game, budget, all_moves, opponent.quick_move)

    def _budget(self, threads: int | None, deadline: float, nodes: float = math.inf) -> Budget:
        threads = self._threads if threads is None else thread_count(threads)
        # Several threads would not repeat their choice.
        return Budget(deadline, nodes, threads if nodes == math.inf else 1, self._stop_signal())

    def _stop_signal(self) -> Callable[[], bool]:
        stops = self._stops
        return lambda: self._stops != stops


class LongEngine(Engine):
    """For the command, which shows a long proof's progress and may have a cluster."""

    @contextmanager
    def proving(
        self,
        game: Game,
        time_limit: float | None,
        all_moves: bool,
        checkpoint: os.PathLike[str] | None,
        crew: Crew | None,
    ) -> Iterator[tuple[LongProver, Iterator[Solution]]]:
        budget = self._solving_budget(game, time_limit, None)
        with long_prover(self._provers[game.kind], game, checkpoint, crew) as prover:
            yield prover, self._attempt(game, budget, all_moves, prover).solutions()

"""`Engine`: the one owner of tables, threads and limits, which every search goes through."""

import math
import os
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from doublecross.engine.estimate.analysis import Analysis
from doublecross.engine.estimate.estimator import BoxesEstimator, Estimator
from doublecross.engine.estimate.run import AnalysisRun
from doublecross.engine.kernel import load_kernel
from doublecross.engine.limits import (
    DEFAULT_MEMORY_MB,
    MOVE_SECONDS,
    REVIEW_SECONDS,
    SOLVE_SECONDS,
    Limit,
    move_limit,
    positive,
    proof_limit,
    thread_count,
)
from doublecross.engine.play.boxes import BoxesOpponent
from doublecross.engine.play.instant import instant_move
from doublecross.engine.play.levels import SKILLS, Level, level_of
from doublecross.engine.play.opponent import Choice, Opponent, check_playable, is_playable
from doublecross.engine.play.tomek import TomekOpponent
from doublecross.engine.proof.boxes import BoxesProver
from doublecross.engine.proof.long.prover import LongProver, long_prover
from doublecross.engine.proof.long.saved_tables import BeforeSaving
from doublecross.engine.proof.long.scheduler import Cluster
from doublecross.engine.proof.prover import Prover
from doublecross.engine.proof.run import SolveRun
from doublecross.engine.proof.solution import Solution
from doublecross.engine.proof.tomek import TomekProver
from doublecross.engine.reasons.hints import Hint, against_best, against_natural
from doublecross.engine.reasons.model import Reason
from doublecross.engine.review import Review, Verdict
from doublecross.engine.review.estimates import with_estimates
from doublecross.engine.review.verdicts import verdicts_backwards
from doublecross.games import Game, Kind
from doublecross.games.base import check_game
from doublecross.games.errors import IllegalMoveError, brief
from doublecross.games.moves import Move, as_integer
from doublecross.games.notation import letters_of


class _Parts(NamedTuple):
    prover: type[Prover[Any]]
    estimator: type[Estimator[Any]]
    opponent: type[Opponent[Any]]


_PARTS = {
    Kind.boxes: _Parts(BoxesProver, BoxesEstimator, BoxesOpponent),
    Kind.tomek: _Parts(TomekProver, Estimator, TomekOpponent),
}


def _random(game: Game, seed: int | None) -> random.Random:
    if seed is not None and as_integer(seed) is None:
        raise ValueError(f"seed must be an integer or None, not {brief(seed)}")
    # The move's number is mixed in, or one seed would make the same lucky draw all game.
    return random.Random(None if seed is None else f"{int(seed)} {game.ply}")


class Engine:
    """Solves, analyses, plays and reviews, and remembers what it has proven for the next call.

    Keep one to play a whole game, or to solve related positions. It serves any game, size and rule.
    Calls from several threads take turns.

    :param threads: How many threads search, unless a call says. The default is one for each core.
    :param memory_mb: The most memory for proofs. It is taken only as a search needs it.

    >>> engine, game = Engine(threads=1), DotsAndBoxes(3, 3, extra_turn=True)
    >>> engine.solve(game).nodes > 0, engine.solve(game).nodes    # The second call is free.
    (True, 0)
    """

    def __init__(self, threads: int | None = None, memory_mb: int = DEFAULT_MEMORY_MB) -> None:
        self._threads = thread_count(threads)
        self._memory_mb = positive(memory_mb, "memory_mb")
        self._provers = {kind: parts.prover(self._memory_mb) for kind, parts in _PARTS.items()}
        trees_mb = max(self._memory_mb // 4, 1)
        self._estimators = {kind: parts.estimator(trees_mb) for kind, parts in _PARTS.items()}
        self._stops = 0
        self._is_stopped: Callable[[], bool] = lambda: False
        load_kernel()  # If a search loaded it, a fork at that moment would leave it half imported.

    @property
    def nodes(self) -> int:
        """The number of positions that this engine's proofs have searched, up to this moment."""
        return sum(prover.nodes for prover in self._provers.values())

    def stop(self) -> None:
        """Make every call that has begun return what it has so far. Any thread may call this."""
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
        """Prove who wins with best play, and by how much. `doublecross.solve` has the details."""
        check_game(game)
        limit = self._own(proof_limit(time_limit), threads)
        if checkpoint is None:
            return self._solve_run(game, limit, all_moves).run()
        with long_prover(self._provers[game.kind], game, checkpoint) as prover:
            return self._solve_run(game, limit, all_moves, prover).run()

    def solutions(
        self,
        game: Game,
        *,
        time_limit: float | None = SOLVE_SECONDS,
        threads: int | None = None,
        all_moves: bool = False,
    ) -> Iterator[Solution]:
        """Solve step by step: yield a `Solution` at once, and another whenever more is proven.

        The last is what `solve` returns. This loop stops as soon as the winner is known:

        >>> next(s.winner for s in Engine().solutions(DotsAndBoxes(3, 3, True)) if s.winner)
        1
        """
        check_game(game)
        limit = self._own(proof_limit(time_limit), threads)
        return self._solve_run(game, limit, all_moves).solutions()

    def review(
        self, game: Game, *, time_limit: float | None = REVIEW_SECONDS, threads: int | None = None
    ) -> Review:
        """Value each move, and find the one that lost. `doublecross.review` has the details."""
        # Only `render` makes sentences. It imports the engine, so it cannot be imported earlier.
        from doublecross.render.review.summary import summarise

        return summarise(game, list(self.verdicts(game, time_limit=time_limit, threads=threads)))

    def verdicts(
        self, game: Game, *, time_limit: float | None = REVIEW_SECONDS, threads: int | None = None
    ) -> Iterator[Verdict]:
        """Review step by step: yield the `Verdict` on each move, from the last move backwards.

        >>> [verdict.number for verdict in Engine().verdicts(Tomek().after("a1").after("b2"))]
        [2, 1]
        """
        from doublecross.render.review.summary import explained

        check_game(game)
        limit, game = self._own(proof_limit(time_limit), threads), game.copy()
        prove = partial(verdicts_backwards, self._provers[game.kind], game.copy())
        if game.kind is Kind.tomek or not is_playable(game):
            found = prove(limit)
        else:
            found = with_estimates(prove, self._estimators[game.kind], game, limit)
        return (explained(verdict, game, letters_of(game)) for verdict in found)

    def best_move(
        self,
        game: Game,
        *,
        time_limit: float | None = MOVE_SECONDS,
        level: str | int = "expert",
        threads: int | None = None,
        seed: int | None = None,
        nodes: int | None = None,
    ) -> Move:
        """Return the move that the computer would play. `doublecross.best_move` has the details."""
        check_playable(game, level)
        if game.is_over:
            raise IllegalMoveError("the game is already over")
        limit = self._own(move_limit(time_limit, nodes), threads)
        if level_of(level) in SKILLS:  # A seed must give the same move on a slow machine too.
            limit.time = math.inf
        return self._opponent(game, limit, _random(game, seed), level_of(level)).choose(game)

    def analyse(
        self,
        game: Game,
        *,
        time_limit: float | None = MOVE_SECONDS,
        nodes: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
    ) -> Analysis:
        """Estimate who is winning and what to play. `doublecross.analyse` has the details."""
        return self._analysis_run(game, move_limit(time_limit, nodes), threads, seed).run()

    def analysis(
        self,
        game: Game,
        *,
        time_limit: float | None = MOVE_SECONDS,
        nodes: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
    ) -> Iterator[Analysis]:
        """Analyse step by step: yield an `Analysis` at once, and a better one from time to time.

        With `time_limit=None` it goes on until it is closed or stopped, or everything is proven.

        >>> next(a.value for a in Engine().analysis(Tomek(), time_limit=None) if a.exact)
        0
        """
        is_endless = nodes is None and time_limit in (None, math.inf)
        limit = Limit() if is_endless else move_limit(time_limit, nodes)
        return self._analysis_run(game, limit, threads, seed).analyses()

    def _own(self, limit: Limit, threads: int | None = None) -> Limit:
        """Give a new limit its threads, and make it obey `stop`."""
        threads = self._threads if threads is None else thread_count(threads)
        # A search with a node limit must repeat itself, which it does only on one thread.
        limit.threads = threads if limit.nodes is None else 1
        stops, is_stopped = self._stops, self._is_stopped
        limit.is_stopped = lambda: self._stops != stops or is_stopped()
        return limit

    def _opponent(
        self, game: Game, limit: Limit, rng: random.Random, level: Level = Level.expert
    ) -> Opponent[Any]:
        parts = _PARTS[game.kind]
        # A lower level gets empty tables, or earlier proofs would make it play above itself.
        prover = self._provers[game.kind] if level.is_expert else parts.prover(self._memory_mb)
        return parts.opponent(prover, self._estimators[game.kind], limit, rng, level)

    def _analysis_run(
        self, game: Game, limit: Limit, threads: int | None, seed: int | None
    ) -> AnalysisRun:
        check_playable(game)
        opponent = self._opponent(game, self._own(limit, threads), _random(game, seed))
        return AnalysisRun(game, opponent)

    def _solve_run(
        self, game: Game, limit: Limit, all_moves: bool, long: LongProver | None = None
    ) -> SolveRun:
        opponent = self._opponent(game, limit, random.Random(0))
        return SolveRun(long or opponent.prover, game, limit, all_moves, opponent.quick_move)


# The rest serve other packages. As methods of `Engine` they would be promised to users for ever.


def stop_when(engine: Engine, is_stopped: Callable[[], bool]) -> Engine:
    """Make all later calls end once `is_stopped` is true. `Engine.stop` ends only running ones."""
    engine._is_stopped = is_stopped
    return engine


def move_values(engine: Engine, game: Game) -> dict[Move, int]:
    """Prove every move's value, but no principal variation. A stop raises `LimitReachedError`."""
    values: dict[Move, int] = {}
    for _ in engine._provers[game.kind].move_value_steps(game, values, engine._own(Limit())):
        pass
    return values


def hint_for(engine: Engine, game: Game, time_limit: float = MOVE_SECONDS) -> Hint:
    """Suggest a move. If it is proven best, up to half the time again goes on finding why."""
    for analysis in engine.analysis(game, time_limit=time_limit):
        if analysis.exact:
            break
    if analysis.move is None:
        raise IllegalMoveError("the game is already over")
    reason = why_best(engine, game, analysis.move, time_limit / 2) if analysis.exact else None
    return Hint(move=analysis.move, lower=analysis.lower, upper=analysis.upper, reason=reason)


def why_best(engine: Engine, game: Game, move: Move, time_limit: float | None) -> Reason | None:
    """Set a good move against a natural one that is worse, if one is proven to be in time."""
    limit = engine._own(proof_limit(time_limit), threads=1)
    return against_natural(engine._provers[game.kind], game, move, limit)


def why_wrong(engine: Engine, game: Game, move: Move, time_limit: float | None) -> Reason | None:
    """Set a move against the best one, if it is proven to be worse in time."""
    limit = engine._own(proof_limit(time_limit), threads=1)
    return against_best(engine._provers[game.kind], game, move, limit)


def move_on_the_clock(
    engine: Engine,
    game: Game,
    level: Level,
    seconds: float,
    threads: int | None = None,
    seed: int | None = None,
    nodes: int | None = None,
) -> Move:
    """Choose as `best_move` does, but hold every level to the seconds that `timing` allows."""
    if seconds <= 0:
        return instant_move(game, _random(game, seed))
    limit = engine._own(replace(move_limit(seconds, None), nodes=nodes), threads)
    return engine._opponent(game, limit, _random(game, seed), level).choose(game)


def expert_choice(
    engine: Engine, game: Game, limit: Limit, threads: int, seed: int | None
) -> Choice:
    """Choose a move as `expert` does, and tell what the search found out about it."""
    return engine._opponent(game, engine._own(limit, threads), _random(game, seed)).choice(game)


@contextmanager
def long_proof(
    engine: Engine,
    game: Game,
    time_limit: float | None,
    all_moves: bool,
    checkpoint: os.PathLike[str] | None,
    cluster: Cluster | None,
    before_saving: BeforeSaving | None = None,
) -> Iterator[tuple[LongProver, Iterator[Solution]]]:
    """Solve with a checkpoint, a cluster or both. The prover that it yields tells its progress."""
    limit = engine._own(proof_limit(time_limit))
    with long_prover(
        engine._provers[game.kind], game, checkpoint, cluster, before_saving
    ) as prover:
        yield prover, engine._solve_run(game, limit, all_moves, prover).solutions()

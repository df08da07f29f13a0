"""One call each of an engine that is then thrown away."""

import os

from doublecross.engine.engine import Engine
from doublecross.engine.estimate.analysis import Analysis
from doublecross.engine.limits import (
    DEFAULT_MEMORY_MB,
    MOVE_SECONDS,
    PLAYING_MEMORY_MB,
    REVIEW_SECONDS,
    SOLVE_SECONDS,
)
from doublecross.engine.proof.solution import Solution
from doublecross.engine.review import Review
from doublecross.games import Game
from doublecross.games.moves import Move


def solve(
    game: Game,
    *,
    time_limit: float | None = SOLVE_SECONDS,
    threads: int | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    all_moves: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
) -> Solution:
    """Find the value of a position under best play, or else proven bounds on it.

    `time_limit` is in seconds, or None for none. `threads` defaults to every core. Memory is
    taken only as the search needs it. `all_moves` also values every legal move. `checkpoint` is
    a file that keeps what is proven, so that the same call goes on where an earlier one ended.
    """
    engine = Engine(threads, memory_mb)
    return engine.solve(game, time_limit=time_limit, all_moves=all_moves, checkpoint=checkpoint)


def best_move(
    game: Game,
    *,
    time_limit: float | None = MOVE_SECONDS,
    level: str = "expert",
    threads: int | None = None,
    seed: int | None = None,
    nodes: int | None = None,
) -> Move:
    """Choose a move. At `expert` it is a proven best one wherever the solver finishes.

    `nodes` limits the search in place of `time_limit`, on one thread, so that with a `seed` the
    same position always gets the same move.
    """
    engine = Engine(threads, PLAYING_MEMORY_MB)
    return engine.best_move(game, time_limit=time_limit, level=level, seed=seed, nodes=nodes)


def analyse(
    game: Game,
    *,
    time_limit: float | None = MOVE_SECONDS,
    nodes: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
) -> Analysis:
    """What can be proven of a position in the time given, and apart from that, an estimate.

    The limits are those of `best_move`.
    """
    engine = Engine(threads, PLAYING_MEMORY_MB)
    return engine.analyse(game, time_limit=time_limit, nodes=nodes, seed=seed)


def review(
    game: Game,
    *,
    time_limit: float | None = REVIEW_SECONDS,
    threads: int | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
) -> Review:
    """Solve a game's positions from the last backwards, for as long as the time lasts."""
    return Engine(threads, memory_mb).review(game, time_limit=time_limit)

"""The four public functions. Each makes an `Engine`, calls it once and throws it away."""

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
    """Prove who wins a position with best play, and by how much.

    If the time runs out first, the `Solution` holds proven bounds on the value, and says why.

    :param game: A position of either game. It is not changed.
    :param time_limit: The seconds to search, or None to search until the value is proven.
    :param threads: How many threads search. The default is one for each core.
    :param memory_mb: The most memory to use. It is taken only as the search needs it.
    :param all_moves: Whether to prove the value of every legal move too.
    :param checkpoint: A file that keeps what is proven. The same call later resumes from it.

    >>> solution = solve(DotsAndBoxes(3, 3, extra_turn=True))
    >>> solution.exact, solution.winner, solution.value    # Player 1 wins by two boxes.
    (True, 1, 2)
    """
    engine = Engine(threads, memory_mb)
    return engine.solve(game, time_limit=time_limit, all_moves=all_moves, checkpoint=checkpoint)


def best_move(
    game: Game,
    *,
    time_limit: float | None = MOVE_SECONDS,
    level: str | int = "expert",
    threads: int | None = None,
    seed: int | None = None,
    nodes: int | None = None,
) -> Move:
    """Return the move that the computer would play, on a board of up to 31x31 dots.

    :param level: A number from 1 to 12 or its text, or "beginner", "casual", "strong" or "expert".
        Level 12 is the expert, whose move is a proven best one whenever the solver finishes in
        time. Levels 1 to 11 do a fixed amount of work, whatever the time, nodes and threads. The
        other arguments are those of `analyse`.
    :raises IllegalMoveError: if the game is over.

    >>> best_move(Tomek.from_rows(["XXX.", "OO..", "O...", "...."]))
    (0, 3)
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
    """Estimate who is winning and what to play, where a position may be too large to `solve`.

    The `Analysis` keeps what is proven and what is only estimated in separate fields.

    :param game: A position of either game, on up to 31x31 dots. It is not changed.
    :param time_limit: The seconds to think.
    :param nodes: A fixed amount of work, done on one thread. It replaces the time limit.
    :param threads: How many threads search. The default is one for each core.
    :param seed: Together with `nodes`, it makes the answer the same every time.

    >>> found = analyse(DotsAndBoxes(6, 6, extra_turn=True), nodes=1000, seed=1)
    >>> found.exact, 0.2 < found.expected < 0.8    # Nothing is proven, and the game looks even.
    (False, True)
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
    """Value each move of a game, and find the move that lost it.

    Positions are solved from the last backwards until the time runs out, and the moves that remain
    get estimates. `time_limit` is for the whole game. The arguments are those of `solve`.

    >>> game = Tomek(wild=(0, 3))
    >>> for cell in [(0, 0), (1, 0), (0, 1), (3, 1), (0, 2)]:
    ...     game.move(*cell)
    >>> result = review(game)
    >>> result.loser, result.losing_move, result.moves[3].reason.line
    (2, 4, [(3, 1), (0, 2)])
    """
    return Engine(threads, memory_mb).review(game, time_limit=time_limit)

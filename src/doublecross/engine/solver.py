"""`Solver`: an engine that only solves."""

import os

from doublecross.engine.engine import Engine
from doublecross.engine.limits import DEFAULT_MEMORY_MB, SOLVE_SECONDS
from doublecross.engine.proof.solution import Solution
from doublecross.games import Game

# Users' pickles name `Solution` by this module.
__all__ = ["Solution", "Solver"]


class Solver:
    """An `Engine` that only solves. It takes the same arguments, and also remembers its proofs.

    >>> Solver(threads=1).solve(DotsAndBoxes(3, 4, extra_turn=True)).value
    -2
    """

    def __init__(self, threads: int | None = None, memory_mb: int = DEFAULT_MEMORY_MB) -> None:
        self._engine = Engine(threads, memory_mb)

    def solve(
        self,
        game: Game,
        *,
        time_limit: float | None = SOLVE_SECONDS,
        all_moves: bool = False,
        checkpoint: str | os.PathLike[str] | None = None,
    ) -> Solution:
        """Prove who wins with best play, and by how much. `doublecross.solve` has the details."""
        return self._engine.solve(
            game, time_limit=time_limit, all_moves=all_moves, checkpoint=checkpoint
        )

"""`solve`: the value of a position, a best move and a line of best play."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

from doublecross.engine.kernel import MAX_STICKS
from doublecross.engine.limits import (
    Budget,
    OutOfBudgetError,
    deadline_after,
    positive,
    thread_count,
)
from doublecross.engine.play.rules_of_thumb import plausible_move
from doublecross.engine.proof.prover import Bounds, Prover, is_too_large, trivial_bounds
from doublecross.games import DotsAndBoxes, Game, Tomek
from doublecross.games.errors import brief
from doublecross.games.moves import Move

DEFAULT_MEMORY_MB = 1024
OUT_OF_TIME = "out of time"
INTERRUPTED = "interrupted"
TOO_LARGE = f"past the solver's size: more than {MAX_STICKS} open sticks"


@dataclass(frozen=True, kw_only=True)
class Solution:
    """Values are for the player to move: the final margin in boxes under best play, those already
    taken included, or +1, 0 or -1 in Tomek."""

    exact: bool
    """Whether the value is proven."""
    value: int | None
    """None unless `exact`."""
    lower: int
    upper: int
    move: Move | None
    """A best move; only the best known unless `exact`; None once the game is over."""
    line: list[Move] = field(default_factory=list)
    """Best play from here, as far as it is proven."""
    move_values: dict[Move, int] = field(default_factory=dict)
    """With `all_moves`, the value of each move that was proven."""
    reason: str | None = None
    """Why the value is not proven."""
    nodes: int = field(default=0, compare=False)
    seconds: float = field(default=0.0, compare=False)


def check_game(game: object) -> None:
    if not isinstance(game, DotsAndBoxes | Tomek):
        raise ValueError(f"expected a DotsAndBoxes or Tomek game, not {brief(game)}")


class Attempt:
    """One position being solved. What is proven so far can be read at any time."""

    def __init__(self, prover: Prover, game: Game) -> None:
        self._prover = prover
        self._game = game.copy()
        self.bounds = trivial_bounds(game)
        self._line: list[Move] = []
        self._move_values: dict[Move, int] = {}
        self._started = (time.monotonic(), prover.nodes)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started[0]

    @property
    def nodes(self) -> int:
        return self._prover.nodes - self._started[1]

    def run(self, budget: Budget, all_moves: bool) -> Solution:
        if is_too_large(self._game):
            return self.so_far(TOO_LARGE)
        with suppress(OutOfBudgetError):
            self._prover.narrow(self._game, self.bounds, budget)
            self._follow_best_play(budget)
            if all_moves:
                self._value_moves(budget)
        return self.so_far(OUT_OF_TIME)

    def so_far(self, reason: str) -> Solution:
        game, bounds = self._game, self.bounds
        # A value without a move that achieves it is not yet a solution.
        exact = bounds.exact and (game.is_over or bounds.move is not None)
        return Solution(
            exact=exact,
            value=bounds.lower if exact else None,
            lower=bounds.lower,
            upper=bounds.upper,
            move=None if game.is_over else bounds.move or plausible_move(game),
            line=self._line.copy(),
            move_values=dict(sorted(self._move_values.items())),
            reason=None if exact else reason,
            nodes=self.nodes,
            seconds=self.seconds,
        )

    def _follow_best_play(self, budget: Budget) -> None:
        game, bounds = self._game.copy(), self.bounds
        while bounds.move is not None:
            self._line.append(bounds.move)
            mover = game.player
            game.play(bounds.move)
            value = bounds.lower if game.player == mover else -bounds.lower
            bounds = Bounds(value, value)
            self._prover.narrow(game, bounds, budget)

    def _value_moves(self, budget: Budget) -> None:
        best = self.bounds.lower
        self._move_values = dict.fromkeys(self._line[:1], best)
        for move in self._game.legal_moves():
            if move not in self._move_values:
                self._move_values[move] = self._prover.move_value(self._game, move, best, budget)


class Solver:
    """Keeps its table from one position to the next, of whatever size and rule.

    Calls from several threads take turns.
    """

    def __init__(self, threads: int | None = None, memory_mb: int = DEFAULT_MEMORY_MB) -> None:
        self._prover = Prover(positive(memory_mb, "memory_mb"), thread_count(threads))
        self._lock = threading.Lock()

    def solve(
        self, game: Game, *, time_limit: float | None = 60.0, all_moves: bool = False
    ) -> Solution:
        """As `doublecross.solve`."""
        check_game(game)
        budget = Budget(deadline_after(time_limit))
        wait = -1 if time_limit is None else min(max(budget.seconds, 0), threading.TIMEOUT_MAX)
        if not self._lock.acquire(timeout=wait):
            return Attempt(self._prover, game).so_far(OUT_OF_TIME)
        try:
            return Attempt(self._prover, game).run(budget, all_moves)
        finally:
            self._lock.release()


def solve(
    game: Game,
    *,
    time_limit: float | None = 60.0,
    threads: int | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    all_moves: bool = False,
) -> Solution:
    """Find the value of a position under best play, or else proven bounds on it.

    `time_limit` is in seconds, or None for none. `threads` defaults to every core. Memory is
    taken only as the search needs it. `all_moves` also values every legal move.
    """
    return Solver(threads, memory_mb).solve(game, time_limit=time_limit, all_moves=all_moves)

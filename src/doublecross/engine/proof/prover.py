"""MTD(f): exact values for either game, found by a series of null-window searches.

Each search asks whether the value is at least beta, and returns a bound on it. Ours differs from
the textbook in having no iterative deepening, since every search goes to the end of the game. Beta
skips the values that parity rules out, and the first search asks who wins.
"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, TypeVar

from doublecross.engine.forks import watch_for_forks
from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.games import Game
from doublecross.games.moves import Move

GameT = TypeVar("GameT", bound=Game)

_KEPT_ANSWERS = 4096


@dataclass
class Bounds:
    """What is proven of a position's value for the player to move. A search narrows it in place, so
    nothing is lost when the search is cut short."""

    lower: int
    upper: int
    move: Move | None = None
    """A move that achieves `lower`, once one is proven to."""

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    def winner(self, mover: int) -> int | None:
        """Who wins with best play, or 0 for a tie, if that is proven."""
        if self.lower > 0 or self.upper < 0:
            return mover if self.lower > 0 else 3 - mover
        return 0 if self.exact else None


class NullWindowSearch(NamedTuple):
    """The null-window search of one position, which must not be over."""

    key: Hashable
    """Two searches with equal keys must give the same results."""
    test: Callable[[int, Limit], tuple[int, Move]]
    """Given beta, it fails high, with a lower bound of at least beta and a move that achieves it.
    Or it fails low, with an upper bound below beta."""


def value_for(player: int, mover: int, value: int) -> int:
    """Convert a value for `mover` into one for `player`."""
    return value if player == mover else -value


def mtdf(
    search: Callable[[int], tuple[int, Move]], bounds: Bounds, guess: int, step: int
) -> Iterator[None]:
    """Narrow `bounds` to the exact value, yielding after each null-window search but the last.

    `search` is a `NullWindowSearch.test`, and `step` is the distance between possible values.
    """
    while not bounds.exact:
        beta = min(max(guess, bounds.lower + step), bounds.upper)
        guess, move = search(beta + (beta - bounds.lower) % step)
        if guess >= beta:
            bounds.lower, bounds.move = guess, move
        else:
            bounds.upper = guess
        if not bounds.exact:
            yield


class Prover(ABC, Generic[GameT]):
    """Every search raises `LimitReachedError` at its limit. Threads take turns to search."""

    step: ClassVar[int]
    """The distance between the values that one position can have."""

    def __init__(self, memory_mb: int) -> None:
        self.memory_mb = memory_mb
        self._answers: dict[tuple[Hashable, int], tuple[int, Move]] = {}
        self.lock = threading.Lock()
        watch_for_forks(self)

    def after_fork(self) -> None:
        self.lock = threading.Lock()

    @property
    @abstractmethod
    def nodes(self) -> int: ...

    @abstractmethod
    def trivial_bounds(self, game: GameT) -> Bounds:
        """What the score alone shows."""

    def has_strategies(self, game: GameT) -> bool:
        """Whether `first_bounds` can be tighter than `trivial_bounds`."""
        return False

    def first_bounds(self, game: GameT, limit: Limit) -> Bounds:
        """What is proven without a search."""
        return self.trivial_bounds(game)

    def bounds_to_start_from(self, game: GameT, limit: Limit) -> Bounds:
        """Return `first_bounds`, or trivial ones where the search would find those more cheaply."""
        return self.trivial_bounds(game)

    def sure_margins(self, game: GameT) -> dict[Move, int]:
        """Lower bounds on moves, where strategies give any."""
        return {}

    def share_for_proof(self, game: GameT, limit: Limit) -> float:
        """How much of the time to spend on a proof before settling for an evaluation."""
        return 1

    def is_too_large(self, game: GameT) -> bool:
        return False

    def is_out_of_reach(self, game: GameT, bounds: Bounds) -> bool:
        """Whether the winner is proven, and no search could be expected to find the margin."""
        return False

    @abstractmethod
    def _search_of(self, game: GameT) -> NullWindowSearch: ...

    def _searches_after(self, start: GameT) -> Callable[[GameT], NullWindowSearch]:
        """Return what replaces `_search_of` along the principal variation of a solved position."""
        return self._search_of

    def move_finder(self, start: GameT) -> Callable[[GameT, int, Limit], Move]:
        """Return a function that finds a move, in a later position of this game, that is worth at
        least a given value. The position must be proven to be worth that much."""
        search_of = None if self.is_too_large(start) else self._searches_after(start)

        def find(game: GameT, value: int, limit: Limit) -> Move:
            if self.is_too_large(game):
                raise LimitReachedError
            return self._run((search_of or self._search_of)(game), value, limit)[1]

        return find

    def principal_variation(self, start: GameT, solved: Bounds, limit: Limit) -> Iterator[Move]:
        """Yield the moves of best play to the end of the game, beginning with `solved.move`."""
        game, value, move = start.copy(), solved.lower, solved.move
        if move is None:
            return
        find_move = self.move_finder(start)
        while move is not None:
            yield move
            limit.check()
            mover = game.player
            game.play(move)
            value = value_for(game.player, mover, value)
            known = self.bounds_to_start_from(game, limit)
            move = known.move if known.lower == value else None
            if move is None and not game.is_over:
                move = find_move(game, value, limit)

    def solve_steps(
        self, game: GameT, bounds: Bounds, limit: Limit, guess: int = 1
    ) -> Iterator[None]:
        """Narrow `bounds` to the value and a best move, yielding between null-window searches.

        The default guess first asks who wins, which is what matters most if time runs out.
        """
        if game.is_over or (bounds.exact and bounds.move):
            return
        if self.is_too_large(game):
            raise LimitReachedError
        search = self._search_of(game)
        yield from mtdf(lambda beta: self._run(search, beta, limit), bounds, guess, self.step)
        if bounds.move is None:
            bounds.move = self._run(search, bounds.lower, limit)[1]

    def solve(self, game: GameT, bounds: Bounds, limit: Limit, guess: int = 1) -> None:
        for _ in self.solve_steps(game, bounds, limit, guess):
            pass

    def move_value(self, game: GameT, move: Move, best: int, limit: Limit) -> int:
        """A move's value for its player, in a position whose value is `best`."""
        later = game.after(move)
        bounds = self.bounds_to_start_from(later, limit)
        at_best = value_for(later.player, game.player, best)
        if later.player == game.player:
            bounds.upper = min(bounds.upper, at_best)
        else:
            bounds.lower = max(bounds.lower, at_best)
        bounds.move = move  # Any placeholder saves `solve` the search for a best reply.
        self.solve(later, bounds, limit, at_best)
        return value_for(game.player, later.player, bounds.lower)

    def move_value_steps(
        self, game: GameT, values: dict[Move, int], limit: Limit
    ) -> Iterator[None]:
        """Put every move's value into `values`, yielding before each step. If `values` holds any
        already, a best move must be among them."""
        if not values:
            bounds = self.bounds_to_start_from(game, limit)
            self.solve(game, bounds, limit)
            values.update({bounds.move: bounds.lower} if bounds.move else {})
        for move in game.legal_moves():
            if move not in values:
                yield
                limit.check()
                values[move] = self.move_value(game, move, max(values.values()), limit)

    def achieves(self, game: GameT, move: Move, value: int, limit: Limit) -> bool:
        """Whether a move is worth at least `value` to its player."""
        limit.check()
        later = game.after(move)
        beta = value if later.player == game.player else 1 - value
        if self.is_too_large(later):
            raise LimitReachedError
        bound = later.lead if later.is_over else self._run(self._search_of(later), beta, limit)[0]
        return value_for(game.player, later.player, bound) >= value

    def _run(self, search: NullWindowSearch, beta: int, limit: Limit) -> tuple[int, Move]:
        if answer := self._answers.get((search.key, beta)):
            return answer
        with self._searching(limit):
            answer = self._answers[search.key, beta] = search.test(beta, limit)
            if len(self._answers) > _KEPT_ANSWERS:
                del self._answers[next(iter(self._answers))]
            return answer

    @contextmanager
    def _searching(self, limit: Limit) -> Iterator[None]:
        with limit.holding(self.lock):
            # A short search may end before it first checks the limit.
            if limit.is_stopped():
                raise LimitReachedError
            before = self.nodes
            try:
                yield
            finally:
                limit.nodes_spent += self.nodes - before

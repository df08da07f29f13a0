"""Exact values for either game, built from one question: is the value at least beta?"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, TypeVar

from doublecross.engine.forks import watch_for_forks
from doublecross.engine.limits import Budget, OutOfBudgetError
from doublecross.games import Game
from doublecross.games.moves import Move

GameT = TypeVar("GameT", bound=Game)

_KEPT_ANSWERS = 4096


@dataclass
class Bounds:
    """What is proven of a position's value for the player to move. A search narrows it in place,
    so that it is still there when the search is cut short."""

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


class Question(NamedTuple):
    """About a position that is not over."""

    key: Hashable
    """Equal only where the answers are."""
    test: Callable[[int, Budget], tuple[int, Move]]
    """From beta to a lower bound of at least beta with a move that achieves it, or else an upper
    bound below beta."""


def value_for(player: int, mover: int, value: int) -> int:
    """A value for the player to move, as `player` sees it."""
    return value if player == mover else -value


class Prover(ABC, Generic[GameT]):
    """Every search raises `OutOfBudgetError` when its budget ends. Threads take turns to ask."""

    step: ClassVar[int]
    """The distance between the values that one position can have."""

    def __init__(self, memory_mb: int) -> None:
        self._memory_mb = memory_mb
        self._answers: dict[tuple[Hashable, int], tuple[int, Move]] = {}
        self._lock = threading.Lock()
        watch_for_forks(self)

    def after_fork(self) -> None:
        self._lock = threading.Lock()

    @property
    @abstractmethod
    def nodes(self) -> int: ...

    @abstractmethod
    def trivial_bounds(self, game: GameT) -> Bounds:
        """What the score alone shows."""

    def has_strategies(self, game: GameT) -> bool:
        """Whether `first_bounds` can be better than that."""
        return False

    def first_bounds(self, game: GameT, budget: Budget) -> Bounds:
        """What is proven without a search."""
        return self.trivial_bounds(game)

    def bounds_to_start_from(self, game: GameT, budget: Budget) -> Bounds:
        """`first_bounds`, unless a search would find them sooner."""
        return self.trivial_bounds(game)

    def sure_margins(self, game: GameT) -> dict[Move, int]:
        """Lower bounds on moves, where strategies give any."""
        return {}

    def share_for_proof(self, game: GameT, budget: Budget) -> float:
        """How much of the time to spend on a proof before settling for an opinion."""
        return 1

    def is_too_large(self, game: GameT) -> bool:
        return False

    def is_out_of_reach(self, game: GameT, bounds: Bounds) -> bool:
        """Whether the winner is proven, and no search could be expected to find the margin."""
        return False

    @abstractmethod
    def _question(self, game: GameT) -> Question: ...

    def _questions_after(self, start: GameT) -> Callable[[GameT], Question]:
        """`_question` for the positions of a line, once `start` is solved."""
        return self._question

    def best_play(self, start: GameT, solved: Bounds, budget: Budget) -> Iterator[Move]:
        """The moves to the end of the game, beginning with that of `solved`."""
        game, value, move = start.copy(), solved.lower, solved.move
        question_of = self._questions_after(start) if move else self._question
        while move is not None:
            yield move
            budget.check()
            mover = game.player
            game.play(move)
            value = value_for(game.player, mover, value)
            known = self.bounds_to_start_from(game, budget)
            move = known.move if known.lower == value else None
            if move is None and not game.is_over:
                if self.is_too_large(game):
                    raise OutOfBudgetError
                move = self._ask(question_of(game), value, budget)[1]

    def narrowing(
        self, game: GameT, bounds: Bounds, budget: Budget, guess: int = 1
    ) -> Iterator[None]:
        """Close the bounds on the value and find a best move, pausing at each step but the last.

        The default guess first asks who wins, which is what matters most if time runs out.
        """
        if game.is_over or (bounds.exact and bounds.move):
            return
        if self.is_too_large(game):
            raise OutOfBudgetError
        question = self._question(game)
        while not bounds.exact:
            beta = min(max(guess, bounds.lower + self.step), bounds.upper)
            guess, move = self._ask(question, beta + (beta - bounds.lower) % self.step, budget)
            if guess >= beta:
                bounds.lower, bounds.move = guess, move
            else:
                bounds.upper = guess
            if not bounds.exact:
                yield
        if bounds.move is None:
            bounds.move = self._ask(question, bounds.lower, budget)[1]

    def narrow(self, game: GameT, bounds: Bounds, budget: Budget, guess: int = 1) -> None:
        for _ in self.narrowing(game, bounds, budget, guess):
            pass

    def move_value(self, game: GameT, move: Move, best: int, budget: Budget) -> int:
        """A move's value for its player, in a position whose value is `best`."""
        later = game.after(move)
        bounds = self.bounds_to_start_from(later, budget)
        at_best = value_for(later.player, game.player, best)
        if later.player == game.player:
            bounds.upper = min(bounds.upper, at_best)
        else:
            bounds.lower = max(bounds.lower, at_best)
        bounds.move = move  # No best reply is wanted, so none need be found.
        self.narrow(later, bounds, budget, at_best)
        return value_for(game.player, later.player, bounds.lower)

    def valuing_moves(self, game: GameT, values: dict[Move, int], budget: Budget) -> Iterator[None]:
        """Put every move's value into `values`, pausing before each piece of work. If it holds any
        already, a best move must be among them."""
        if not values:
            bounds = self.bounds_to_start_from(game, budget)
            self.narrow(game, bounds, budget)
            values.update({bounds.move: bounds.lower} if bounds.move else {})
        for move in game.legal_moves():
            if move not in values:
                yield
                budget.check()
                values[move] = self.move_value(game, move, max(values.values()), budget)

    def achieves(self, game: GameT, move: Move, value: int, budget: Budget) -> bool:
        """Whether a move is worth at least `value` to its player."""
        budget.check()
        later = game.after(move)
        beta = value if later.player == game.player else 1 - value
        if self.is_too_large(later):
            raise OutOfBudgetError
        bound = later.lead if later.is_over else self._ask(self._question(later), beta, budget)[0]
        return value_for(game.player, later.player, bound) >= value

    def _ask(self, question: Question, beta: int, budget: Budget) -> tuple[int, Move]:
        if answer := self._answers.get((question.key, beta)):
            return answer
        with self._searching(budget):
            answer = self._answers[question.key, beta] = question.test(beta, budget)
            if len(self._answers) > _KEPT_ANSWERS:
                del self._answers[next(iter(self._answers))]
            return answer

    @contextmanager
    def _searching(self, budget: Budget) -> Iterator[None]:
        with budget.holding(self._lock):
            # A short search may end before it first looks at the budget.
            if budget.is_stopped():
                raise OutOfBudgetError
            before = self.nodes
            try:
                yield
            finally:
                budget.nodes_spent += self.nodes - before

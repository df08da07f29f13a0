"""Exact values for either game, built from one question: is the value at least beta?"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, cast

from doublecross.engine.kernel import MAX_STICKS, KernelSearcher, new_searcher
from doublecross.engine.limits import Budget
from doublecross.engine.proof.plain import PlainSearcher
from doublecross.engine.proof.strings import lead_of, strings_of
from doublecross.engine.proof.tomek import TomekSearcher
from doublecross.games import DotsAndBoxes, Game
from doublecross.games.moves import Move

GameT = TypeVar("GameT", bound=Game)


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


def trivial_bounds(game: Game) -> Bounds:
    if isinstance(game, DotsAndBoxes):
        return Bounds(lead_of(game) - game.open_boxes, lead_of(game) + game.open_boxes)
    if not game.is_over:
        return Bounds(-1, 1)
    value = 0 if not game.winner() else 1 if game.winner() == game.player else -1
    return Bounds(value, value)


def is_too_large(game: Game) -> bool:
    return isinstance(game, DotsAndBoxes) and game.open_sticks > MAX_STICKS


def after(game: GameT, move: Move) -> GameT:
    later = game.copy()
    later.play(move)
    return cast(GameT, later)


Test = Callable[[int, Budget], tuple[int, Move]]


class Prover:
    """Every method raises `OutOfBudgetError` when its budget ends. Not for several threads."""

    def __init__(self, memory_mb: int, threads: int) -> None:
        self._settings = (memory_mb, threads)
        self._tomek = TomekSearcher()
        self._boxes: KernelSearcher | PlainSearcher | None = None

    @property
    def nodes(self) -> int:
        return self._tomek.nodes + (self._boxes.nodes if self._boxes else 0)

    def tester(self, game: Game) -> Test:
        """A function of beta that gives a lower bound of at least beta with a move that achieves
        it, or else an upper bound below beta. The game must not be over."""
        if not isinstance(game, DotsAndBoxes):
            board = game.copy()
            return lambda beta, budget: self._tomek.test(board, beta, budget)
        searcher = self._boxes = self._boxes or new_searcher(*self._settings)
        strings, lead, extra_turn = strings_of(game), lead_of(game), game.extra_turn

        def test(beta: int, budget: Budget) -> tuple[int, Move]:
            bound, index = searcher.test(strings.ends, extra_turn, beta - lead, budget)
            return lead + bound, strings.sticks[index]

        return test

    def narrow(self, game: Game, bounds: Bounds, budget: Budget, guess: int = 1) -> None:
        """Close the bounds on the value and find a best move, starting from a guess.

        The default first asks who wins, which is what matters most if time runs out.
        """
        if game.is_over:
            return
        test = self.tester(game)
        step = 2 if isinstance(game, DotsAndBoxes) else 1
        while not bounds.exact:
            beta = min(max(guess, bounds.lower + step), bounds.upper)
            guess, move = test(beta + (beta - bounds.lower) % step, budget)
            if guess >= beta:
                bounds.lower, bounds.move = guess, move
            else:
                bounds.upper = guess
        if bounds.move is None:
            bounds.move = test(bounds.lower, budget)[1]

    def move_value(self, game: Game, move: Move, best: int, budget: Budget) -> int:
        """A move's value for its player, in a position whose value is `best`."""
        later = after(game, move)
        sign = 1 if later.player == game.player else -1
        bounds = trivial_bounds(later)
        if sign > 0:
            bounds.upper = min(bounds.upper, best)
        else:
            bounds.lower = max(bounds.lower, -best)
        bounds.move = move  # No best reply is wanted, so none need be found.
        self.narrow(later, bounds, budget, sign * best)
        return sign * bounds.lower

    def achieves(self, game: Game, move: Move, value: int, budget: Budget) -> bool:
        """Whether a move is worth at least `value` to its player."""
        later = after(game, move)
        moves_again = later.player == game.player
        beta = value if moves_again else 1 - value
        bound = (
            trivial_bounds(later).lower if later.is_over else self.tester(later)(beta, budget)[0]
        )
        return (bound >= beta) == moves_again

"""The game that training plays, and its two ways to find a move: the tree search and the solver.
Neither depends on time, so the same seed gives the same game."""

import math
import random
from typing import Any, NamedTuple

from doublecross.dataset.quick_game import QuickGame, empty_board
from doublecross.engine import Ends, load_kernel

kernel: Any = load_kernel()
_TREE_BYTES, _TABLE_BYTES = 2**24, 2**24


class ScoredGame(QuickGame):
    """A `QuickGame` that also keeps whose turn it is, and the score."""

    def __init__(self, down: int, across: int, extra_turn: bool, rng: random.Random) -> None:
        super().__init__(down, across, rng)
        self.board, self.extra_turn = empty_board(down, across).ends, extra_turn
        self.drawn: list[int] = []
        self.player = 1
        self.lead = 0
        """Of the player to move, with any handicap."""

    def play(self, stick: int) -> None:
        self.drawn.append(stick)
        self.lead += (taken := self.draw(stick))
        if not (taken and self.extra_turn):
            self.player, self.lead = 3 - self.player, -self.lead

    def open_sticks(self) -> list[int]:
        """In the board's order, so that the kernel names a chain by the same stick as a search."""
        return sorted(self.open)

    def open_ends(self) -> list[Ends]:
        return [self.board[stick] for stick in self.open_sticks()]

    def link_count(self) -> int:
        return len(self.open) - self.sides[1:].count(2)

    def safe_count(self) -> int:
        return sum(min(self.sides[one], self.sides[other]) > 2 for one, other in self.open_ends())

    def open_at_random(self, safe_sticks: int, rng: random.Random, sacrifices: float = 0) -> None:
        """Draws random sticks until at most this many safe ones are left. With the chance
        `sacrifices` a stick offers a box or two, which the other player takes."""
        while self.safe_count() > safe_sticks:
            self.play(self.quiet_stick(sacrifices=rng.random() < sacrifices))
            while (capture := self.capture()) is not None:
                self.play(capture)


class SearchedMove(NamedTuple):
    """For the player to move: the expected result and final margin, and proven bounds on that."""

    stick: int
    visits: int
    result: float
    margin: float
    lower: int
    upper: int


class Player:
    """It keeps its tree, so it serves one game."""

    def __init__(self, network: Any, game: ScoredGame) -> None:
        self._game = game
        self._tree = kernel.Estimator(network, game.board, game.extra_turn, _TREE_BYTES)

    def search(self, visits: int, rng: random.Random) -> list[SearchedMove]:
        """Returns the moves, the best first. Of a corner's two outer sticks, one is left out."""
        game, seed = self._game, rng.getrandbits(63)
        _, moves, _ = self._tree.search(game.drawn, game.lead, seed, math.inf, visits, 1, None)
        distinct: dict[Ends, SearchedMove] = {}
        for stick, tried, value in moves:
            distinct.setdefault(game.board[stick], SearchedMove(stick, tried, *value))
        return list(distinct.values())


class EndgameSolver:
    """The solver, for the rest of one game. All its searches start from the position in which it
    was made, so that they share a transposition table."""

    def __init__(self, game: ScoredGame) -> None:
        self._game, self._start, self._ends = game, len(game.drawn), game.open_ends()
        self._index_of = {stick: index for index, stick in enumerate(game.open_sticks())}
        self._solver = kernel.Solver(_TABLE_BYTES)

    def final_margin(self) -> int:
        """Returns the final margin of the player to move, with best play. MTD(f) finds it."""
        lower, upper, beta = -math.inf, math.inf, 1 - self._game.lead
        while lower < upper:
            bound = self._test(beta)
            lower, upper = (bound, upper) if bound >= beta else (lower, bound)
            beta = bound + (bound >= beta)
        return self._game.lead + bound

    def wins(self, stick: int) -> bool:
        """Whether the player to move wins by drawing this stick, which must take no box."""
        return self._test(self._game.lead, stick) < self._game.lead

    def _test(self, beta: int, *sticks: int) -> int:
        """A null-window search, of the margin over the open boxes once these sticks are drawn."""
        game = self._game
        drawn = [self._index_of[stick] for stick in (*game.drawn[self._start :], *sticks)]
        limits = (math.inf, math.inf, 1, None)
        return int(self._solver.test(self._ends, drawn, game.extra_turn, beta, *limits)[0])

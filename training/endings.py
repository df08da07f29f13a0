"""Proven labels for the later positions of a `classic` game."""

import math

from doublecross import DotsAndBoxes
from doublecross.engine import strings_of
from doublecross.games.moves import Stick
from training.examples import Example, Position
from training.player import kernel

_NO_LIMITS = (math.inf, math.inf, 1, None)


class Ending:
    """Solves the positions that follow one root. They share its transposition table, so all but
    the first cost little."""

    def __init__(self, root: DotsAndBoxes) -> None:
        sticks, self._ends = strings_of(root)
        self._numbers = {stick: number for number, stick in enumerate(sticks)}
        self._solver, self._ply = kernel.Solver(2**25), root.ply

    def margin(self, game: DotsAndBoxes) -> int:
        """The mover's margin over the open boxes, by MTD(f)."""
        lower, upper, guess = -game.open_boxes, game.open_boxes, -game.lead
        while lower < upper:
            beta = max(guess, lower + 1)
            guess = self._bound(game.history[self._ply :], beta)
            lower, upper = (guess, upper) if guess >= beta else (lower, guess)
        return lower

    def example(self, game: DotsAndBoxes, lead: int, moves: list[Stick]) -> Example:
        """The position must have nothing to take, so that every move passes the turn."""
        (sticks, ends), drawn = strings_of(game), game.history[self._ply :]
        margin = lead + self.margin(game)
        wins = [margin > 0 and self._bound([*drawn, move], lead) < lead for move in moves]
        policy = [(sticks.index(move), float(won)) for move, won in zip(moves, wins, strict=True)]
        return Example(Position(ends, True, lead), float(margin > 0), margin, policy)

    def _bound(self, drawn: list[Stick], beta: int) -> int:
        numbers = [self._numbers[stick] for stick in drawn]
        return int(self._solver.test(self._ends, numbers, True, beta, *_NO_LIMITS)[0])

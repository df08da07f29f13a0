"""Moves by rule of thumb, without search."""

from itertools import islice

from doublecross.games import DotsAndBoxes, Game
from doublecross.games.lattice import boxes_beside, sides_of
from doublecross.games.moves import Move, Stick

# A huge board has too many moves to look at them all.
_GLANCE = 400


def plausible_move(game: Game) -> Move:
    """A capture, else a stick that offers nothing, else any move."""
    if not isinstance(game, DotsAndBoxes):
        return next(iter(game.legal_moves()))
    legal = game.legal_moves()

    def appeal(stick: Stick) -> tuple[int, int]:
        boxes = boxes_beside(stick, game.rows, game.cols)
        left = [sum(side in legal for side in sides_of(box)) for box in boxes]
        return (left.count(1), -left.count(2))

    return max(islice(legal, _GLANCE), key=appeal)

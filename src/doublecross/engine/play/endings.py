"""How a numbered level plays an ending of Dots and Boxes that it can see."""

import random
from contextlib import suppress

from doublecross.engine import kernel
from doublecross.engine.chains import Shape
from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.play.casual import casual_sticks
from doublecross.engine.proof.boxes import BoxesProver
from doublecross.games import DotsAndBoxes
from doublecross.games.moves import Move

_NODES = {True: 400_000, False: 5_000}  # By `extra_turn`. A node of `alternate` is slower.
_NODES_IN_PYTHON = 2_000
_MEMORY_MB = 16


def best_in_ending(game: DotsAndBoxes, rng: random.Random, given: Limit) -> Move | None:
    """Return a best move, a casual one if there is one, or None if the ending is too hard.

    The tables and the node limit are its own, so every engine on every machine finds the same move.
    Of the `given` limit, only the time and a stop count.
    """
    nodes = _NODES[game.extra_turn] if kernel.load_kernel() else _NODES_IN_PYTHON
    limit = Limit(given.seconds_left, nodes, is_stopped=given.is_stopped)
    prover = BoxesProver(_MEMORY_MB)
    bounds = prover.trivial_bounds(game)
    natural = casual_sticks(game)
    rng.shuffle(natural)
    with suppress(LimitReachedError):
        prover.solve(game, bounds, limit)
        for stick in natural:
            if prover.achieves(game, stick, bounds.lower, limit):
                return stick
    if bounds.lower >= 0:
        return bounds.move
    # A sacrifice that only loses by less would look like giving boxes away for nothing.
    shape = Shape(game)
    if bounds.upper < 0 and shape.safe_sticks() and not shape.captures():
        return natural[0]
    return bounds.move if bounds.exact else None

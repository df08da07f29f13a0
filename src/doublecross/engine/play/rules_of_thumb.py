"""Moves by rule of thumb, without search."""

import random
from itertools import islice

from doublecross.engine.chains import Shape
from doublecross.engine.proof.prover import after
from doublecross.games import DotsAndBoxes, Game, Tomek
from doublecross.games.lattice import boxes_beside, sides_of
from doublecross.games.moves import Cell, Move, Stick

# A huge board has too many moves to look at them all.
_GLANCE = 400
# How often a beginner plays at random, with something to take and without.
_MISSES_A_GAIN, _MISSES_A_DANGER = 0.15, 0.3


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


def casual_move(game: Game, rng: random.Random) -> Move:
    """The usual human: any box, else a random safe stick, else the shortest chain.

    In Tomek: a win, else a block, else any cell.
    """
    if isinstance(game, Tomek):
        return rng.choice(_winning_cells(game) or _blocks(game) or list(game.legal_moves()))
    shape = Shape(game)
    if sticks := shape.captures() or shape.safe_sticks():
        return rng.choice(sticks)
    chains = shape.chains()
    shortest = min(len(chain.boxes) for chain in chains)
    return rng.choice([s for chain in chains if len(chain.boxes) == shortest for s in chain.sticks])


def beginner_move(game: Game, rng: random.Random) -> Move:
    """Usually sees a box or a win, but often not what a move gives away."""
    gains = _winning_cells(game) if isinstance(game, Tomek) else Shape(game).captures()
    moves: list[Move] = list(game.legal_moves())
    careless = rng.random() < (_MISSES_A_GAIN if gains else _MISSES_A_DANGER)
    return rng.choice(moves) if careless else casual_move(game, rng)


def _winning_cells(game: Tomek) -> list[Cell]:
    return [cell for cell in game.legal_moves() if after(game, cell).winner()]


def _blocks(game: Tomek) -> list[Cell]:
    """The moves after which the opponent cannot win at once."""
    return [cell for cell in game.legal_moves() if not _winning_cells(after(game, cell))]

"""The casual policy: the moves that people play without looking ahead.

The level `casual` picks one at random, and a puzzle is a position in which one goes wrong.
`dataset/quick_game.py` has a faster copy, which a test holds to this one.
"""

from collections.abc import Sequence

from doublecross.engine.chains import Shape
from doublecross.games import DotsAndBoxes, Game, Tomek
from doublecross.games.moves import Cell, Move, Stick


def casual_moves(game: Game) -> Sequence[Move]:
    if isinstance(game, DotsAndBoxes):
        return casual_sticks(game)
    assert isinstance(game, Tomek)
    # Win if possible. Otherwise block the opponent's win, and failing that, play anywhere.
    cells = list(game.legal_moves())
    return winning_cells(game) or [c for c in cells if not winning_cells(game.after(c))] or cells


def casual_sticks(game: DotsAndBoxes) -> list[Stick]:
    """Take a box if possible. Otherwise draw a safe stick, or else open a shortest chain."""
    shape = Shape(game)
    if sticks := shape.captures() or shape.safe_sticks():
        return sticks
    chains = shape.chains()
    shortest = min(len(chain.boxes) for chain in chains)
    return [stick for chain in chains if len(chain.boxes) == shortest for stick in chain.sticks]


def winning_cells(game: Tomek) -> list[Cell]:
    return [cell for cell in game.legal_moves() if game.after(cell).winner()]

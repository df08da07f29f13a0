"""The moves that people play without thinking. A puzzle is a place where they go wrong."""

from collections.abc import Callable, Sequence
from typing import Any

from doublecross.engine.chains import Shape
from doublecross.games import DotsAndBoxes, Game, Kind, Tomek
from doublecross.games.moves import Cell, Move, Stick


def natural_sticks(game: DotsAndBoxes) -> list[Stick]:
    """Any box, else any safe stick, else any stick of a shortest chain."""
    shape = Shape(game)
    if sticks := shape.captures() or shape.safe_sticks():
        return sticks
    chains = shape.chains()
    shortest = min(len(chain.boxes) for chain in chains)
    return [stick for chain in chains if len(chain.boxes) == shortest for stick in chain.sticks]


def _natural_cells(game: Tomek) -> list[Cell]:
    """A win, else a block, else any cell."""

    def wins(position: Tomek) -> list[Cell]:
        return [cell for cell in position.legal_moves() if position.after(cell).winner()]

    cells = list(game.legal_moves())
    return wins(game) or [cell for cell in cells if not wins(game.after(cell))] or cells


_NATURAL: dict[Kind, Callable[[Any], Sequence[Move]]] = {
    Kind.boxes: natural_sticks,
    Kind.tomek: _natural_cells,
}


def natural_moves(game: Game) -> Sequence[Move]:
    return _NATURAL[game.kind](game)

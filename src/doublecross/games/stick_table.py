"""A look-up table of a small board's sticks: the fast path for checking a whole game.

The fast path never raises. A game that it does not accept is played again through `DotsAndBoxes`,
which either accepts it or says what is wrong.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from doublecross.games.lattice import Lattice, all_sticks, boxes_beside

MAX_TABULATED_DOTS = 32


class StickTable:
    """For one size of board, each stick's place and the boxes on either side of it."""

    def __init__(self, rows: int, cols: int) -> None:
        lattice = Lattice(rows, cols)
        size = (2 * rows - 1) * lattice.width
        self.boxes = [(0, 0)] * size
        """By a stick's place, the places of the two boxes beside it; 0 is the outside."""
        self.open_sides = [lattice.stick_count + 1] + [4] * size
        """By a box's place, on the empty board. The outside never closes."""
        # _places[r1][c1][r2][c2] is (r1, c1, r2, c2, the stick's place), or missing.
        self._places: list[Any] = [[[None] * rows for _ in range(cols)] for _ in range(rows)]
        for stick in all_sticks(rows, cols):
            place = lattice.check(*stick)
            first, second, *_ = [*map(lattice.place_of_box, boxes_beside(stick, rows, cols)), 0]
            self.boxes[place] = (first, second)
            for r1, c1, r2, c2 in (stick, stick[2:] + stick[:2]):
                ends = self._places[r1][c1][r2] = self._places[r1][c1][r2] or [None] * cols
                ends[c2] = (r1, c1, r2, c2, place)

    def places_of(self, moves: Iterable[Any]) -> list[int] | None:
        """Return the moves' places, or None unless they are a legal game in plain integers."""
        if not set(map(type, moves)) <= {list, tuple}:
            return None
        table = self._places
        places = []
        try:
            for r1, c1, r2, c2 in moves:
                y1, x1, y2, x2, place = table[r1][c1][r2][c2]
                # True and negative numbers also index a list. Small ints are shared objects, so
                # `is` is the quickest way to send those to the slow path instead.
                if not (r1 is y1 and c1 is x1 and r2 is y2 and c2 is x2):
                    return None
                places.append(place)
        except (IndexError, TypeError, ValueError):
            return None
        return places if len(set(places)) == len(places) else None


@lru_cache(maxsize=16)
def stick_table(rows: int, cols: int) -> StickTable | None:
    """Return the table for a size of board, or None if the board is too large for one."""
    return StickTable(rows, cols) if max(rows, cols) <= MAX_TABULATED_DOTS else None

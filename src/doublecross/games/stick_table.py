"""Every stick of a small board, looked up: the quick way to check a whole game.

It only ever accepts. Whatever it declines goes to the live game, which words the refusal.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from doublecross.games.lattice import Lattice, all_sticks, boxes_beside

MAX_TABULATED_DOTS = 32


class StickTable:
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
        """None unless all are lists or tuples of `int`, and legal from the empty board."""
        if not set(map(type, moves)) <= {list, tuple}:
            return None
        table = self._places
        places = []
        try:
            for r1, c1, r2, c2 in moves:
                y1, x1, y2, x2, place = table[r1][c1][r2][c2]
                # True and negative numbers also index a list. Small ints are shared objects, so
                # `is` is the quickest way to send those to the live game instead.
                if not (r1 is y1 and c1 is x1 and r2 is y2 and c2 is x2):
                    return None
                places.append(place)
        except (IndexError, TypeError, ValueError):
            return None
        return places if len(set(places)) == len(places) else None


@lru_cache(maxsize=16)
def stick_table(rows: int, cols: int) -> StickTable | None:
    return StickTable(rows, cols) if max(rows, cols) <= MAX_TABULATED_DOTS else None

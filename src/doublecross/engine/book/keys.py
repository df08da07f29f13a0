"""The book's canonical key: one number for all the positions of a board that play the same.

Bit n says whether the board's nth stick, in sorted order, is drawn, with the board turned so that
its longer side lies across. Mirror images share the least of their keys, and the two rim sticks of
a corner box count as interchangeable.
"""

from collections.abc import Collection
from functools import cache
from itertools import product

from doublecross.games.lattice import all_sticks, boxes_beside, mirrored, sides_of
from doublecross.games.moves import Stick


class Keys:
    """For games on `rows` x `cols` dots."""

    def __init__(self, rows: int, cols: int) -> None:
        short, long = sorted((rows, cols))
        self.sticks = list(all_sticks(short, long))
        bits = {stick: 1 << index for index, stick in enumerate(self.sticks)}
        either = (False, True)
        self._views = [
            {stick: bits[mirrored(stick, rows, cols, *way)] for stick in all_sticks(rows, cols)}
            for way in product(either, either, either if rows == cols else [rows > cols])
        ]
        self._corners = [
            sum(bits[side] for side in sides_of(box) if len(boxes_beside(side, short, long)) == 1)
            for box in product((0, short - 2), (0, long - 2))
        ]

    def key_of(self, drawn: Collection[Stick]) -> int:
        return min(self._key_in(view, drawn) for view in self._views)

    def drawn_in(self, key: int) -> list[Stick]:
        return [stick for index, stick in enumerate(self.sticks) if key >> index & 1]

    def stick_for(self, index: int, drawn: Collection[Stick]) -> Stick:
        """Translate a stick's number in the canonical key back to an open stick of this game."""
        view = min(self._views, key=lambda view: self._key_in(view, drawn))
        alike = next((pair for pair in self._corners if pair >> index & 1), 1 << index)
        return next(stick for stick, bit in view.items() if bit & alike and stick not in drawn)

    def _key_in(self, view: dict[Stick, int], drawn: Collection[Stick]) -> int:
        key = sum(map(view.__getitem__, drawn))
        for pair in self._corners:
            if key & pair == pair & (pair - 1):
                key ^= pair
        return key


keys_for = cache(Keys)

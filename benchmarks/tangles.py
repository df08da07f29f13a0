"""Positions that are rich in loops, stalks and twin links.

Random play seldom leaves these, yet they are where two graphs are most easily taken for one.
A tangle is grown as a set of open sticks, out of rings of boxes and the paths that join them.
"""

import random
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product

from doublecross import DotsAndBoxes
from doublecross.games.lattice import all_sticks, boxes_beside, sides_of
from doublecross.games.moves import Cell, Stick

# The boxes across and down of a ring's outline. The smallest leaves most sticks for the rest.
_RINGS = [(2, 2)] * 6 + [(2, 3), (3, 2)] * 2 + [(3, 3), (2, 4)]


@cache
def _board(rows: int, cols: int) -> dict[Stick, list[Cell]]:
    return {stick: boxes_beside(stick, rows, cols) for stick in all_sticks(rows, cols)}


class _Tangle:
    def __init__(self, rng: random.Random, rows: int, cols: int, most_sticks: int) -> None:
        self.open: set[Stick] = set()
        self._rng, self._most, self._beside = rng, most_sticks, _board(rows, cols)
        self._boxes = list(product(range(rows - 1), range(cols - 1)))
        self._degree: Counter[Cell] = Counter()

    def _add(self, sticks: list[Stick]) -> None:
        new = set(sticks) - self.open
        if len(self.open) + len(new) <= self._most:
            self.open |= new
            self._degree.update(box for stick in sorted(new) for box in self._beside[stick])

    def add_ring(self) -> None:
        """Alone it is a loop, and across another ring it makes twin links."""
        (top, left), (down, across) = self._rng.choice(self._boxes), self._rng.choice(_RINGS)
        bottom, right = top + down - 1, left + across - 1
        if (bottom, right) not in self._boxes:
            return
        ring = [(top, c) for c in range(left, right)] + [(r, right) for r in range(top, bottom)]
        ring += [(bottom, c) for c in range(right, left, -1)]
        ring += [(r, left) for r in range(bottom, top - 1, -1)]
        self._add([(set(sides_of(a)) & set(sides_of(b))).pop() for a, b in pairwise(ring)])

    def add_path(self, may_end_in_tip: bool) -> None:
        """From a box of the tangle it is a stalk or a twin link, and from the rim a loose chain."""
        rng, path = self._rng, []
        box = rng.choice(list(self._degree) if self._degree and rng.random() < 0.6 else self._boxes)
        if not self._degree.get(box):
            path = [side for side in sides_of(box) if len(self._beside[side]) == 1][:1]
            if not path and not may_end_in_tip:
                return
        for _ in range(rng.randint(1, 6)):
            sides = [side for side in sides_of(box) if side not in self.open and side not in path]
            if not sides:
                return
            path.append(rng.choice(sides))
            beyond = [other for other in self._beside[path[-1]] if other != box]
            if not beyond or self._degree.get(box := beyond[0]):
                return self._add(path)
        if may_end_in_tip:
            self._add(path)

    def owners(self) -> dict[Cell, int]:
        return {box: 0 for box in self._boxes if not self._degree.get(box)}


def tangle(rng: random.Random, most_sticks: int, extra_turn: bool) -> DotsAndBoxes:
    rows, cols = rng.randint(3, 5), rng.randint(4, 6)
    grown = _Tangle(rng, rows, cols, most_sticks)
    rings, has_tips = rng.choice([1, 1, 2, 2, 3]), rng.random() < 0.3
    for _ in range(rings + 1):
        grown.add_ring()
    for _ in range(3 * most_sticks):
        if len(grown.open) < most_sticks:
            grown.add_path(has_tips and rng.random() < 0.3)
    drawn = [stick for stick in _board(rows, cols) if stick not in grown.open]
    return DotsAndBoxes.from_position(rows, cols, extra_turn, sticks=drawn, owners=grown.owners())


def tangles(rng: random.Random) -> Iterator[DotsAndBoxes]:
    """Each stick doubles the oracle's work, so the largest are the fewest. Most are under
    `alternate`, whose search looks every position up by its key."""
    sizes = range(10, 21)
    weights = [min(1, 3 ** (13 - size)) for size in sizes]
    while True:
        game = tangle(rng, rng.choices(sizes, weights)[0], rng.random() < 0.3)
        if not game.is_over:
            yield game

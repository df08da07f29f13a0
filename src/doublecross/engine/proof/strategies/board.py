"""A position as the strategies see it. Its cost grows with the moves made, not the board's size."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from doublecross.engine.limits import Limit
from doublecross.games import DotsAndBoxes
from doublecross.games.boxes import lattice_of
from doublecross.games.lattice import boxes_beside, sides_of
from doublecross.games.moves import Cell, Stick

T = TypeVar("T")

# The largest playable board has fewer sticks than this, so its bounds never depend on the clock.
_FEW_STICKS = 2048


class Board:
    def __init__(self, game: DotsAndBoxes, limit: Limit) -> None:
        self.down, self.across = game.rows - 1, game.cols - 1
        self.open_sticks, self.open_boxes = game.open_sticks, game.open_boxes
        self._limit = limit
        self.is_listed = game.open_sticks <= _FEW_STICKS
        """Whether `beside` has every open stick and `sides` every open box. If not, `sides` has
        the boxes with a drawn side, and `beside` an open stick of every kind that matters."""
        self.sides: dict[Cell, list[int]] = {}
        """How many open sides a box has towards other boxes, and how many on the rim."""
        self.beside: dict[Stick, list[Cell]] = {}
        self.neighbours: dict[Cell, list[Cell]] = {}
        """If `is_listed`, the boxes that each box shares an open side with."""

        lattice = lattice_of(game)
        if self.is_listed:
            for stick in filter(lattice.is_open, self.paced(lattice.maybe_open())):
                boxes = self.beside[stick] = boxes_beside(stick, game.rows, game.cols)
                for box in boxes:
                    self.sides.setdefault(box, [0, 0])[len(boxes) == 1] += 1
                    self.neighbours.setdefault(box, [])
                if len(boxes) == 2:
                    self.neighbours[boxes[0]].append(boxes[1])
                    self.neighbours[boxes[1]].append(boxes[0])
            return
        drawn = set(self.paced(map(lattice.stick, lattice.drawn)))
        for stick in self.paced(drawn):
            boxes = boxes_beside(stick, game.rows, game.cols)
            for box in boxes:
                self.sides.setdefault(box, self.untouched_sides(box))[len(boxes) == 1] -= 1
        # Every second box along the rim is of one colour, so this many reach past all drawn sticks.
        near_rim = islice(self._rim_boxes(), 2 * len(drawn) + 4)
        for box in self.paced(chain(self.sides, near_rim)):
            for stick in sides_of(box):
                if stick not in drawn:
                    self.beside[stick] = boxes_beside(stick, game.rows, game.cols)

    def untouched_sides(self, box: Cell) -> list[int]:
        r, c = box
        on_rim = (r == 0) + (r == self.down - 1) + (c == 0) + (c == self.across - 1)
        return [4 - on_rim, on_rim]

    def captures(self) -> list[Stick]:
        """The sticks that close a box. This needs `is_listed`."""
        tips = {box for box, sides in self.sides.items() if sum(sides) == 1}
        return [s for s, boxes in self.beside.items() if not tips.isdisjoint(boxes)] if tips else []

    def paced(self, items: Iterable[T]) -> Iterator[T]:
        """Yield the items, and check the limit after each full batch of them."""
        rest = iter(items)
        while batch := list(islice(rest, _FEW_STICKS)):
            yield from batch
            if len(batch) == _FEW_STICKS:
                self._limit.check()

    def _rim_boxes(self) -> Iterator[Cell]:
        for r in (0, self.down - 1):
            yield from ((r, c) for c in range(self.across))
        for c in (0, self.across - 1):
            yield from ((r, c) for r in range(self.down))

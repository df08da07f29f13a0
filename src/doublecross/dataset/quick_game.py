"""Play by rule of thumb, quick enough to make positions by the million."""

import random
from functools import lru_cache

from doublecross.engine import OUTSIDE, Strings, strings_of
from doublecross.games import DotsAndBoxes


@lru_cache(maxsize=32)
def empty_board(down: int, across: int) -> Strings:
    """The size is in boxes."""
    return strings_of(DotsAndBoxes(down + 1, across + 1))


@lru_cache(maxsize=32)
def _sticks_by_box(down: int, across: int) -> list[list[int]]:
    around: list[list[int]] = [[] for _ in range(down * across + 1)]
    for stick, pair in enumerate(empty_board(down, across).ends):
        for box in pair:
            around[box].append(stick)
    return around


class QuickGame:
    """Which sticks are open, under either rule. Sticks and boxes go by their numbers in
    `empty_board`. The sticks are shuffled once, so the first that suits is a random one."""

    def __init__(self, down: int, across: int, rng: random.Random) -> None:
        self._ends, self._around = empty_board(down, across).ends, _sticks_by_box(down, across)
        count = len(self._ends)
        self.open: dict[int, None] = dict.fromkeys(rng.sample(range(count), count))
        self.sides: list[int] = [4] * (down * across + 1)
        """How many of each box's are open. The outside never runs short."""
        self.sides[OUTSIDE] = 2 * count

    def draw(self, stick: int) -> int:
        """Returns the number of boxes that it closes."""
        del self.open[stick]
        sides, (one, other) = self.sides, self._ends[stick]
        sides[one] -= 1
        sides[other] -= 1
        return [sides[one], sides[other]].count(0)

    def any_stick(self) -> int:
        return next(iter(self.open))

    def casual_stick(self) -> int:
        """As the level `casual`: any box, else a safe stick, else the shortest chain."""
        capture = self.capture()
        return self.quiet_stick() if capture is None else capture

    def capture(self) -> int | None:
        sides, ends = self.sides, self._ends
        if 1 not in sides:
            return None
        return next(s for s in self.open if sides[ends[s][0]] == 1 or sides[ends[s][1]] == 1)

    def quiet_stick(self, sacrifices: bool = False) -> int:
        """With nothing to take: a safe stick, or one that `sacrifices` one or two boxes. Where
        there is none, the one that gives the fewest away."""
        sides, ends = self.sides, self._ends
        for stick in self.open:
            one, other = ends[stick]
            is_safe = sides[one] != 2 and sides[other] != 2
            if (not is_safe and len(self._offer(stick)) < 3) if sacrifices else is_safe:
                return stick
        offers: dict[int, int] = {}
        measured: set[int] = set()
        for stick in self.open:
            if measured.isdisjoint(ends[stick]):  # A chain's first stick stands for the others.
                measured |= (chain := self._offer(stick))
                offers[stick] = len(chain)
        return min(offers, key=offers.__getitem__)

    def _offer(self, stick: int) -> set[int]:
        """The boxes that a stick gives away."""
        chain = set()
        for box in self._ends[stick]:
            entry = stick
            while self.sides[box] == 2 and box not in chain:
                chain.add(box)
                for side in self._around[box]:
                    if side != entry and side in self.open:
                        entry, box = side, sum(self._ends[side]) - box
                        break
        return chain

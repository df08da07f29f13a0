"""Seeded `classic` positions to learn from, as the kernel takes them."""

import random
from functools import cache
from typing import NamedTuple

from doublecross import DotsAndBoxes
from doublecross.engine.proof.strings import OUTSIDE, Ends, strings_of

# Boxes down and across, and how often each board is drawn.
BOARDS = {
    (5, 5): 40, (6, 6): 22, (7, 7): 6, (8, 8): 8, (5, 6): 5, (4, 4): 5,
    (4, 5): 4, (3, 5): 2, (3, 3): 1, (4, 7): 3, (3, 8): 2, (2, 7): 1, (1, 9): 1,
}  # fmt: skip
_SACRIFICE_RATES = (0, 0, 0.04, 0.1, 0.25)


class Position(NamedTuple):
    ends: list[Ends]
    extra_turn: bool
    lead: int


@cache
def empty_board(rows: int, cols: int) -> list[Ends]:
    return strings_of(DotsAndBoxes(rows + 1, cols + 1)).ends


class _RoughGame:
    """Random safe sticks with now and then a small sacrifice, which is always taken."""

    def __init__(self, board: tuple[int, int], rng: random.Random) -> None:
        self._all, self._rng = empty_board(*board), rng
        self._open = rng.sample(range(len(self._all)), len(self._all))
        self._sides = [4] * (board[0] * board[1] + 1)
        self._sides[OUTSIDE] = 2 * len(self._all)
        self._sacrifice_rate = rng.choice(_SACRIFICE_RATES)
        self._lead = 0

    @property
    def links(self) -> int:
        """A chain counts as one. It is this that a proof's size depends on."""
        return len(self._open) - self._sides.count(2)

    def position(self, handicap: int) -> Position:
        """It cannot end in a tie, since the search asks about no other."""
        ends, lead = [self._all[stick] for stick in sorted(self._open)], self._lead + handicap
        if (lead + sum(sides > 0 for sides in self._sides[1:])) % 2 == 0:
            lead += self._rng.choice((-1, 1))
        return Position(ends, True, lead)

    def play_on(self) -> None:
        """As far as the next position with nothing to take."""
        self._draw(self._quiet_stick())
        while self._take():
            pass

    def _quiet_stick(self) -> int:
        sides, sacrifices = self._sides, self._rng.random() < self._sacrifice_rate
        for stick in self._open:
            one, other = self._all[stick]
            if (sides[one] == 2 or sides[other] == 2) == sacrifices and self._offer(stick) < 3:
                return stick
        return min(self._open, key=self._offer)

    def _offer(self, stick: int) -> int:
        """How many boxes a stick gives away."""
        boxes, chain = [box for box in self._all[stick] if self._sides[box] == 2], set()
        while boxes:
            chain.add(box := boxes.pop())
            for ends in map(self._all.__getitem__, self._open):
                if box in ends and self._sides[far := sum(ends) - box] == 2 and far not in chain:
                    boxes.append(far)
        return len(chain)

    def _take(self) -> bool:
        if 1 not in self._sides:
            return False
        box = self._sides.index(1)
        self._draw(next(stick for stick in self._open if box in self._all[stick]))
        return True

    def _draw(self, stick: int) -> None:
        self._open.remove(stick)
        for box in self._all[stick]:
            self._sides[box] -= 1
        gain = sum(self._sides[box] == 0 for box in self._all[stick])
        self._lead = (self._lead + gain) * (1 if gain else -1)


def random_position(rng: random.Random, links: int) -> Position:
    """The first position of a rough game that has at most this many links."""
    while True:
        (board,) = rng.choices(list(BOARDS), list(BOARDS.values()))
        game = _RoughGame(board, rng)
        if game.links < links:
            continue
        while game.links > links:
            game.play_on()
        position = game.position(handicap=rng.randint(-4, 4) if rng.random() < 0.3 else 0)
        if position.ends:
            return position

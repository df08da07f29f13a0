"""Seeded `classic` positions to learn from, as the kernel takes them."""

import random
from typing import NamedTuple

from doublecross.dataset.quick_game import QuickGame, empty_board
from doublecross.engine import Ends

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


class _RoughGame(QuickGame):
    """Random safe sticks with now and then a small sacrifice, which is always taken."""

    def __init__(self, board: tuple[int, int], rng: random.Random) -> None:
        super().__init__(*board, rng)
        self._all, self._rng = empty_board(*board).ends, rng
        self._sacrifice_rate = rng.choice(_SACRIFICE_RATES)
        self._lead = 0

    @property
    def links(self) -> int:
        """A chain counts as one. It is this that a proof's size depends on."""
        return len(self.open) - self.sides.count(2)

    def position(self, handicap: int) -> Position:
        """It cannot end in a tie, since the search asks about no other."""
        ends, lead = [self._all[stick] for stick in sorted(self.open)], self._lead + handicap
        if (lead + sum(sides > 0 for sides in self.sides[1:])) % 2 == 0:
            lead += self._rng.choice((-1, 1))
        return Position(ends, True, lead)

    def play_on(self) -> None:
        """As far as the next position with nothing to take."""
        self.draw(self.quiet_stick(self._rng.random() < self._sacrifice_rate))
        self._lead = -self._lead
        while (stick := self.capture()) is not None:
            self._lead += self.draw(stick)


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

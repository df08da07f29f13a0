"""The kernel's tree search as a player of one game, limited by visits so that games repeat."""

import math
import random
from typing import Any, NamedTuple

from doublecross import DotsAndBoxes, Engine
from doublecross.engine import Shape, load_kernel, strings_of
from doublecross.games.moves import Stick

kernel: Any = load_kernel()
_MEMORY = 32 * 2**20
_ENGINE = Engine(threads=1, memory_mb=64)


class Value(NamedTuple):
    """For the player to move: the expected result and final margin, and proven bounds on that."""

    result: float
    margin: float
    lower: int
    upper: int


class SearchedMove(NamedTuple):
    stick: Stick
    visits: int
    value: Value


class Player:
    def __init__(self, network: Any, game: DotsAndBoxes) -> None:
        self._sticks, ends = strings_of(DotsAndBoxes(game.rows, game.cols))
        self._numbers = {stick: number for number, stick in enumerate(self._sticks)}
        self._tree = kernel.Estimator(network, ends, game.extra_turn, _MEMORY)

    def search(
        self, game: DotsAndBoxes, lead: int, visits: int, rng: random.Random
    ) -> list[SearchedMove]:
        """Returns the moves, the best first. `lead` is the mover's, with any handicap."""
        drawn = [self._numbers[stick] for stick in game.sticks()]
        _, moves, _ = self._tree.search(drawn, lead, rng.getrandbits(63), math.inf, visits, 1, None)
        return [SearchedMove(self._sticks[n], tried, Value(*value)) for n, tried, value in moves]


def exact_margin(game: DotsAndBoxes) -> int:
    """The mover's margin over the open boxes, in a position that is small enough to solve."""
    return (
        int(next(s.lower for s in _ENGINE.solutions(game, time_limit=None) if s.exact)) - game.lead
    )


def random_opening(
    game: DotsAndBoxes, safe_sticks: int, rng: random.Random, sacrifices: float = 0
) -> None:
    """Draws random sticks until at most this many safe ones are left. With the chance `sacrifices`
    a stick offers a box or two, which the other player takes."""
    while len(safe := (shape := Shape(game)).safe_sticks()) > safe_sticks or shape.captures():
        is_sacrifice = rng.random() < sacrifices
        offers = (
            [s for c in shape.chains() if not c.is_long for s in c.sticks] if is_sacrifice else []
        )
        game.play(rng.choice(shape.captures() or offers or safe))

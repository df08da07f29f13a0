"""Games of the `alternate` network against itself, labelled from the end backwards."""

import math
import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from doublecross.dataset.quick_game import empty_board
from doublecross.engine import OUTSIDE, Ends
from training.examples import Example, Position
from training.player import kernel

BOARDS = {(8, 8): 40, (7, 7): 10, (6, 6): 15, (5, 5): 15, (4, 4): 8, (4, 7): 5, (2, 9): 3,
          (6, 9): 3, (10, 10): 1}  # fmt: skip
_LIKELIEST, _AT_RANDOM = 5, 2  # The moves that are looked at.
_CARELESSNESS = (0.02, 0.05, 0.1, 0.3)
_MOST_STICKS_TO_PROVE, _MOST_NODES = 44, 2000
# The lambda of TD(lambda). A higher one carries values further back, and a lower one is smoother.
_LAMBDA = 0.8
_KEPT = 0.6  # A game's positions are much alike.


class _Turn(NamedTuple):
    ends: list[Ends]
    margins: dict[int, float]
    """By stick: the boxes that it takes, less the network's margin for what is left."""
    played: int


def _gain(ends: list[Ends], stick: int) -> int:
    return sum(box != OUTSIDE and sum(box in pair for pair in ends) == 1 for box in ends[stick])


def _margin(network: Any, ends: list[Ends], stick: int) -> float:
    rest = ends[:stick] + ends[stick + 1 :]
    return float(_gain(ends, stick) - (network.evaluate(rest, False, 0)[0] if rest else 0))


def _margins(network: Any, ends: list[Ends], rng: random.Random) -> dict[int, float]:
    rated = [
        stick for stick, _ in sorted(network.evaluate(ends, False, 0)[1], key=lambda pair: pair[1])
    ]
    others = rated[_LIKELIEST:]
    chosen = rated[:_LIKELIEST] + rng.sample(others, min(_AT_RANDOM, len(others)))
    return {stick: _margin(network, ends, stick) for stick in chosen}


def _play(network: Any, rng: random.Random) -> Iterator[_Turn]:
    (board,) = rng.choices(list(BOARDS), list(BOARDS.values()))
    ends, carelessness = empty_board(*board).ends, rng.choice(_CARELESSNESS)
    skipped = set(rng.sample(range(len(ends)), int(len(ends) * max(0, rng.uniform(-0.25, 0.45)))))
    ends = [pair for stick, pair in enumerate(ends) if stick not in skipped]
    while ends:
        margins = _margins(network, ends, rng)
        played = max(margins, key=margins.__getitem__)
        if rng.random() < carelessness:
            played = rng.randrange(len(ends))
            margins[played] = _margin(network, ends, played)
        yield _Turn(ends, margins, played)
        ends = ends[:played] + ends[played + 1 :]


def _cheap_margin(solver: Any, ends: list[Ends]) -> int | None:
    """The proven margin over the open boxes, or None if proving it takes more than a few nodes."""
    limits = (math.inf, solver.nodes + _MOST_NODES, 1, None)
    margins = solver.move_values(ends, False, [], None, *limits)
    return None if None in margins else int(max(margins))


def game_examples(network: Any, rng: random.Random) -> Iterator[Example]:
    """A margin is the solver's for as far back as its proofs are cheap. Before that it is the best
    move's, corrected by how far the game belied the played move's (a lambda-return)."""
    later, failures, solver = 0.0, 0, kernel.Solver(2**22)
    for ends, margins, played in reversed(list(_play(network, rng))):
        best = max(margins.values())
        margin = best + _LAMBDA * (_gain(ends, played) - later - margins[played])
        if failures < 2 and len(ends) <= _MOST_STICKS_TO_PROVE:
            value = _cheap_margin(solver, ends)
            failures += value is None
            margin = margin if value is None else value
        later = margin
        if rng.random() < _KEPT * min(1, len(ends) / 30):
            losses = [(stick, best - each) for stick, each in margins.items()]
            yield Example(Position(ends, False, 0), 0.5, margin, losses)

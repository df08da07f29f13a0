"""Node counts on fixed positions, on one thread: a change that only moves code leaves them alone.

A change to the search itself puts its new counts here, and says so in its commit.
"""

import random

import pytest

from doublecross import DotsAndBoxes, solve


def quiet_position(rows, cols, extra_turn, open_sticks, seed):
    """Reached by sticks that give no box its third side, for as long as there are any."""
    game, rng = DotsAndBoxes(rows + 1, cols + 1, extra_turn), random.Random(seed)
    sides = dict.fromkeys(((r, c) for r in range(rows) for c in range(cols)), 0)

    def boxes_beside(stick):
        r, c, r2, _ = stick
        return [box for box in ((r, c), (r - 1, c) if r == r2 else (r, c - 1)) if box in sides]

    while game.open_sticks > open_sticks:
        sticks = list(game.legal_moves())
        safe = [stick for stick in sticks if all(sides[box] < 2 for box in boxes_beside(stick))]
        choices = safe or sticks
        stick = choices[int(rng.random() * len(choices))]  # Only `random` is the same everywhere.
        game.play(stick)
        for box in boxes_beside(stick):
            sides[box] += 1
    return game


# Boxes down and across, whether the rule is classic, open sticks, the seed; then the nodes.
SIGNATURE = {
    (3, 3, True, 24, 0): 26_791,
    (1, 9, True, 28, 0): 7_971,
    (4, 4, True, 30, 1): 58_722,
    (5, 5, True, 38, 2): 9_527,
    (6, 6, True, 48, 3): 5_798,
    (9, 9, True, 92, 4): 1_475,
    (3, 3, False, 24, 0): 10_225,
    (4, 4, False, 24, 5): 404,
    (5, 5, False, 28, 6): 28,
    (8, 8, False, 28, 7): 1_460,
}


@pytest.mark.parametrize(("position", "nodes"), SIGNATURE.items(), ids=str)
def test_the_search_visits_the_same_nodes(position, nodes):
    solution = solve(quiet_position(*position), threads=1, memory_mb=64, time_limit=None)
    assert solution.nodes == nodes

"""Scores an agent by how often its move is exactly optimal. Needs the `rl` extra."""

import numpy as np
from numpy.typing import NDArray

from doublecross import Solver
from doublecross.integrations.pettingzoo import boxes_env

rng = np.random.default_rng(0)


def agent(observation: dict[str, NDArray[np.int8]]) -> int:
    """Put yours here. This one plays at random."""
    return int(rng.choice(np.flatnonzero(observation["action_mask"])))


env, solver = boxes_env(rows=4, cols=4, extra_turn=True), Solver()
optimal = total = 0
for _ in range(10):
    env.reset()
    game, moves = env.unwrapped.game, env.unwrapped.moves
    while not game.is_over:
        action = agent(env.last()[0])
        solution = solver.solve(game, all_moves=True, time_limit=None)
        optimal += solution.move_values[moves[action]] == solution.value
        total += 1
        env.step(action)
print(f"{optimal} of {total} moves were optimal ({optimal / total:.0%}) on 3x3 boxes, classic")

"""Checked moves a second: the batched environment against OpenSpiel and our single environment.

All replay the same random games of classic 5x5 boxes, and must agree on every result. Times are
CPU seconds on one core, the best of three rounds.
"""

import argparse
import time

import numpy as np
import pyspiel

from doublecross.integrations.batch import BoxesBatch
from doublecross.integrations.pettingzoo import boxes_env

BOARD = (6, 6, True)
ACTIONS = 60
ROUNDS = 3
SINGLE_GAMES = 50


def by_openspiel(games):
    rules = pyspiel.load_game("dots_and_boxes(num_rows=5,num_cols=5)")
    listed = games.tolist()

    def replay():
        results = []
        for actions in listed:
            state = rules.new_initial_state()
            apply_action = state.apply_action
            for action in actions:
                apply_action(action)
            results.append(state.returns()[0])
        return results

    return replay


def by_batch(games, observes):
    plies = np.ascontiguousarray(games.T)

    def replay():
        batch = BoxesBatch(len(games), *BOARD)
        for actions in plies:
            if observes:
                batch.observe()
            rewards, _ = batch.step(actions)
        return rewards[:, 0].tolist()

    return replay


def by_single_environment(games):
    env, listed = boxes_env(*BOARD), games.tolist()

    def replay():
        results = []
        for actions in listed:
            env.reset()
            for action in actions:
                env.last()
                env.step(action)
            results.append(env.rewards["player_1"])
        return results

    return replay


def rate(name, replay, expected):
    times = []
    for _ in range(ROUNDS):
        start = time.process_time()
        results = replay()
        times.append(time.process_time() - start)
        if results != expected[: len(results)]:
            raise SystemExit(f"{name}: the results differ from OpenSpiel's")
    moves_a_second = ACTIONS * len(results) / min(times)
    print(f"{name:<50}{moves_a_second:>14,.0f} moves a second")
    return moves_a_second


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=4096, help="games in the batch")
    count = parser.parse_args().count
    games = np.random.default_rng(1).permuted(np.tile(np.arange(ACTIONS), (count, 1)), axis=1)
    expected = by_openspiel(games)()
    theirs = rate("OpenSpiel's apply_action", by_openspiel(games), expected)
    bare = rate("BoxesBatch", by_batch(games, observes=False), expected)
    single = rate(
        "boxes_env, with observations and masks",
        by_single_environment(games[:SINGLE_GAMES]),
        expected,
    )
    full = rate("BoxesBatch, with observations and masks", by_batch(games, observes=True), expected)
    print(f"The batch makes {bare / theirs:.1f} times OpenSpiel's moves (the target is 4),")
    print(f"and with observations {full / single:,.0f} times the single environment's (100).")

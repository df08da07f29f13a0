"""Our bot against OpenSpiel's C++ MCTS bot, each on one thread and with the same time a move."""

import argparse
import time
from statistics import mean

import pyspiel

from doublecross.integrations.openspiel import Bot

EXPLORATION, SIMULATIONS, MEMORY_MB = 2.0, 10**9, 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boxes", type=int, default=5)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.05)
    arguments = parser.parse_args()
    size, seconds = arguments.boxes, arguments.seconds
    game = pyspiel.load_game("dots_and_boxes", {"num_rows": size, "num_cols": size})

    scores = []
    times: tuple[list[float], list[float]] = ([], [])
    for seed in range(arguments.games):
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        bots = (
            Bot(time_limit=seconds, threads=1, seed=seed),
            pyspiel.MCTSBot(
                game,
                rollouts,
                EXPLORATION,
                SIMULATIONS,
                MEMORY_MB,
                True,
                seed,
                False,
                max_wall_clock_time=seconds,
            ),
        )
        state, our_seat = game.new_initial_state(), seed % 2
        while not state.is_terminal():
            side, start = state.current_player() ^ our_seat, time.perf_counter()
            state.apply_action(bots[side].step(state))
            times[side].append(time.perf_counter() - start)
        scores.append((state.returns()[our_seat] + 1) / 2)
    print(
        f"{size}x{size} boxes, {len(scores)} games: {mean(scores):.0%} "
        f"(moving first {mean(scores[::2]):.0%}, second {mean(scores[1::2]):.0%}); "
        f"a move took {mean(times[0]):.3f} s for us and {mean(times[1]):.3f} s for MCTS"
    )


if __name__ == "__main__":
    main()

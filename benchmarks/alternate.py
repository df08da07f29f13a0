"""The `alternate` rule: the search beside the first release's, and the favoured expert's games."""

import argparse
import random
import sys
from statistics import geometric_mean

from positions import random_position
from releases import FIRST_RELEASE, Release

from doublecross import DotsAndBoxes, Engine, solve

SECONDS_A_MOVE, SECONDS_TO_PROVE = 0.01, 0.05


def speed(arguments: argparse.Namespace) -> None:
    """Go back through a random game until the first release needs a second."""
    first, rng, ratios = Release(arguments.first), random.Random(arguments.seed), []
    for boxes in range(4, 9):
        for careful in [True, False] * arguments.count:
            game, theirs = random_position(rng, boxes + 1, boxes + 1, False, 24, careful), 0.0
            while theirs < 1:
                game = game.at(game.ply - (1 if theirs > 0.3 else 2))
                value, theirs = first.solve(game, time_limit=20, threads=1)
            if value is None:
                continue
            ours = solve(game, time_limit=None, threads=1)
            if ours.value != value:
                sys.exit(f"{game.code()} is worth {value}, not {ours.value}")
            ratios.append(theirs / ours.seconds)
            print(
                f"{boxes}x{boxes}, {game.open_sticks} open, careful={careful}: {theirs:.2f} s, "
                f"ours {ours.seconds:.3f} s, {ratios[-1]:.0f}x",
                flush=True,
            )
    print(
        f"geometric mean of {len(ratios)}: {geometric_mean(ratios):.0f}x, least {min(ratios):.1f}x"
    )


def games(arguments: argparse.Namespace) -> None:
    rng = random.Random(arguments.seed)
    for rows, cols in ((8, 8), (7, 7), (7, 8), (20, 20)):
        for opponent in ("random", "casual", "expert"):
            start = DotsAndBoxes(rows + 1, cols + 1)
            margins = [favoured_margin(start.copy(), opponent, rng) for _ in range(arguments.count)]
            print(f"{rows}x{cols} against {opponent}: margins {margins}", flush=True)


def favoured_margin(game: DotsAndBoxes, opponent: str, rng: random.Random) -> int:
    favoured, ours, theirs = solve(game, time_limit=0).winner, Engine(1), Engine(1)
    while not game.is_over:
        if game.player == favoured:
            if solve(game, time_limit=SECONDS_TO_PROVE, threads=1).winner != favoured:
                sys.exit(f"the win is not proven in {game.code()}")
            game.play(ours.best_move(game, time_limit=SECONDS_A_MOVE))
        elif opponent == "random":
            game.play(rng.choice(list(game.legal_moves())))
        else:
            game.play(theirs.best_move(game, time_limit=SECONDS_A_MOVE, level=opponent))
    if game.winner() != favoured:
        sys.exit(f"the favoured expert did not win {game.history}")
    return abs(game.lead)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    benchmarks = {function.__name__: function for function in (speed, games)}
    parser.add_argument("benchmark", nargs="+", choices=benchmarks)
    parser.add_argument("--first", default=FIRST_RELEASE, help="the first release's python")
    parser.add_argument("--count", type=int, default=1, help="of each kind")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for name in arguments.benchmark:
        benchmarks[name](arguments)


if __name__ == "__main__":
    main()

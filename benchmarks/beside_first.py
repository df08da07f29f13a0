"""The classic solver beside the first release's, turn about in one run.

python benchmarks/beside_first.py speed empty agreement

See releases.py for how to install the first release.
"""

import argparse
import random
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

from positions import DATA, random_position, stored_positions
from releases import FIRST_RELEASE, Release

from doublecross import DotsAndBoxes, solve

# Boxes a side, and open sticks: beyond the oracle's reach, yet quickly solved.
MIDDLE_GAMES = ((4, 27), (5, 35), (6, 47), (7, 60), (8, 74))


def ratio(first: Release, game: DotsAndBoxes, value: int, threads: int, runs: int) -> float:
    """Of whole calls of `solve`, with new tables and the line of best play."""
    theirs, ours = [], []
    for _ in range(runs):
        their_value, seconds = first.solve(game, time_limit=None, threads=threads)
        solution = solve(game, time_limit=None, threads=threads)
        if not value == their_value == solution.value:
            sys.exit(f"{game.code()} is worth {value}, not {their_value} and {solution.value}")
        theirs.append(seconds)
        ours.append(solution.seconds)
    print(
        f"{game.rows - 1}x{game.cols - 1}, {game.open_sticks} open, threads={threads}: theirs "
        f"{min(theirs):.2f} s, ours {min(ours):.2f} s, {min(theirs) / min(ours):.2f} times as fast",
        flush=True,
    )
    return min(theirs) / min(ours)


def speed(first: Release, arguments: argparse.Namespace) -> None:
    for threads in arguments.threads:
        sizes = defaultdict(list)
        for game, value in stored_positions(arguments.positions):
            size = f"{game.rows - 1}x{game.cols - 1}"
            sizes[size].append(ratio(first, game, value, threads, arguments.runs))
        whole = geometric_mean(each for ratios in sizes.values() for each in ratios)
        parts = ", ".join(f"{size} {geometric_mean(each):.2f}" for size, each in sizes.items())
        print(f"geometric mean, threads={threads}: {whole:.2f} times as fast ({parts})")


def empty(first: Release, arguments: argparse.Namespace) -> None:
    for threads in arguments.threads:
        ratio(first, DotsAndBoxes(5, 5, True), 0, threads, arguments.runs)
        ratio(first, DotsAndBoxes(4, 6, True), -1, threads, arguments.runs)


def agreement(first: Release, arguments: argparse.Namespace) -> None:
    rng = random.Random(arguments.seed)
    for _ in range(arguments.count):
        boxes, open_sticks = rng.choice(MIDDLE_GAMES)
        game = random_position(rng, boxes + 1, boxes + 1, True, open_sticks - rng.randrange(6))
        value, _ = first.solve(game, time_limit=None, threads=1)
        if solve(game, time_limit=None, threads=2, memory_mb=4).value != value:
            sys.exit(f"disagreement on {game.code()}")
    print(f"the values of {arguments.count} middle games agree")


def main() -> None:
    benchmarks = {f.__name__: f for f in (speed, empty, agreement)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", nargs="+", choices=benchmarks)
    parser.add_argument("--first", default=FIRST_RELEASE, help="the first release's Python")
    parser.add_argument("--positions", type=Path, default=DATA / "speed.jsonl")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--runs", type=int, default=2, help="each side gets its best")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    first = Release(arguments.first)
    for name in arguments.benchmark:
        benchmarks[name](first, arguments)


if __name__ == "__main__":
    main()

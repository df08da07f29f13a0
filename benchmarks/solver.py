"""The solver beside other programs, in one run. Every value is checked on the way.

Run `make yardsticks` first, to build the baseline and the oracle.
"""

import argparse
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import geometric_mean, median

from positions import DATA, random_position, shuffled_position, stored_positions, yardstick_line
from releases import OTHER_RELEASE, Release
from tangles import tangles

from doublecross import DotsAndBoxes, Engine, Solver, solve
from doublecross.engine import Limit, move_values, strategy_bounds
from doublecross.games.moves import Move

BUILD = Path(__file__).parent.parent / "build"
BASELINE_MEGABYTES = (1024, 256, 64)
ORACLE_BATCH = 1000


def ours(game: DotsAndBoxes, value: int | None, threads: int) -> float:
    """Seconds for a whole `solve`: a new table, the value and the line of best play."""
    start = time.perf_counter()
    solution = solve(game, time_limit=None, threads=threads)
    took = time.perf_counter() - start
    if value not in (None, solution.value):
        sys.exit(f"wrong value {solution.value} for {game!r}, which is worth {value}")
    return took


def yardstick(
    command: list[str], game: DotsAndBoxes, timeout: float | None = None
) -> tuple[int, float]:
    start = time.perf_counter()
    line = yardstick_line(game)
    output = subprocess.check_output(command, input=line, text=True, timeout=timeout)
    return int(output.split()[0]) + game.lead, time.perf_counter() - start


def race(baseline: str, game: DotsAndBoxes, value: int) -> list[float]:
    theirs = yardstick([baseline, str(BASELINE_MEGABYTES[0])], game)[1]
    for size in BASELINE_MEGABYTES[1:]:
        # A run that is already slower than the best need not finish.
        with suppress(subprocess.TimeoutExpired):
            theirs = min(theirs, yardstick([baseline, str(size)], game, timeout=theirs)[1])
    # Each side gets its best of three runs.
    one, two = (min(ours(game, value, threads) for _ in BASELINE_MEGABYTES) for threads in (1, 2))
    print(f"{game!r:80} {theirs:7.2f} s, ours {one:6.2f} s and {two:6.2f} s", flush=True)
    return [theirs / one, theirs / two]


def speed(arguments: argparse.Namespace) -> None:
    ratios = [race(arguments.baseline, *entry) for entry in stored_positions(arguments.positions)]
    one, two = map(geometric_mean, zip(*ratios, strict=True))
    print(f"geometric mean: {one:.1f}x on one thread, {two:.1f}x on two")


def empty(arguments: argparse.Namespace) -> None:
    one, two = race(arguments.baseline, DotsAndBoxes(5, 5, True), 0)
    print(f"empty 4x4: {one:.1f}x on one thread, {two:.1f}x on two")


def release(arguments: argparse.Namespace) -> None:
    """Speed beside another release. The two take turns, and each gets its best of three runs."""
    other = Release(arguments.other)
    groups = {
        arguments.positions.name: stored_positions(arguments.positions),
        "empty 4x4": [(DotsAndBoxes(5, 5, True), 0)],
        "empty 3x5": [(DotsAndBoxes(4, 6, True), -1)],
    }

    def ratio(game: DotsAndBoxes, value: int, threads: int) -> float:
        runs = [
            (other.solve(game, time_limit=None, threads=threads)[1], ours(game, value, threads))
            for _ in range(3)
        ]
        theirs, own = map(min, zip(*runs, strict=True))
        return theirs / own

    for name, entries in groups.items():
        one, two = (
            geometric_mean(ratio(*entry, threads) for entry in entries) for threads in (1, 2)
        )
        print(f"{name}: {one:.2f}x on one thread, {two:.2f}x on two", flush=True)


def alternate(arguments: argparse.Namespace) -> None:
    game = DotsAndBoxes(4, 5, False)
    value, theirs = yardstick([arguments.oracle], game)
    took = ours(game, value, 2)
    print(f"empty 3x4, alternate: oracle {theirs:.1f} s, ours {took:.2f} s, {theirs / took:.0f}x")


def oracle_values(oracle: str, games: list[DotsAndBoxes]) -> Iterator[dict[Move, int]]:
    lines = "".join(map(yardstick_line, games))
    output = subprocess.check_output([oracle], input=lines, text=True)
    for game, line in zip(games, output.splitlines(), strict=True):
        numbers = list(map(int, line.split()))[1:]
        yield {
            tuple(numbers[at : at + 4]): numbers[at + 4] + game.lead
            for at in range(0, len(numbers), 5)
        }


def late_positions(rng: random.Random) -> Iterator[DotsAndBoxes]:
    """Several of each game. Each stick doubles the oracle's work, so the largest are the fewest."""
    while True:
        size = (rng.randint(2, 8), rng.randint(3, 8))
        game = random_position(rng, *size, rng.random() < 0.7, 8, rng.random() < 0.7)
        for open_sticks in range(9, 23):
            ply = game.ply + game.open_sticks - open_sticks
            if 0 <= ply <= game.ply and rng.random() < min(0.5, 2 ** (17 - open_sticks)):
                yield game.at(ply)


def agreement(arguments: argparse.Namespace) -> None:
    positions = islice(late_positions(random.Random(arguments.seed)), arguments.count)
    solvers = [Solver(1), Solver(1, memory_mb=1), Solver(2, memory_mb=1)]
    while games := list(islice(positions, ORACLE_BATCH)):
        for game, values in zip(games, oracle_values(arguments.oracle, games), strict=True):
            if any(solver.solve(game, all_moves=True).move_values != values for solver in solvers):
                sys.exit(f"disagreement on {yardstick_line(game)}")
    print(f"every move of {arguments.count} positions agrees with the oracle")


def tangled(arguments: argparse.Namespace) -> None:
    """One engine is never cleared, so two graphs with one key meet even if they are far apart."""
    positions = islice(tangles(random.Random(arguments.seed)), arguments.count)
    engine, done = Engine(1), 0
    while games := list(islice(positions, ORACLE_BATCH)):
        for game, values in zip(games, oracle_values(arguments.oracle, games), strict=True):
            done += 1
            if move_values(engine, game) != values:
                sys.exit(f"disagreement on position {done:,}: {game.code()}")
        print(f"{done:,} agree", end="\r", file=sys.stderr)
    print(f"every move of {done:,} tangled positions agrees with the oracle")


def bounds(arguments: argparse.Namespace) -> None:
    """The strategies' bounds and moves under `alternate`, and the value that the search finds."""
    rng, solver, tight = random.Random(arguments.seed), Engine(1), 0
    for done in range(0, arguments.count, ORACLE_BATCH):
        games = [
            shuffled_position(rng, rng.randint(2, 8), rng.randint(3, 8), rng.randint(2, 15))
            for _ in range(min(ORACLE_BATCH, arguments.count - done))
        ]
        for game, values in zip(games, oracle_values(arguments.oracle, games), strict=True):
            sure, value = strategy_bounds(game, Limit()), max(values.values())
            margins = sure.margins or dict.fromkeys(values, sure.lower)
            if not (
                sure.lower <= value <= sure.upper
                and all(margin <= values[stick] for stick, margin in margins.items())
                and next(s for s in solver.solutions(game) if s.exact).value == value
            ):
                sys.exit(f"disagreement on {yardstick_line(game)}")
            tight += value == (sure.lower if game.open_sticks % 2 else sure.upper)
    print(f"the bounds hold in {arguments.count} positions; the last player's is exact in {tight}")


def openspiel(_: argparse.Namespace) -> None:
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    start = time.perf_counter()
    alpha_beta_search(pyspiel.load_game("dots_and_boxes", {"num_rows": 2, "num_cols": 2}))
    theirs = time.perf_counter() - start
    took = median(ours(DotsAndBoxes(3, 3, True), 2, 1) for _ in range(9))
    print(f"empty 2x2: OpenSpiel {theirs:.2f} s, ours {took * 1000:.2f} ms")


def reach(_: argparse.Namespace) -> None:
    """Go back through carefully played random games, two moves at a time, until time runs out."""

    def most_open_sticks(boxes: int, extra_turn: bool, seed: int, seconds: float) -> int:
        game = random_position(random.Random(seed), boxes + 1, boxes + 1, extra_turn, 20)
        while solve(game, time_limit=seconds).exact:
            game = game.at(game.ply - 2)
        return game.open_sticks - 2

    for boxes, extra_turn in ((5, True), (8, True), (5, False), (8, False)):
        by_seed = {seed: most_open_sticks(boxes, extra_turn, seed, 1) for seed in range(5)}
        typical = sorted(by_seed, key=by_seed.__getitem__)[2]
        minute = most_open_sticks(boxes, extra_turn, typical, 60)
        print(
            f"{boxes}x{boxes} boxes, extra_turn={extra_turn}: "
            f"in a second {sorted(by_seed.values())}; the median game in a minute {minute}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    every = (speed, empty, release, alternate, agreement, tangled, bounds, openspiel, reach)
    benchmarks = {f.__name__: f for f in every}
    parser.add_argument("benchmark", nargs="+", choices=benchmarks)
    parser.add_argument("--baseline", default=str(BUILD / "baseline"))
    parser.add_argument("--oracle", default=str(BUILD / "oracle"))
    parser.add_argument("--other", default=OTHER_RELEASE, help="the Python of another release")
    parser.add_argument("--positions", type=Path, default=DATA / "speed.jsonl")
    parser.add_argument("--count", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for name in arguments.benchmark:
        benchmarks[name](arguments)


if __name__ == "__main__":
    main()

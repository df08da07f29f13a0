"""Labels seeded positions, a shard at a time. Shards that exist are skipped, so a run resumes, and
several runs can share a range.

python -m training.label FOLDER RULE proven FIRST LAST
python -m training.label FOLDER RULE searched FIRST LAST --weights FILE --links LEAST MOST
"""

import argparse
import math
import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from doublecross.engine.estimate.network import read_network
from doublecross.engine.kernel import load_kernel
from doublecross.engine.limits import OutOfBudgetError
from doublecross.engine.proof.strings import OUTSIDE, Ends
from training.examples import Example, write_shard
from training.positions import Position, random_position

SHARD = 2000
# How often a position has each number of links. A proof takes about 1.7 times as long for each.
PROVEN_LINKS = {
    True: dict.fromkeys(range(2, 12), 1.0) | dict.fromkeys(range(12, 17), 3.0)
    | {17: 6, 18: 8, 19: 10, 20: 11, 21: 11, 22: 9, 23: 7, 24: 5, 25: 3, 26: 1.5, 27: 0.7},
    False: dict.fromkeys(range(2, 17), 1.0),
}  # fmt: skip
# A position whose labels take more nodes than this is left out.
MOST_NODES = {True: 10_000_000, False: 500}
_MEMORY = 64 * 2**20

kernel: Any = load_kernel()


def value_of(test: Callable[[list[Ends], int], int], ends: list[Ends], guess: int) -> int:
    upper = len({box for pair in ends for box in pair} - {OUTSIDE})
    lower = -upper
    while lower < upper:
        beta = min(max(guess, lower + 1), upper)
        guess = test(ends, beta)
        lower, upper = (guess, upper) if guess >= beta else (lower, guess)
    return lower


def proven(solver: Any, position: Position) -> Example:
    ends, extra_turn, lead = position
    last_node = solver.nodes + MOST_NODES[extra_turn]

    def test(sticks: list[Ends], beta: int) -> int:
        answer = solver.test(sticks, extra_turn, beta, math.inf, last_node, 1, None)
        if answer is None:
            raise OutOfBudgetError
        return int(answer[0])

    margin = lead + value_of(test, ends, 1 - lead)

    def achieves(stick: int, wanted: int) -> bool:
        rest = ends[:stick] + ends[stick + 1 :]
        left = {OUTSIDE}.union(*rest)
        beta = lead + sum(box not in left for box in ends[stick]) - wanted + 1
        if margin < wanted or not rest:
            return margin >= wanted
        return test(rest, beta) < beta

    sticks = [move[0] for move in kernel.features(*position)[3]]
    results = [(stick, (achieves(stick, 1) + achieves(stick, 0)) / 2) for stick in sticks]
    return Example(position, ((margin > 0) + (margin >= 0)) / 2, margin, results)


def searched(network: Any, visits: int, position: Position) -> Example:
    estimator = kernel.Estimator(network, position.ends, position.extra_turn, _MEMORY)
    root, moves = estimator.search([], position.lead, 0, math.inf, visits, 1, None)
    results = [(stick, belief[0]) for stick, tried, belief in moves if tried]
    return Example(position, root[0], root[1], results)


def examples(arguments: argparse.Namespace, shard: int) -> Iterator[Example]:
    extra_turn = arguments.rule == "classic"
    rng = random.Random(f"{arguments.rule} {arguments.method} {shard}")
    label: Callable[[Position], Example]
    if arguments.method == "proven":
        links, label = PROVEN_LINKS[extra_turn], partial(proven, kernel.Solver(_MEMORY))
    else:
        least, most = arguments.links
        links = {count: count**-2.0 for count in range(least, most + 1)}
        label = partial(searched, read_network(arguments.weights.read_bytes()), arguments.visits)
    for _ in range(SHARD):
        (count,) = rng.choices(list(links), list(links.values()))
        with suppress(OutOfBudgetError):
            yield label(random_position(rng, extra_turn, count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("rule", choices=["classic", "alternate"])
    parser.add_argument("method", choices=["proven", "searched"])
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--links", type=int, nargs=2)
    parser.add_argument("--visits", type=int, default=60)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for shard in range(arguments.first, arguments.last + 1):
        path = arguments.folder / f"{arguments.rule}-{arguments.method}-{shard}.gz"
        if not path.exists():
            write_shard(path, examples(arguments, shard))


if __name__ == "__main__":
    main()

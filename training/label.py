"""Labels seeded positions, a shard at a time. Shards that exist are skipped, so a run resumes, and
several runs can share a range.

python -m training.label FOLDER proven FIRST LAST
python -m training.label FOLDER searched FIRST LAST --weights FILE --links LEAST MOST
python -m training.label FOLDER played FIRST LAST --weights FILE [--trust SHARE]

The first two label `classic` positions, and the last `alternate` ones.
"""

import argparse
import math
import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

from doublecross.engine import OUTSIDE, Ends, LimitReachedError, load_kernel, read_network
from training.examples import Example, write_shard
from training.positions import Position, random_position
from training.self_play import game_examples

SHARD = 2000
# How often a position has each number of links. A proof takes about 1.7 times as long for each.
PROVEN_LINKS = (
    dict.fromkeys(range(2, 12), 1.0) | dict.fromkeys(range(12, 17), 3.0)
    | {17: 6, 18: 8, 19: 10, 20: 11, 21: 11, 22: 9, 23: 7, 24: 5, 25: 3, 26: 1.5, 27: 0.7}
)  # fmt: skip
# A proof that takes more nodes than this is given up.
MOST_NODES = {True: 10_000_000, False: 300}
_MEMORY = 64 * 2**20

Test = Callable[[list[Ends], int], int]

kernel: Any = load_kernel()


def value_of(test: Test, ends: list[Ends], guess: int) -> int:
    upper = len({box for pair in ends for box in pair} - {OUTSIDE})
    lower = -upper
    while lower < upper:
        beta = min(max(guess, lower + 1), upper)
        guess = test(ends, beta)
        lower, upper = (guess, upper) if guess >= beta else (lower, guess)
    return lower


def tests_of_one_position(solver: Any, extra_turn: bool) -> Test:
    last_node = solver.nodes + MOST_NODES[extra_turn]

    def test(sticks: list[Ends], beta: int) -> int:
        answer = solver.test(sticks, extra_turn, beta, math.inf, last_node, 1, None)
        if answer is None:
            raise LimitReachedError
        return int(answer[0])

    return test


def cheap_value(solver: Any, ends: list[Ends]) -> int | None:
    with suppress(LimitReachedError):
        return value_of(tests_of_one_position(solver, extra_turn=False), ends, 0)
    return None


def proven(solver: Any, position: Position) -> Example:
    ends, extra_turn, lead = position
    test = tests_of_one_position(solver, extra_turn)
    margin = lead + value_of(test, ends, 1 - lead)

    def wins(stick: int) -> bool:
        return margin > 0 and test(ends[:stick] + ends[stick + 1 :], lead) < lead

    sticks = [move[0] for move in kernel.features(*position)[3]]
    return Example(position, margin > 0, margin, [(stick, wins(stick)) for stick in sticks])


def searched(network: Any, visits: int, position: Position) -> Example:
    estimator = kernel.Estimator(network, position.ends, position.extra_turn, _MEMORY)
    root, moves = estimator.search([], position.lead, 0, math.inf, visits, 1, None)
    results = [(stick, belief[0]) for stick, tried, belief in moves if tried]
    return Example(position, root[0], root[1], results)


def examples(arguments: argparse.Namespace, shard: int) -> Iterator[Example]:
    rng, solver = random.Random(f"classic {arguments.method} {shard}"), kernel.Solver(_MEMORY)
    network = arguments.weights and read_network(arguments.weights.read_bytes())
    if arguments.method == "played":
        prove = partial(cheap_value, solver)
        games = (game_examples(network, prove, arguments.trust, rng) for _ in count())
        yield from islice(chain.from_iterable(games), SHARD)
        return
    label: Callable[[Position], Example]
    if arguments.method == "proven":
        links, label = PROVEN_LINKS, partial(proven, solver)
    else:
        least, most = arguments.links
        links = {number: number**-2.0 for number in range(least, most + 1)}
        label = partial(searched, network, arguments.visits)
    for _ in range(SHARD):
        (number,) = rng.choices(list(links), list(links.values()))
        with suppress(LimitReachedError):
            yield label(random_position(rng, number))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("method", choices=["proven", "searched", "played"])
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--links", type=int, nargs=2)
    parser.add_argument("--visits", type=int, default=60)
    parser.add_argument("--trust", type=float, default=0.98)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for shard in range(arguments.first, arguments.last + 1):
        path = arguments.folder / f"{arguments.method}-{shard}.gz"
        if not path.exists():
            write_shard(path, examples(arguments, shard))


if __name__ == "__main__":
    main()

"""The referee's speed and memory. OpenSpiel is shown where it is installed."""

import random
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from importlib.util import find_spec

from doublecross import DotsAndBoxes, find_winner
from doublecross.records.formats.openspiel import action_of

HUGE = 10**9


def plain_find_winner(moves: list[list[int]], n: int = 9) -> int:
    """What most people would write. Unlike ours, it checks nothing."""
    horizontal = [[False] * (n - 1) for _ in range(n)]
    vertical = [[False] * n for _ in range(n - 1)]
    scores = [0, 0]

    def closed(r: int, c: int) -> bool:
        return (
            0 <= r < n - 1
            and 0 <= c < n - 1
            and horizontal[r][c]
            and horizontal[r + 1][c]
            and vertical[r][c]
            and vertical[r][c + 1]
        )

    for turn, (r1, c1, r2, c2) in enumerate(moves):
        (r1, c1), (r2, c2) = sorted([(r1, c1), (r2, c2)])
        if r1 == r2:
            horizontal[r1][c1] = True
            scores[turn % 2] += closed(r1 - 1, c1) + closed(r1, c1)
        else:
            vertical[r1][c1] = True
            scores[turn % 2] += closed(r1, c1 - 1) + closed(r1, c1)
    return 0 if scores[0] == scores[1] else 1 if scores[0] > scores[1] else 2


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def full_games() -> None:
    rng = random.Random(1)
    sticks = list(DotsAndBoxes().legal_moves())
    orders = [rng.sample(sticks, len(sticks)) for _ in range(1000)]
    games = [[list(stick) for stick in order] for order in orders]
    if list(map(find_winner, games)) != list(map(plain_find_winner, games)):
        sys.exit("the two referees disagree")
    contenders: dict[str, Callable[[], object]] = {
        "plain version": lambda: list(map(plain_find_winner, games)),
        "find_winner": lambda: list(map(find_winner, games)),
    }
    if find_spec("pyspiel"):
        import pyspiel

        rules = pyspiel.load_game("dots_and_boxes", {"num_rows": 8, "num_cols": 8})
        actions = [[action_of(stick, 9, 9) for stick in order] for order in orders]
        contenders["OpenSpiel apply_action"] = lambda: [
            list(map(rules.new_initial_state().apply_action, game)) for game in actions
        ]
    rounds = [[seconds(work) for work in contenders.values()] for _ in range(7)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    for name, took in zip(contenders, best, strict=True):
        print(f"{name:24}{took / len(games) * 1e6:7.1f} us a game  {best[0] / took:5.2f}x")


def scattered_boxes(count: int) -> Iterator[tuple[int, int, int, int]]:
    rng = random.Random(2)
    for _ in range(count // 4):
        r, c = rng.randrange(HUGE - 1), rng.randrange(HUGE - 1)
        yield from ((r, c, r, c + 1), (r, c, r + 1, c))
        yield from ((r + 1, c, r + 1, c + 1), (r, c + 1, r + 1, c + 1))


def huge_board(count: int) -> None:
    moves = list(scattered_boxes(count))
    took = min(seconds(lambda: find_winner(moves, HUGE)) for _ in range(3))
    tracemalloc.start()
    find_winner(moves, HUGE)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"{count:>9,} moves: {took / count * 1e6:.2f} us and {peak / count:.0f} bytes a move")


if __name__ == "__main__":
    full_games()
    huge_board(10**5)
    huge_board(10**6)

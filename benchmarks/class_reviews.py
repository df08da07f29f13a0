"""A class at one address asks a server with its default limits for 30 reviews at once.

Each pupil has a connection of their own, and asks what the page asks when a review is opened. The
class does so three times: for one game that they all share, for a game each, and for those again.
"""

import json
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import httpx

from doublecross import DotsAndBoxes, Record, best_move
from doublecross.records.formats.record import to_json

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from servers import PATIENCE, Server

PUPILS = 30


class Outcome(NamedTuple):
    statuses: list[int]
    seconds: float
    summary: dict[str, Any]


def played_game(seed: int) -> dict[str, Any]:
    game = DotsAndBoxes(6, 6, extra_turn=True)
    while not game.is_over:
        game.play(best_move(game, level=1, seed=100 * seed + game.ply))
    return to_json(Record(game))


def open_review(http: httpx.Client, record: dict[str, Any]) -> Outcome:
    def ask(route: str) -> httpx.Response:
        return http.post(f"/api/analysis/{route}", json={"record": record})

    start, replay = time.perf_counter(), ask("replay")
    with ThreadPoolExecutor(2) as tab:
        review, position = tab.map(ask, ["review", "position"])
    statuses = [answer.status_code for answer in (replay, review, position)]
    return Outcome(statuses, time.perf_counter() - start, json.loads(review.text.splitlines()[-1]))


def measure(name: str, pupils: list[httpx.Client], records: list[dict[str, Any]]) -> bool:
    with ThreadPoolExecutor(PUPILS) as threads:
        outcomes = list(threads.map(open_review, pupils, records))
    statuses = Counter(status for outcome in outcomes for status in outcome.statuses)
    reviewed = [outcome for outcome in outcomes if outcome.summary["type"] == "summary"]
    seconds = [outcome.seconds for outcome in reviewed]
    solved = [sum(side["solved"] for side in each.summary["accuracy"]) for each in reviewed]
    print(
        f"{name}: {len(reviewed)} of {PUPILS} reviewed, statuses {dict(statuses)}; "
        f"waited {median(seconds):.1f} s (median), {max(seconds):.1f} s (longest); "
        f"of 60 moves, {median(solved):.0f} solved (median), {min(solved)} (fewest)"
    )
    return len(reviewed) == PUPILS and set(statuses) == {200}


if __name__ == "__main__":
    shared, *own = map(played_game, range(PUPILS + 1))
    with tempfile.TemporaryDirectory() as folder, Server(f"sqlite:///{folder}/games.db") as server:
        pupils = [httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) for _ in own]
        rounds = {"one game": [shared] * PUPILS, "a game each": own, "the same again": own}
        passed = [measure(name, pupils, records) for name, records in rounds.items()]
    sys.exit(0 if all(passed) else "some pupil got no review")

"""`doublecross judge` against the scripts that it replaces, as whole commands on one core."""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from doublecross import DotsAndBoxes, Tomek

YARDSTICKS = Path(__file__).with_name("yardsticks")
# Unbuffered output would slow the scripts, and is not Python's default.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def random_boards(count: int) -> Iterator[str]:
    rng = random.Random(1)
    yield f"{count}\n"
    while count:
        cells = rng.choices("XO.", (3, 3, rng.randrange(4)), k=16)
        if rng.random() < 0.5:
            cells[rng.randrange(16)] = "T"
        rows = ["".join(cells[at : at + 4]) for at in range(0, 16, 4)]
        try:
            Tomek.from_rows(rows)
        except ValueError:  # Both players have a line.
            continue
        count -= 1
        yield "\n".join(rows) + "\n\n"


def full_games(count: int) -> Iterator[str]:
    rng = random.Random(2)
    sticks = list(DotsAndBoxes().legal_moves())
    for _ in range(count):
        order = rng.sample(sticks, len(sticks))
        yield json.dumps([rng.choice([move, move[2:] + move[:2]]) for move in order]) + "\n"


def winner_in(line: str) -> str:
    outcome = re.search(r": (A wins|B wins|a tie)", line)
    return {"a tie": "0\n", "A wins": "1\n", "B wins": "2\n"}[outcome[1]] if outcome else line


def run(arguments: list[str], source: Path, output: Path) -> Cost:
    with source.open("rb") as stdin, output.open("wb") as stdout:
        start = time.perf_counter()
        command = [sys.executable, *arguments]
        process = subprocess.Popen(command, stdin=stdin, stdout=stdout, env=ENVIRONMENT)
        _, status, usage = os.wait4(process.pid, 0)
        took = time.perf_counter() - start
    if status:
        sys.exit(f"{' '.join(arguments)} failed")
    return Cost(took, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def compare(title: str, script: str, content: Iterator[str], answer: Callable[[str], str]) -> None:
    # Everything is streamed, since a child's peak memory starts from its parent's.
    with tempfile.TemporaryDirectory() as folder:
        source, theirs, ours = (Path(folder, name) for name in ("input", "theirs", "ours"))
        with source.open("w") as file:
            file.writelines(content)
        yardstick = run([str(YARDSTICKS / script)], source, theirs)
        judge = run(["-m", "doublecross", "judge"], source, ours)
        with theirs.open() as expected, ours.open() as found:
            if any(one != other for one, other in zip_longest(expected, map(answer, found))):
                sys.exit(f"judge and {script} disagree")
    print(title)
    for name, cost in ((script, yardstick), ("judge", judge)):
        print("  {:16}{:6.2f} s, {:6.2f} s of CPU, {:4.0f} MB".format(name, *cost))
    by_clock, by_cpu = yardstick.seconds / judge.seconds, yardstick.cpu_seconds / judge.cpu_seconds
    print(f"  judge is {by_clock:.2f} times as fast, and {by_cpu:.2f} times by CPU time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="0.1 for a tenth of the inputs")
    scale = parser.parse_args().scale
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    boards, games = round(10**6 * scale), round(20_000 * scale)
    compare(f"{boards:,} Code Jam boards", "tomek_script.py", random_boards(boards), str)
    compare(f"{games:,} full games", "boxes_script.py", full_games(games), winner_in)

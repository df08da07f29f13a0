"""Positions a second from `doublecross solve --output`, confined to one core and to two."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from positions import random_position

from doublecross import write_games

DISTINCT = 200
# Open sticks on classic 5x5 boxes, and how many positions.
WORKLOADS = ((16, 20_000), (30, 5_000))


def rate(positions: Path, count: int, cores: int) -> float:
    output = positions.with_suffix(f".{cores}.out")
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "doublecross", "solve", positions, "--output", output],
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        capture_output=True,
        check=True,
    )
    took = time.perf_counter() - start
    if output.read_text().count('"exact": true') != count:
        raise SystemExit("not every position was solved")
    return count / took


if __name__ == "__main__":
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        for open_sticks, count in WORKLOADS:
            path = Path(folder, f"{open_sticks}.jsonl")
            # Repeats cost as much as new positions, since each gets a table of its own.
            games = [random_position(rng, 6, 6, True, open_sticks) for _ in range(DISTINCT)]
            write_games(games * (count // DISTINCT), path)
            one, two = (rate(path, count, cores) for cores in (1, 2))
            print(
                f"{open_sticks} open sticks: {one:.0f} a second on one core, "
                f"{two:.0f} on two, {two / one:.2f}x"
            )

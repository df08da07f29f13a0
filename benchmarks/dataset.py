"""CPU time for each position of `doublecross dataset`, timed whole with its worker.

It finds every move's value on classic 5x5 boxes with 26 open sticks.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def by_command(path, count, level):
    """CPU seconds a position."""
    recipe = ["--boxes", "5x5", "--rules", "classic", "--open", "26", "--level", level]
    command = ["dataset", *recipe, "--count", str(count), "--threads", "1", "--output", path]
    before = os.times()
    subprocess.run([sys.executable, "-m", "doublecross", *command], check=True)
    after = os.times()
    spent = after.children_user + after.children_system
    return (spent - before.children_user - before.children_system) / count


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--level", default="casual")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        seconds = by_command(Path(folder, "positions.npz"), asked.count, asked.level)
    print(
        f"{1000 * seconds:.2f} ms a position, or {100_000 * seconds / 60:.1f} minutes for 100,000"
    )

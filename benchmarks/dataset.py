"""CPU time a position: `doublecross dataset` against a script over the first release.

Both find every move's value on classic 5x5 boxes with 26 open sticks, and must agree. The command
is timed whole, with its worker. The script is given some of the same positions, and only its calls
of `solve` are timed. See releases.py for how to install the first release.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from releases import FIRST_RELEASE

from doublecross import from_code
from doublecross.records.formats.openspiel import action_of

SCRIPT = """
import json, sys, time
from doublecross import DotsAndBoxes, solve

for sticks, owners, player in map(json.loads, sys.stdin):
    owners = {tuple(box): owner for box, owner in owners}
    game = DotsAndBoxes.from_position(6, 6, True, sticks=sticks, owners=owners, player=player)
    start = time.process_time()
    values = solve(game, all_moves=True, threads=1).move_values
    print(json.dumps([time.process_time() - start, list(values.items())]))
"""


def by_command(path, count, level):
    """CPU seconds a position."""
    recipe = ["--boxes", "5x5", "--rules", "classic", "--open", "26", "--level", level]
    command = ["dataset", *recipe, "--count", str(count), "--threads", "1", "--output", path]
    before = os.times()
    subprocess.run([sys.executable, "-m", "doublecross", *command], check=True)
    after = os.times()
    spent = after.children_user + after.children_system
    return (spent - before.children_user - before.children_system) / count


def by_script(python, codes, move_values):
    games = [from_code(code) for code in codes]
    lines = [json.dumps([g.sticks(), list(g.owners().items()), g.player]) + "\n" for g in games]
    printed = subprocess.check_output([python, "-c", SCRIPT], input="".join(lines), text=True)
    answers = list(map(json.loads, printed.splitlines()))
    for code, ours, (_, theirs) in zip(codes, move_values, answers, strict=True):
        if sum(ours[action_of(stick, 6, 6)] == value for stick, value in theirs) != 26:
            raise SystemExit(f"the values differ in {code}")
    return sum(seconds for seconds, _ in answers) / len(answers)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000, help="positions for the command")
    parser.add_argument("--sample", type=int, default=300, help="of those, for the script")
    parser.add_argument("--level", default="casual")
    parser.add_argument("--first", default=FIRST_RELEASE, help="the first release's Python")
    asked = parser.parse_args()
    if not Path(asked.first).exists():
        parser.error(f"the first release is not at {asked.first}: see releases.py")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "positions.npz")
        ours = by_command(path, asked.count, asked.level)
        with np.load(path) as arrays:
            sample = [arrays[name][: asked.sample] for name in ("code", "move_values")]
    theirs = by_script(asked.first, *sample)
    for name, seconds in (("doublecross dataset", ours), ("the first release", theirs)):
        minutes = 100_000 * seconds / 60
        print(f"{name}: {1000 * seconds:.2f} ms a position, or {minutes:.1f} minutes for 100,000")
    print(f"That is 1/{theirs / ours:.1f} of the time (the target is 1/3).")

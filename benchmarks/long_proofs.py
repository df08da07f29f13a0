"""What a proof costs when it is cut into slices, and what a second Dask worker gains.

python benchmarks/long_proofs.py [--boxes 4x4] [slices] [cluster]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from distributed import LocalCluster

MOST_SLICES = 50


def solved(boxes: str, *options: object) -> dict[str, Any]:
    """By a process of its own, on one thread. `whole_seconds` includes its start and its saving."""
    command = [sys.executable, "-m", "doublecross", "solve", "--boxes", boxes, "--rules", "classic"]
    command += ["--json", "--threads", "1", "--time", "inf", *map(str, options)]
    start = time.perf_counter()
    found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return {**found, "whole_seconds": time.perf_counter() - start}


def in_slices(boxes: str) -> None:
    whole, slices, size = solved(boxes), [], 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "proof")
        while not slices or len(slices[-1]["line"]) < len(whole["line"]):
            if len(slices) == MOST_SLICES:
                raise SystemExit(f"unfinished after {MOST_SLICES} slices")
            slices.append(solved(boxes, "--checkpoint", path, "--time", whole["seconds"] / 5))
            size = max(size, sum(file.stat().st_size for file in path.parent.iterdir()))
    if slices[-1]["value"] != whole["value"]:
        raise SystemExit("the values differ")
    seconds, nodes = (
        sum(each[key] for each in slices) / whole[key] for key in ("whole_seconds", "nodes")
    )
    print(
        f"unbroken: {whole['seconds']:.1f} s; in {len(slices)} slices of a fifth of that: "
        f"{seconds:.2f} times the time, {nodes:.2f} times the nodes, "
        f"up to {size / 1e6:.0f} MB of disk"
    )


def on_workers(boxes: str, count: int) -> dict[str, Any]:
    with LocalCluster(
        n_workers=count,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        memory_limit=0,
    ) as cluster:
        return solved(boxes, "--scheduler", cluster.scheduler_address)


def on_a_cluster(boxes: str) -> None:
    one, two = (on_workers(boxes, count) for count in (1, 2))
    if one["value"] != two["value"]:
        raise SystemExit("the values differ")
    print(
        f"one worker: {one['seconds']:.1f} s; two: {one['seconds'] / two['seconds']:.2f} times as "
        f"fast, with {two['nodes'] / one['nodes']:.2f} times the nodes"
    )


if __name__ == "__main__":
    parts = {"slices": in_slices, "cluster": on_a_cluster}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default, both")
    parser.add_argument("--boxes", default="4x4")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)}")
    for name in arguments.parts or parts:
        parts[name](arguments.boxes)

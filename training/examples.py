"""Labelled positions: how they are stored, and how they reach the network."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from doublecross.engine import load_kernel
from doublecross.files import replacing
from training.positions import Position


class Example(NamedTuple):
    """For the player to move, as `Opinion` in native/estimate/network.hpp has it."""

    position: Position
    result: float
    margin: float
    ratings: list[tuple[int, float]]
    """By stick, for those that were labelled. Results run from 0 for a loss to 1 for a win."""


def write_shard(path: Path, examples: Iterable[Example]) -> None:
    content = gzip.compress(json.dumps(list(examples)).encode(), compresslevel=1)
    with replacing(path) as shard:
        shard.write(content)


def arrays_of(shard: Path) -> dict[int, dict[str, np.ndarray]]:
    """A shard's features and labels, by the number of nodes. A missing label is -1."""
    kernel, by_count = load_kernel(), defaultdict(list)
    assert kernel
    for position, result, margin, ratings in json.loads(gzip.decompress(shard.read_bytes())):
        base, whole, nodes, moves = kernel.features(*position)
        labels = dict(ratings)
        rated = [[*move[1:], round(100 * labels[move[0]])] for move in moves if move[0] in labels]
        by_count[len(nodes)].append((whole, nodes, rated, [result, margin - base]))
    return {count: _stacked(rows) for count, rows in by_count.items()}


def _stacked(
    rows: list[tuple[list[float], list[list[int]], list[list[int]], list[float]]],
) -> dict[str, np.ndarray]:
    whole, nodes, rated, targets = zip(*rows, strict=True)
    most = max(1, *map(len, rated))
    return {
        "globals": np.array(whole, np.float32),
        "nodes": np.array(nodes, np.int16),
        "moves": np.array([some + [[-1] * 5] * (most - len(some)) for some in rated], np.int16),
        "targets": np.array(targets, np.float32),
    }

"""Labelled positions: how they are stored, and how they reach the network."""

import gzip
import json
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from doublecross.engine import Ends
from doublecross.files import replacing
from training.player import kernel


class Position(NamedTuple):
    ends: list[Ends]
    extra_turn: bool
    lead: int


class Example(NamedTuple):
    """Labels for the player to move, as `Evaluation` in native/estimate/network.hpp has them."""

    position: Position
    result: float
    margin: float
    policy: list[tuple[int, float]]
    """By stick, for those that were labelled. Results run from 0 for a loss to 1 for a win."""


class Row(NamedTuple):
    """An example as features. A move's last number is its label, in hundredths."""

    whole: np.ndarray
    nodes: np.ndarray
    moves: np.ndarray
    targets: np.ndarray


def write_shard(path: Path, examples: Iterable[Example]) -> None:
    content = gzip.compress(json.dumps(list(examples)).encode(), compresslevel=1)
    with replacing(path) as shard:
        shard.write(content)


@lru_cache(maxsize=128)
def rows_of(shard: Path) -> list[Row]:
    rows = []
    for position, result, margin, policy in json.loads(gzip.decompress(shard.read_bytes())):
        base, whole, nodes, moves = kernel.features(*position)
        labels = dict(policy)
        rated = [[*move[1:], round(100 * labels[move[0]])] for move in moves if move[0] in labels]
        rows.append(
            Row(
                np.array(whole, np.float32),
                np.array(nodes, np.int16),
                np.array(rated, np.int16).reshape(-1, 5),
                np.array([result, margin - base], np.float32),
            )
        )
    return rows


def stacked(rows: list[Row]) -> Row:
    """Joins rows that have equally many nodes. Their moves are padded with -1."""
    whole, nodes, rated, targets = zip(*rows, strict=True)
    moves = np.full((len(rows), max(1, *map(len, rated)), 5), -1, np.int16)
    for padded, own in zip(moves, rated, strict=True):
        padded[: len(own)] = own
    return Row(np.stack(whole), np.stack(nodes), moves, np.stack(targets))

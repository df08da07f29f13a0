"""Labelled positions: how they are stored, and how they reach the network."""

from collections.abc import Iterable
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


def rated_sticks(position: Position) -> list[int]:
    """Where several sticks make the same move, as in a chain, the network rates only one."""
    return [stick for stick, *_ in kernel.features(*position)[3]]


def _row_of(example: Example) -> Row:
    base, whole, nodes, moves = kernel.features(*example.position)
    labels = dict(example.policy)
    rated = [[*move[1:], round(100 * labels[move[0]])] for move in moves if move[0] in labels]
    return Row(
        np.array(whole, np.float32),
        np.array(nodes, np.int16),
        np.array(rated, np.int16).reshape(-1, 5),
        np.array([example.result, example.margin - base], np.float32),
    )


def write_shard(path: Path, examples: Iterable[Example]) -> None:
    """A shard is a NumPy archive of some games' rows, with their nodes and moves run together."""
    whole, nodes, moves, targets = zip(*map(_row_of, examples), strict=True)
    with replacing(path) as shard:
        np.savez_compressed(
            shard,
            whole=np.stack(whole),
            nodes=np.concatenate(nodes),
            node_counts=list(map(len, nodes)),
            moves=np.concatenate(moves),
            move_counts=list(map(len, moves)),
            targets=np.stack(targets),
        )


def rows_of(path: Path) -> list[Row]:
    with np.load(path) as shard:
        nodes = np.split(shard["nodes"], shard["node_counts"].cumsum()[:-1])
        moves = np.split(shard["moves"], shard["move_counts"].cumsum()[:-1])
        return list(map(Row, shard["whole"], nodes, moves, shard["targets"]))


def stacked(rows: list[Row]) -> Row:
    """Joins rows that have equally many nodes. Their moves are padded with -1."""
    whole, nodes, rated, targets = zip(*rows, strict=True)
    # PyTorch prepares its products anew for each shape, so the padding makes the shapes few.
    width = 8 * (max(map(len, rated)) // 8 + 1)
    moves = np.full((len(rows), width, 5), -1, np.int16)
    for padded, own in zip(moves, rated, strict=True):
        padded[: len(own)] = own
    return Row(np.stack(whole), np.stack(nodes), moves, np.stack(targets))

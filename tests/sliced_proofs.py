"""Long proofs in tiny time slices, which stop after a given number of them."""

import os
from functools import cache
from itertools import count

import pytest

from doublecross import Engine
from doublecross.engine.chains import Shape
from doublecross.engine.proof.long import scheduler, searchers

from support import data_rows, game_of

ROWS = data_rows("exhaustive.jsonl")


def make_slices_tiny(monkeypatch):
    monkeypatch.setattr(searchers, "SLICE_NODES", dict.fromkeys(searchers.SLICE_NODES, 256))
    monkeypatch.setattr(searchers, "LEAST_EXPORTED", dict.fromkeys(searchers.LEAST_EXPORTED, 4))
    monkeypatch.setattr(os, "fsync", lambda _: None)


def solve_for(slices, game, path, threads=1, memory_mb=1, **options):
    """With a new engine, which is stopped after this many time slices."""
    engine, advance, done = Engine(threads, memory_mb), scheduler.Scheduler.advance, count(1)

    def counted(*arguments):
        advance(*arguments)
        if next(done) >= slices:
            engine.stop()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scheduler.Scheduler, "advance", counted)
        return engine.solve(game, checkpoint=path, **options)


@cache
def hardest_rows(extra_turn, most_sticks, how_many):
    games = [(game_of(row), row) for row in ROWS if row["extra_turn"] == extra_turn]
    fitting = [pair for pair in games if pair[0].open_sticks <= most_sticks]
    return sorted(fitting, key=lambda pair: -Shape(pair[0]).link_count())[:how_many]


def values_of(row):
    return {tuple(move): value for *move, value in row["move_values"]}

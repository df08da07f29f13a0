import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice

import numpy as np
import pytest

from doublecross.cli import bulk
from doublecross.cli.commands import dataset
from doublecross.files import Log
from doublecross.parallel.bulk import Pool

from support import ROOT

RELEASED = ROOT / "tests" / "released"
# What the released samples were made with.
RECIPE = ["dataset", "--boxes", "2x3", "--rules", "classic", "--open", "5-8", "--seed", 3]


def arrays_in(path):
    with np.load(path) as arrays:
        return {name: arrays[name].tolist() for name in arrays}


@pytest.fixture
def make(cli, tmp_path, monkeypatch):
    """It starts no process."""

    @contextmanager
    def open_pool(*_):
        with ThreadPoolExecutor(1) as executor:
            yield Pool(executor, lambda: 1, 8)

    monkeypatch.setattr(bulk, "open_pool", open_pool)
    return lambda name, count, *more: cli(*RECIPE, "-o", tmp_path / name, "--count", count, *more)


def interrupt_after(count, monkeypatch):
    def rows_so_far(rows, *_):
        yield from islice(rows, count)
        raise KeyboardInterrupt

    monkeypatch.setattr(dataset, "with_progress", rows_so_far)


def test_two_processes_make_what_one_thread_does(cli, request, tmp_path):
    result = cli(*RECIPE, "-o", tmp_path / "two.npz", "--count", 60, "--threads", 2)
    assert (result.exit_code, result.stderr[:23]) == (0, "Done, with 60 positions")
    request.getfixturevalue("make")("one.npz", 60)
    assert arrays_in(tmp_path / "two.npz") == arrays_in(tmp_path / "one.npz")
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(("kept", "zeros"), [(0, 0), (9, 0), (-1, 0), (-300, 300), (None, 999)])
def test_a_run_that_was_cut_short_resumes(make, monkeypatch, tmp_path, kept, zeros):
    make("whole.npz", 40)
    make("pieces.npz", 10)
    with monkeypatch.context() as patch:
        interrupt_after(15, patch)
        result = make("pieces.npz", 40)
    assert result.exit_code == 130 and "with 25 positions" in result.stderr
    assert len(arrays_in(tmp_path / "pieces.npz")["code"]) == 10
    journal = tmp_path / "pieces.npz.partial"
    journal.write_bytes(journal.read_bytes()[:kept] + bytes(zeros))
    assert make("pieces.npz", 40).exit_code == 0
    assert arrays_in(tmp_path / "pieces.npz") == arrays_in(tmp_path / "whole.npz")
    assert not journal.exists()


@pytest.mark.parametrize("name", ["v1-dataset.npz", "v1-dataset.npz.partial"])
def test_released_files_resume(make, tmp_path, name):
    shutil.copy(RELEASED / name, tmp_path)
    assert make("v1-dataset.npz", 9).exit_code == 0
    stored, longer = arrays_in(RELEASED / "v1-dataset.npz"), arrays_in(tmp_path / "v1-dataset.npz")
    assert longer.pop("recipe") == stored.pop("recipe")
    assert {name: rows[:6] for name, rows in longer.items()} == stored
    assert len(set(longer["code"])) == 9


def test_other_files_are_left_alone(make, tmp_path):
    shutil.copy(RELEASED / "v1-dataset.npz", tmp_path / "seeded")
    shutil.copy(RELEASED / "v1-dataset.npz.partial", tmp_path / "begun.partial")
    (tmp_path / "notes").write_text("mine")
    (tmp_path / "draft.partial").write_text("mine")
    np.savez(tmp_path / "weights.npz", weights=[1])
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for name in ("seeded", "begun", "notes", "draft", "weights.npz"):
        result = make(name, 9, "--seed", 4)
        cause = "it was made with seed 3" if name in ("seeded", "begun") else "not a data set"
        assert result.exit_code == 1 and cause in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_run_that_made_nothing_does_not_bind_the_next(make, monkeypatch):
    with monkeypatch.context() as patch:
        interrupt_after(0, patch)
        assert make("out.npz", 5, "--open", 17).exit_code == 130
    assert make("out.npz", 5).exit_code == 0


def test_two_runs_cannot_make_one_file(make, tmp_path):
    with Log(tmp_path / "out.npz.partial"):
        assert "another run is writing to it" in make("out.npz", 5).stderr


@pytest.mark.parametrize("sticks", ["0", "18", "many", "3-"])
def test_impossible_open_sticks_are_a_wrong_call(make, tmp_path, sticks):
    assert make("out.npz", 5, "--open", sticks).exit_code == 2
    assert not list(tmp_path.iterdir())

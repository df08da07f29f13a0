"""A proof that a release left unfinished is taken up by every later one."""

import shutil
from pathlib import Path

import pytest

from doublecross import DotsAndBoxes, Engine, solve


@pytest.mark.parametrize("rules", ["classic", "alternate"])
def test_version_1_is_resumed(tmp_path, rules):
    path = shutil.copy(Path(__file__).with_name(f"v1-{rules}.checkpoint"), tmp_path)
    game = DotsAndBoxes(4, 4, extra_turn=rules == "classic")
    with pytest.warns(RuntimeWarning, match="before 0.3.0") as warned:
        resumed = solve(game, checkpoint=path, threads=1)
    assert len(warned) == 1
    assert (resumed.value, len(resumed.line)) == (-3, 24)
    assert 0 < resumed.nodes < solve(game, checkpoint=tmp_path / "new", threads=1).nodes


@pytest.mark.filterwarnings("ignore:.*before 0.3.0")
@pytest.mark.parametrize("rules", ["classic", "alternate"])
def test_the_bounds_of_version_1_do_not_stay_in_the_engine(tmp_path, rules):
    path = shutil.copy(Path(__file__).with_name(f"v1-{rules}.checkpoint"), tmp_path)
    game, engine = DotsAndBoxes(4, 4, extra_turn=rules == "classic"), Engine(threads=1)
    engine.solve(game, checkpoint=path)
    assert engine.solve(game).nodes == Engine(threads=1).solve(game).nodes


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", ["classic", "alternate"])
def test_version_2_is_resumed_in_silence(tmp_path, rules):
    path = shutil.copy(Path(__file__).with_name(f"v2-{rules}.checkpoint"), tmp_path)
    game = DotsAndBoxes(4, 4, extra_turn=rules == "classic")
    resumed = solve(game, checkpoint=path, threads=1)
    assert (resumed.value, len(resumed.line)) == (-3, 24)
    assert 0 < resumed.nodes < solve(game, checkpoint=tmp_path / "new", threads=1).nodes

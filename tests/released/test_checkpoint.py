"""A proof that a release left unfinished is taken up by every later one."""

import shutil
from pathlib import Path

import pytest

from doublecross import DotsAndBoxes, solve


@pytest.mark.parametrize("rules", ["classic", "alternate"])
def test_version_1_is_resumed(tmp_path, rules):
    path = shutil.copy(Path(__file__).with_name(f"v1-{rules}.checkpoint"), tmp_path)
    game = DotsAndBoxes(4, 4, extra_turn=rules == "classic")
    resumed = solve(game, checkpoint=path, threads=1)
    assert (resumed.value, len(resumed.line)) == (-3, 24)
    assert 0 < resumed.nodes < solve(game, checkpoint=tmp_path / "new", threads=1).nodes

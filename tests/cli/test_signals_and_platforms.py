"""The commands under SIGTERM, and on systems that lack something."""

import errno
import os
import signal
import subprocess

import filelock
import pytest

from doublecross import Engine, write_games
from doublecross.cli.extras import needing
from doublecross.engine.proof.prover import Prover

from support import COMMAND, EXAMPLES, json_lines, random_game


@pytest.mark.parametrize(
    "call, words",
    [
        (["solve", "--boxes", "5x5", "--rules", "classic"], "unproven (interrupted)"),
        (["analyse", EXAMPLES / "endgame.txt"], "3x3 boxes"),
        (["review", EXAMPLES / "classic-5x5.json"], "unknown"),
        (["match", "expert", "expert", "--boxes", "2x2", "--json", "-o", os.devnull], '"games": 0'),
    ],
)
def test_sigterm_does_as_ctrl_c(cli, work_clock, monkeypatch, call, words):
    solve_steps, before = Prover.solve_steps, signal.getsignal(signal.SIGTERM)

    def terminated(*arguments):
        assert signal.getsignal(signal.SIGTERM) != before  # Or it would end the tests.
        signal.raise_signal(signal.SIGTERM)
        return solve_steps(*arguments)

    monkeypatch.setattr(Prover, "solve_steps", terminated)
    result = cli(*call)
    assert result.exit_code == 130 and words in result.stdout
    assert signal.getsignal(signal.SIGTERM) == before


def test_sigterm_to_the_whole_group_prints_the_position_in_hand(tmp_path):
    path = tmp_path / "games.jsonl"
    write_games([random_game(0, 2, 2), *[random_game(0, 6, 6, moves=0)] * 5], path)
    call = [*COMMAND, "solve", path, "--threads", "1"]
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True, process_group=0) as run:
        assert "line 1" in run.stdout.readline()
        os.killpg(run.pid, signal.SIGTERM)
        assert "line 2: unproven (interrupted)" in run.stdout.read()
    assert run.returncode == 130


def test_results_are_written_where_files_cannot_be_locked(cli, monkeypatch, tmp_path):
    def refuse(*_, **__):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(filelock, "lock_descriptor", refuse)
    with pytest.warns(RuntimeWarning, match="cannot be locked"):
        result = cli("solve", "--boxes", "1x1", "--output", tmp_path / "out.jsonl")
    assert result.exit_code == 0
    assert json_lines((tmp_path / "out.jsonl").read_text())[0]["value"] == -1


@pytest.mark.parametrize("earlier", [b"{}", b"{}\n"])
def test_a_match_adds_to_a_file_without_pread(cli, monkeypatch, tmp_path, earlier):
    monkeypatch.delattr(os, "pread")
    path = tmp_path / "match.jsonl"
    path.write_bytes(earlier)
    cli("match", "casual", "casual", "-n", 1, "--boxes", "1x1", "--output", path)
    assert len(json_lines(path.read_text())) == 2


def test_running_out_of_memory_is_one_line(cli, monkeypatch):
    def exhausted(*_, **__):
        raise MemoryError

    monkeypatch.setattr(Engine, "solutions", exhausted)
    result = cli("solve", "--boxes", "1x1")
    assert (result.exit_code, result.stderr) == (1, "error: out of memory\n")


def test_an_old_extra_is_not_called_missing():
    with pytest.raises(ValueError, match="other versions of the cluster"), needing("cluster"):
        from json import ClosedClientError  # noqa: F401
    with pytest.raises(ValueError, match="needs the cluster extra"), needing("cluster"):
        import not_installed  # noqa: F401

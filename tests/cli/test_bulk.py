import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from doublecross import write_games
from doublecross.files import Log

from servers import free_port
from support import COMMAND, DATA, data_rows, json_lines, random_game

POSITIONS = DATA / "exhaustive.jsonl"
VALUES = [row["value"] for row in data_rows(POSITIONS.name)]
KILLING = """
import itertools, os, signal
from doublecross.cli.main import main
from doublecross.cli.results import ResultFile
add, added = ResultFile.add, itertools.count(1)
def add_and_kill(*arguments):
    add(*arguments)
    if next(added) == 50:
        os.kill({pid}, signal.SIGKILL)
ResultFile.add = add_and_kill
main()
"""


def killing(pid):
    """The command, made to kill a process as soon as it has written 50 results."""
    return [sys.executable, "-c", KILLING.format(pid=pid)]


def results_in(path):
    return [row | {"seconds": None} for row in json_lines(path.read_text())]


def lines_in(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


@pytest.fixture
def few(tmp_path):
    lines = POSITIONS.read_text().splitlines()
    path = tmp_path / "few.jsonl"
    path.write_text("\n".join([*lines[:2], "{broken", *lines[2:6]]))
    return path


@pytest.mark.parametrize("kept", [0, 5, 40, -1])
def test_a_torn_line_is_redone_and_nothing_else(cli, few, tmp_path, kept):
    output = tmp_path / "out.jsonl"
    result = cli("solve", few, "--output", output)
    assert result.exit_code == 1 and "line 3" in result.stderr
    lines, expected = output.read_text().splitlines(keepends=True), results_in(output)
    assert [row["value"] for row in expected] == VALUES[:6]
    output.write_text("".join(lines[:3]) + lines[3][:kept])
    cli("solve", few, "--output", output)
    assert results_in(output) == expected
    assert output.read_text().startswith("".join(lines[:3]))  # Their times too.


def test_another_runs_file_is_left_alone(cli, few, tmp_path):
    output, notes = tmp_path / "out.jsonl", tmp_path / "notes.txt"
    cli("solve", few, "--output", output)
    notes.write_text("no line break")
    for call in (
        ["solve", few, "--all-moves", "--output", output],
        ["review", few, "--output", output],
        ["solve", DATA / "speed.jsonl", "--output", output],
        ["solve", few, "--output", few],
        ["solve", few, "--output", notes],
    ):
        before = call[-1].read_bytes()
        assert "cannot resume" in cli(*call).stderr
        assert call[-1].read_bytes() == before


def test_many_reviews_equal_single_ones(cli, tmp_path):
    path = tmp_path / "games.jsonl"
    write_games([random_game(seed, 3, 4) for seed in range(3)], path)
    review = ["review", path, "--time", "inf"]
    cli(*review, "--output", tmp_path / "out.jsonl")
    for number, row in enumerate(json_lines((tmp_path / "out.jsonl").read_text()), 1):
        del row["digest"]
        assert [row] == json_lines(cli(*review, "--game", number, "--json", "--threads", 1).stdout)
    assert number == 3


def test_ctrl_c_prints_the_bounds_of_the_position_in_hand(tmp_path):
    path = tmp_path / "games.jsonl"
    write_games([random_game(0, 2, 2), *[random_game(0, 6, 6, moves=0)] * 5], path)
    with subprocess.Popen(
        [*COMMAND, "solve", path, "--threads", "1"], stdout=subprocess.PIPE, text=True
    ) as run:
        assert "line 1" in run.stdout.readline()
        run.send_signal(signal.SIGINT)
        assert "line 2: unproven (interrupted)" in run.stdout.read()
    assert run.returncode == 130


def test_a_cluster_that_loses_a_worker_equals_a_local_run_that_was_killed(cli, tmp_path):
    path, local, remote = (tmp_path / name for name in ("in.jsonl", "local.jsonl", "remote.jsonl"))
    path.write_text(POSITIONS.read_text())
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    on_loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

    with ExitStack() as stack:

        def start(*command):
            process = stack.enter_context(
                subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL)
            )
            stack.callback(process.kill)
            return process

        dask = [sys.executable, "-m", "dask"]
        start(*dask, "scheduler", "--port", port, *on_loopback)
        workers = [
            start(*dask, "worker", address, "--nthreads", 1, "--no-nanny", *on_loopback)
            for _ in range(2)
        ]

        run = start(*killing("os.getpid()"), "solve", path, "--output", local)
        assert (run.wait(), lines_in(local)) == (-signal.SIGKILL, 50)
        assert cli("solve", path, "--output", local).exit_code == 0

        proof = tmp_path / "proof"
        one = ["solve", "--boxes", "3x4", "--rules", "classic", "--json", "--checkpoint", proof]
        (shared,) = json_lines(subprocess.check_output([*COMMAND, *one, "--scheduler", address]))
        (resumed,) = json_lines(cli(*one).stdout)
        assert (shared["value"], len(shared["line"])) == (0, 31)
        assert (resumed["line"], resumed["nodes"]) == (shared["line"], 0)

        solve = [*killing(workers[0].pid), "solve", path]
        assert start(*solve, "--output", remote, "--scheduler", address).wait(300) == 0
        assert workers[0].wait(60) == -signal.SIGKILL

    assert results_in(remote) == results_in(local)
    assert [row["value"] for row in results_in(remote)] == VALUES


def test_a_bad_scheduler_address_gets_one_line(cli):
    result = cli("solve", "--boxes", "1x1", "--scheduler", "nonsense://")
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)


def test_two_runs_cannot_write_one_file(cli, few, tmp_path):
    output = tmp_path / "out.jsonl"
    with Log(output):
        assert "another run is writing to it" in cli("solve", few, "--output", output).stderr
    cli("solve", few, "--output", output)
    assert lines_in(output) == 6 and len(list(tmp_path.iterdir())) == 2

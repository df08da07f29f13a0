"""What a bulk run makes of the rows that it finds: retries, and a review's totals."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from doublecross import DotsAndBoxes, Record, read_games, write_games
from doublecross.cli import bulk
from doublecross.cli.results import ResultFile
from doublecross.parallel.bulk import Pool

from support import ROOT, exhaustive_move_values, json_lines, random_game

pytestmark = pytest.mark.usefixtures("work_clock")

RELEASED = ROOT / "tests" / "released"


@pytest.fixture(autouse=True)
def without_processes(monkeypatch):
    @contextmanager
    def open_pool(*_):
        with ThreadPoolExecutor(1) as executor:
            yield Pool(executor, lambda: 1, 8)

    monkeypatch.setattr(bulk, "open_pool", open_pool)


@pytest.fixture
def half_solved(cli, tmp_path):
    """The command and its file, in which the second and fourth rows are unproven."""
    path, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    write_games([random_game(n, moves=6 if n % 2 else None) for n in range(5)], path)
    command = ["solve", path, "--output", output]
    assert "2 unproven. Add --retry" in cli(*command, "--time", 0).stderr
    return command, output


def test_a_retry_redoes_just_the_unproven_rows(cli, half_solved):
    command, output = half_solved
    before = output.read_text().splitlines(keepends=True)
    assert "2 unproven" in cli(*command).stderr
    output.write_text("".join(before[:4]))
    assert cli(*command, "--retry").stderr == f"Done, with 5 results in {output}, 0 unproven.\n"
    after, rows = output.read_text().splitlines(keepends=True), json_lines(output.read_text())
    assert after[:3:2] == before[:3:2] and all(row["exact"] for row in rows)
    assert [row["code"] for row in rows] == [r.game.code() for r in read_games(command[1])]
    assert len(list(output.parent.iterdir())) == 2


def test_a_retry_that_is_killed_loses_nothing(cli, half_solved, monkeypatch):
    command, output = half_solved
    before, redone = output.read_text(), output.with_name("out.jsonl.retried")
    with monkeypatch.context() as patch:
        patch.setattr(ResultFile, "finish", lambda _: None)
        cli(*command, "--retry")
    assert output.read_text() == before
    redone.write_bytes(redone.read_bytes()[:-9])
    assert "1 unproven" in cli(*command).stderr and not redone.exists()
    assert [row["exact"] for row in json_lines(output.read_text())].index(False) == 3


def test_a_retry_that_proves_less_changes_nothing(cli, half_solved):
    command, output = half_solved
    lines = output.read_text().splitlines(keepends=True)
    closer = lines[1].replace('"lower": -9', '"lower": -7')
    assert closer != lines[1]
    output.write_text(lines[0] + closer)
    cli(*command, "--retry", "--time", 0)
    assert output.read_text().startswith(lines[0] + closer)


def test_a_retry_needs_a_file(cli):
    assert cli("solve", "--boxes", "1x1", "--retry").exit_code == 2


def test_the_first_releases_results_resume(cli, tmp_path):
    solved, reviewed = (tmp_path / f"v1-{name}.jsonl" for name in ("solved", "reviewed"))
    for path in (solved, reviewed):
        shutil.copy(RELEASED / path.name, path)
    solve = ["solve", RELEASED / "v1.jsonl", "--all-moves", "--output", solved]
    assert "4 results" in (result := cli(*solve)).stderr and "1 unproven" in result.stderr
    result = cli("review", RELEASED / "v1.jsonl", "--output", reviewed)
    assert "0 unproven" in result.stderr and "3 of 4 (75%)" in result.stdout
    for path in (solved, reviewed):
        assert path.read_bytes() == (RELEASED / path.name).read_bytes()
    assert "0 unproven" in cli(*solve, "--retry").stderr


def test_totals_agree_with_minimax_and_survive_a_resume(cli, tmp_path):
    path, output, totals = (tmp_path / name for name in ("in.jsonl", "out.jsonl", "totals.jsonl"))
    names = [("Ann", "Bo"), ("Bo", "Ann"), ("Bo", "Cy")]
    records = [Record(random_game(seed, 2, 4), pair) for seed, pair in enumerate(names)]
    write_games(records, path)
    expected, known = {}, {}
    for record in records:
        game = DotsAndBoxes(2, 4, True)
        phases = ["opening"] * 4 + ["middle"] * 3 + ["ending"] * 3
        for move, phase in zip(record.game.history, phases, strict=True):
            values = exhaustive_move_values(game, known)
            best, played = max(values.values()), values[move]
            for part in (phase, "all"):
                moves = expected.setdefault((record.players[game.player - 1], part), [])
                moves.append((1, 1, best == played, best - played, best > 0, played > 0))
            game.play(move)

    printed = cli("review", path, "--totals", totals).stdout
    columns = ("moves", "solved", "best", "boxes_lost", "wins", "wins_kept")
    rows = json_lines(totals.read_text())
    assert {(r["player"], r["phase"]): [r[c] for c in columns] for r in rows if r["moves"]} == {
        key: list(map(sum, zip(*moves, strict=True))) for key, moves in expected.items()
    }
    cli("review", path, "--output", output)
    output.write_text(output.read_text().splitlines(keepends=True)[0])
    resumed = cli("review", path, "--output", output).stdout
    assert "Wins kept" in resumed and printed.endswith(resumed)
    as_json = cli("review", path, "--json")
    assert len(json_lines(as_json.stdout)) == 3 and as_json.stderr == resumed

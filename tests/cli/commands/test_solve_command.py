import signal

import pytest

from doublecross.engine.proof.prover import Prover

from support import DATA, EXAMPLES, json_lines, read_one

pytestmark = pytest.mark.usefixtures("work_clock")


def test_an_empty_board(cli):
    output = cli("solve", "--boxes", "3x3", "--rules", "classic").stdout
    assert "Value: -3 for A, B wins by 3 boxes with best play" in output
    assert read_one(output, strict=True).game.rules == "classic"


def test_an_opening(cli):
    (solution,) = json_lines(cli("solve", "--boxes", "1x2", "--start", "swedish", "--json").stdout)
    assert (solution["value"], solution["line"]) == (2, [[0, 1, 1, 1]])


def test_all_moves_are_drawn_on_the_board(cli):
    board = cli("solve", EXAMPLES / "endgame.txt", "--all-moves").stdout.partition("3x3 boxes")[0]
    assert sum(word[1:].isdigit() and word[0] in "+-" for word in board.split()) == 11


def test_a_file_of_many_positions(cli):
    lines = (DATA / "exhaustive.jsonl").read_text().splitlines()[:5]
    result = cli("solve", "--json", "--all-moves", stdin="\n".join(["{broken", *lines]))
    assert result.exit_code == 1
    for solution, row in zip(json_lines(result.stdout), json_lines("\n".join(lines)), strict=True):
        assert (solution["value"], solution["move_values"]) == (row["value"], row["move_values"])


def test_an_unproven_result_says_so(cli):
    output = cli("solve", "--dots", "9x9", "--rules", "classic", "--time", "0.01").stdout
    assert "unproven (out of time), from -64 to +64" in output and "Line" not in output


def test_the_default_game_is_won(cli):
    assert "B wins by at least 2 with best play (proven)" in cli("solve", "--dots", "9x9").stdout
    (solution,) = json_lines(cli("solve", "--dots", 10**9, "--json").stdout)
    assert (solution["winner"], solution["upper"], solution["move"]) == (2, -3, None)


def test_ctrl_c_prints_the_bounds_so_far(cli, monkeypatch):
    solve_steps = Prover.solve_steps

    def interrupted(self, game, bounds, limit):
        bounds.lower = 1
        signal.raise_signal(signal.SIGINT)
        return solve_steps(self, game, bounds, limit)

    monkeypatch.setattr(Prover, "solve_steps", interrupted)
    result = cli("solve", "--boxes", "5x5", "--rules", "classic")
    assert result.exit_code == 130
    assert "unproven (interrupted), from +1 to +25 for A; A wins" in result.stdout


def test_a_checkpoint_is_resumed(cli, tmp_path):
    call = ["solve", "--boxes", "3x3", "--rules", "classic", "--checkpoint", tmp_path / "proof"]
    assert "The same command resumes" in cli(*call, "--time", 0).stderr
    assert "Value: -3 for A" in cli(*call).stdout
    assert "Searched: 0 nodes" in cli(*call).stdout
    assert "another position (3x3 boxes, classic, 24" in cli(*call, "--boxes", "2x2").stderr
    assert cli(*call, "--output", tmp_path / "out").exit_code == 2
    assert cli("solve", DATA / "exhaustive.jsonl", *call[-2:]).exit_code == 2

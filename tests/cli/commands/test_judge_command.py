import json
import subprocess

import pytest

from support import COMMAND, EXAMPLES, json_lines, read_one

GAME = EXAMPLES / "classic-5x5.json"


def test_code_jam_files(cli, shared):
    inputs = sorted((shared / "tomek").glob("*.in"))
    assert len(inputs) == 6
    for path in inputs:
        result = cli("judge", path)
        assert (result.output, result.exit_code) == (path.with_suffix(".out").read_text(), 0)


def test_expect_lists_differences_with_their_boards(cli, tmp_path):
    answers = (EXAMPLES / "tomek.out").read_text().splitlines()
    assert cli("judge", EXAMPLES / "tomek.in", "--expect", EXAMPLES / "tomek.out").exit_code == 0
    mine = tmp_path / "mine.out"
    mine.write_text("\n".join(["Case #1: Draw", *answers[2:], "Case #9: Draw"]))
    result = cli("judge", EXAMPLES / "tomek.in", "--expect", mine)
    assert result.exit_code == 1
    assert 'Case #1: the answer file says "Draw", but it is "X won"\nXO..\n' in result.stdout
    assert "Case #2: the answer file has no answer" in result.stdout
    assert "differ in 3 of 5 cases" in result.stdout


def test_one_game_gets_a_report_that_reads_back(cli):
    report = cli("judge", GAME).stdout
    assert all(words in report for words in ("classic", "Score:", "wins", "Decided: at move"))
    assert read_one(report, strict=True).game == read_one(GAME.read_text()).game


def test_json_and_options(cli):
    moves = "[[0,0,0,1],[0,0,1,0],[1,0,1,1],[0,1,1,1]]"
    (verdict,) = json_lines(cli("judge", "--json", "--boxes", "1x1", stdin=moves).stdout)
    expected = {"winner": 2, "is_over": True, "scores": [0, 1], "decided_at": 4, "rows": 2}
    assert expected.items() <= verdict.items()
    assert "B leads" in cli("judge", "--dots", "1000000000x1000000000", stdin=moves).stdout


def test_a_batch_goes_on_after_a_fault(cli):
    result = cli("judge", "missing.json", "-", stdin="[]\n[[0,0,0,1],[0,0,0,1]]\n[]\n")
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 2)
    assert "missing.json: no such file" in result.stderr
    assert "<stdin>, line 2: move 2:" in result.stderr


def test_warnings_fail_only_when_strict(cli):
    record = '{"moves":[],"result":{"winner":1}}'
    lenient = cli("judge", stdin=record)
    assert lenient.exit_code == 0 and lenient.stderr.startswith("warning: <stdin>, line 1:")
    assert cli("judge", "--strict", stdin=record).exit_code == 1


@pytest.mark.parametrize(
    "call", ["--dots 1x1", "--boxes five", "--dots 3x3 --boxes 2x2", "--rules x", "--player C"]
)
def test_a_wrong_call_exits_with_2(cli, call):
    assert cli("judge", GAME, *call.split()).exit_code == 2


def test_names_cannot_drive_the_terminal(cli):
    output = cli(
        "judge", stdin=json.dumps({"moves": [], "players": ["\x1b[2J[red]", "a\nb"]})
    ).stdout
    assert r"\x1b[2J[red]" in output and r"a\nb" in output


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "many").write_text("[]\n" * 20_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "judge", tmp_path / "many"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_convert_says_how_to_read_the_result(cli):
    result = cli("convert", GAME, "--to", "moves")
    assert "--boxes 5x5 --rules classic" in result.stderr
    assert json.loads(result.stdout) == json.loads(GAME.read_text())["moves"]


def test_convert_in_place_loses_no_game(cli, tmp_path):
    path = tmp_path / "games.jsonl"
    path.write_text("[]\n[[9,9,9,9]]\n")
    assert cli("convert", path, "-o", path).exit_code == 1
    assert path.read_text() == "[]\n[[9,9,9,9]]\n"


def test_show(cli, tmp_path):
    assert read_one(cli("show", GAME, "--move", 7).stdout).game == read_one(
        GAME.read_text()
    ).game.at(7)
    assert "has 60 moves" in cli("show", GAME, "--move", 61).stderr
    assert "--game N" in cli("show", EXAMPLES / "tomek.in").stderr
    assert cli("show", EXAMPLES / "tomek.in", "--game", 2).stdout.startswith("XXO.\n")
    cli("show", GAME, "-o", tmp_path / "board.svg")
    assert (tmp_path / "board.svg").read_text().startswith("<svg")

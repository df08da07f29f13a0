import os
import select
import subprocess

import pytest

from support import COMMAND, EXAMPLES, json_lines

CYRILLIC = '{"players": ["Иван", "b"], "rows": 2, "cols": 2, "moves": []}'.encode("cp1251")
TWO_GAMES = "[[0,0,0,1],[0,0,1,0],[1,0,1,1]]\n[[0,0,0,1]]\n"


@pytest.mark.parametrize("command", ["judge", "show", "convert", "solve", "review", "play"])
def test_every_command_that_reads_takes_an_encoding(cli, tmp_path, command):
    path = tmp_path / "game.json"
    path.write_bytes(CYRILLIC)
    right = cli(command, path, "--encoding", "cp1251", stdin="")
    assert (right.exit_code, right.stderr) == (0, "")
    wrong = cli(command, path, "--encoding", "utf-8", stdin="")
    assert wrong.exit_code == 1 and "line 1" in wrong.stderr and "--encoding" in wrong.stderr
    unknown = cli(command, path, "--encoding", "klingon", stdin="")
    assert unknown.exit_code == 2 and "'klingon' is not an encoding" in unknown.stderr


@pytest.mark.parametrize(
    ("options", "lengths", "error"),
    [
        (["--game", 2], [3], ""),
        (["--game", 1, "--move", 2], [2], ""),
        (["--move", 0], [4, 4], ""),
        (["--move", 2], [2], "line 2: there is no move 2"),
        (["--game", 2, "--move", 2], [], "line 2: there is no move 2"),
        (["--game", 3], [], "there is no game 3"),
    ],
)
def test_solve_picks_a_game_and_a_move(cli, options, lengths, error):
    result = cli("solve", "--boxes", "1x1", "--json", "--threads", 1, *options, stdin=TWO_GAMES)
    assert [len(solution["line"]) for solution in json_lines(result.stdout)] == lengths
    assert error in result.stderr and result.exit_code == bool(error)


@pytest.mark.parametrize(
    ("options", "opening", "game"),
    [
        (["--json"], b"", b"[[0,0,0,1]]\n"),
        (["--json"], b"", '{"players": ["Zoë", "b"], "moves": []}\n'.encode()),
        ([], b"[[0,0,0,1]]\n", b"[[0,0,0,1]]\n"),
        ([], b"9\n" + b"XO..\n....\n....\n....\n\n" * 6, b"XO..\n....\n....\n....\n\n"),
    ],
)
def test_a_pipe_is_answered_before_it_ends(options, opening, game):
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*COMMAND, "judge", *options], env=environment, **pipes) as judge:
        judge.stdin.write(opening)
        for _ in range(3):
            judge.stdin.write(game)
            assert select.select([judge.stdout], [], [], 60)[0]
            assert judge.stdout.read(2**16).endswith(b"\n")


def test_an_error_keeps_its_place_among_the_answers():
    text = (EXAMPLES / "tomek.in").read_text().split("\n\n")
    text[2] = "XXXX\nOOOO\n....\n...."
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    printed = subprocess.run([*COMMAND, "judge"], input="\n\n".join(text), **merged).stdout
    assert [line[:4] for line in printed.splitlines()] == ["Case", "Case", "erro", "Case"]

import subprocess

import pytest

from doublecross import Tomek

from support import COMMAND, exhaustive_move_values, random_game


@pytest.fixture
def ugi(cli):
    def answers(*lines, options=()):
        result = cli("ugi", *options, stdin="\r\n".join(lines).encode())
        assert (result.exit_code, result.stderr) == (0, "")
        return result.stdout.splitlines()

    return answers


def moves_in(lines):
    return [line.removeprefix("bestmove ") for line in lines if line.startswith("bestmove")]


def test_the_handshake_lists_the_options(ugi):
    lines = ugi("\ufeffugi", "", "isready", "quit", "isready", options=["--boxes", "5x5"])
    assert lines[0].startswith("id name doublecross") and lines[-2:] == ["ugiok", "readyok"]
    names = [line.split()[2] for line in lines if line.startswith("option")]
    assert names == ["Game", "Boxes", "Rules", "Level", "Threads", "Hash"]
    assert "option name Boxes type string default 5x5" in lines


@pytest.mark.parametrize("rule, is_first", [("classic", "false"), ("alternate", "true")])
def test_queries_tell_an_extra_turn_and_the_result(ugi, rule, is_first):
    lines = ugi(
        "setoption name boxes value 1x2",
        f"setoption name Rules value {rule}",
        "position startpos moves b1 a2 b3 c2",
        *["query p1turn", "query gameover", "query result"],
        "position fen tomek_XX1TOO10_X moves c1",
        *["query gameover", "query result", "go movetime 1"],
    )
    answers = [is_first, "false", "none", "true", "p1win"]
    assert lines[:5] == [f"response {answer}" for answer in answers] and moves_in(lines) == ["none"]


def test_every_form_of_go_finds_a_best_move(ugi, work_clock):
    game = random_game(3, moves=15)
    forms = ["", "movetime 60000", "depth 12", "nodes 999999", "nodes 999999 movetime 60000"]
    forms.append("p1time 600000 p2time 600000 p1inc 10 p2inc 10 movestogo 5")
    lines = ugi(f"position fen {game.code()}", *(f"go {form}" for form in forms))
    values = {game.name_of(move): value for move, value in exhaustive_move_values(game).items()}
    best = max(values.values())
    assert [values[name] for name in moves_in(lines)] == [best] * len(forms)
    assert len(lines) == 2 * len(forms) and all(line.startswith("info time") for line in lines[::2])


def test_limits_end_a_search_that_would_go_on(ugi):
    forms = ["nodes 99999999999 movetime 5", "p1time -3 p2time 99999999", "depth 1", "infinite"]
    assert (
        len(moves_in(ugi(*(f"go {form}" for form in forms), options=["--rules", "classic"]))) == 4
    )


def test_a_bad_line_changes_nothing(ugi):
    bad = [
        "hello \x1b[2J",
        "position startpos moves a1 a1",
        "position fen tomek_17_X",
        "position fen boxes_40x40_classic_3280_1600_A",
        "position",
        "setoption name Boxes value 99x99",
        "setoption name Boxes value big",
        "setoption name Hash value 0",
        "setoption name Game value chess",
        "setoption name Colour value red",
        "setoption Level",
        "query score",
        "go nodes",
        "go depth 0",
        "go p1time 100",
        "go fast",
        "x" * 200_000,
    ]
    position = Tomek.from_rows(["XXX.", "OOO.", "X...", "...."])
    lines = ugi(
        "setoption name Game value Tomek", f"position fen {position.code()}", *bad, "go nodes 9999"
    )
    assert [line[:11] for line in lines[:-2]] == ["info string"] * len(bad)
    assert lines[-1] == "bestmove d2" and "\x1b" not in lines[0]


def test_it_listens_while_it_searches():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([*COMMAND, "ugi", "--rules", "classic"], **pipes) as engine:

        def until(word, *lines):
            print(*lines, sep="\n", file=engine.stdin)
            seen = [engine.stdout.readline()]
            while seen[-1] and word not in seen[-1]:
                seen.append(engine.stdout.readline())
            return "".join(seen)

        assert "score cp" in until("info", "go infinite")
        assert "bestmove" not in until("readyok", "isready")
        assert "bestmove" in until("bestmove", "stop")
        assert "bestmove" in until("bestmove", "go movetime 9999999", "stop")
        proven = until("lower 1 upper 1", "position fen tomek_XX1TOO10_X", "go infinite")
        assert "score" not in proven.splitlines()[-1]
        assert "bestmove" not in until("readyok", "isready")
        assert "bestmove c1" in until("bestmove", "quit")
    assert engine.returncode == 0

import random
import shutil
import subprocess

import pytest

from doublecross import Tomek, from_code

from support import COMMAND, EXAMPLES, exhaustive_move_values, random_game


@pytest.fixture
def ugi(cli):
    def answers(*lines, options=(), errors=0):
        result = cli("ugi", *options, stdin="\r\n".join(lines).encode())
        assert (result.exit_code, len(result.stderr.splitlines())) == (0, errors)
        causes = [line.partition(" was refused: ")[2] for line in result.stderr.splitlines()]
        assert all(f"info string {cause}\n" in result.stdout for cause in causes)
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
        "setoption name Boxes value 99x99",
        "setoption name Boxes value big",
        "setoption name Hash value 0",
        "setoption name Game value chess",
        "setoption name Colour value red",
        "setoption Level",
        "query score",
        "x" * 200_000,
    ]
    position = Tomek.from_rows(["XXX.", "OOO.", "X...", "...."])
    lines = ugi(
        "setoption name Game value Tomek",
        f"position fen {position.code()}",
        *bad,
        "go nodes 9999",
        errors=6,
    )
    assert [line[:11] for line in lines[:-2]] == ["info string"] * len(bad)
    assert lines[-1] == "bestmove d2" and "\x1b" not in lines[0]


def test_every_go_ends_in_a_move_after_a_line_with_its_speed(ugi, work_clock):
    forms = ["depth 0", "p2time 900 movestogo 0", "nodes 0", "movetime 0", "p1time -1 p2time -1"]
    forms += ["infinite", "nodes", "ponder", "p1time 100", "depth x nodes 5", "x" * 200_000]
    forms.append("searchmoves a1 b1 infinite")
    position = Tomek.from_rows(["XXX.", "OOO.", "X...", "...."])
    for level in ("expert", "3"):
        lines = ugi(
            f"position fen {position.code()}",
            *(f"go {form}" for form in forms),
            options=["--level", level],
        )
        assert moves_in(lines) == ["d2"] * len(forms)
        reports = [line.split() for line in lines if not line.startswith("info string")]
        last = [reports[at - 1] for at, words in enumerate(reports) if words[0] == "bestmove"]
        assert all(words[1:6:2] == ["time", "nodes", "nps"] for words in last)
        assert len(lines) - len(reports) == 6


@pytest.mark.parametrize(
    "refused",
    [
        "startpos moves b1 b1",
        "fen tomek_17_X",
        "fen boxes_40x40_classic_3280_1600_A",
        "",
        pytest.param("startpos moves" + " b1" * 30_000, id="too long"),
    ],
)
def test_after_a_refused_position_there_is_no_move_and_no_game(ugi, refused):
    good = "position startpos moves b1"
    asked = ["query gameover", "query result", "go infinite"]
    lines = ugi(good, f"position {refused}", *asked, f"{good} a2", "go movetime 0", errors=1)
    assert lines[1:3] == ["response true", "response none"]
    assert [move == "none" for move in moves_in(lines)] == [True, False]


def test_a_position_owes_nothing_to_the_one_before(ugi):
    moves = ["", "moves b1", "moves b1 a2", "moves b1", "moves a2 b1 c2", "moves a2 b1 c2", ""]
    lines = ugi(*(f"position startpos {each}\nquery p1turn" for each in moves))
    assert [line == "response true" for line in lines] == [1, 0, 1, 0, 0, 0, 1]


def test_a_new_game_forgets_what_was_proven(ugi):
    search = [f"position fen {random_game(3, moves=15).code()}", "go nodes 999999"]
    lines = ugi(*search, *search, "uginewgame", *search)
    first, again, afresh = (int(line.split()[4]) for line in lines if line.startswith("info"))
    assert again < first == afresh


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_the_example_bot_answers_the_queries_that_cutegames_plays_by():
    rng, asked, expected = random.Random(1), [], []
    codes = ["tomek_16_X", "tomek_X4T10_O", "boxes_1x2_classic_x1xx1x1_B1_B"]
    for code in 8 * [*codes, "boxes_2x2_classic_12_4_A", "boxes_2x2_alternate_12_4_B"]:
        game = from_code(code)
        while not game.is_over:
            game.play(rng.choice(list(game.legal_moves())))
            asked.append(f"position fen {code} moves {' '.join(map(game.name_of, game.history))}")
            asked += ["query gameover", "query result" if game.is_over else "query p1turn"]
            result = ("draw", "p1win", "p2win")[game.winner()]
            expected += [game.is_over, result if game.is_over else game.player == 1]
    answers = subprocess.check_output(
        ["node", EXAMPLES / "bot.mjs"], input="\n".join(asked), text=True
    )
    assert answers.splitlines() == [f"response {answer}".lower() for answer in expected]
    assert {"draw", "p1win", "p2win"} <= set(expected)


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

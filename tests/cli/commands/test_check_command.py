import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from doublecross import find_winner
from doublecross.checking import shrinking

from support import json_lines

RIGHT = (Path(__file__).parents[2] / "mistakes.py").read_text()
PROGRAM = f"cmd={shlex.quote(sys.executable)} -S mine.py"
GAMES = "import json, sys\ngames = [json.loads(line) for line in sys.stdin]\n"
BOARDS = "import sys\nwords = sys.stdin.read().split()[1:]\n"


@pytest.fixture
def check(cli, tmp_path, monkeypatch):
    """Check some code, which may call the right `find_winner` and `status`."""
    monkeypatch.chdir(tmp_path)
    # On a busy machine, the usual limits would end a case or its shrinking early.
    monkeypatch.setattr(shrinking, "_SHRINKING_SECONDS", 3600)

    def run(code, solution="mine:f", *options, as_json=True):
        Path("mine.py").write_text(f"{RIGHT}\n{code}\n")
        result = cli(
            "check", solution, "--count", 30, "--time", 60, *options, *["--json"] * as_json
        )
        if not as_json:
            return result
        failure = json.loads(result.stdout)["failure"]
        assert result.exit_code == (failure is not None)
        return failure

    return run


def test_a_function_may_print_and_change_its_argument(check):
    code = "def f(moves):\n print('1')\n won = find_winner(moves)\n moves.clear()\n return won"
    assert check(code, "./mine.py:f", "--rules", "alternate", "--dots", "9x9") is None


def test_a_function_gets_the_size_and_rule(check):
    code = "class S:\n def f(self, moves, *, n, extra_turn): return find_winner(moves, n, True)"
    assert check(code, "mine:S.f", "--boxes", "2x2", "--rules", "classic") is None


def test_a_wrong_answer_is_drawn_with_a_test_to_paste(check):
    code = "def f(moves, n): return 0"
    result = check(code, "mine:f", "--dots", "2x2", as_json=False)
    assert result.exit_code == 1 and "| B |" in result.stdout
    with pytest.raises(AssertionError):
        exec(f"{code}\n{result.stdout.splitlines()[-1]}")
    exec(result.stdout.splitlines()[-1], {"f": find_winner})


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        ("return False", "wrong", "false"),
        ("return '0'", "wrong", '"0"'),
        ("return (0, 0)", "wrong", "(0, 0)"),
        ("input()", "crash", "EOFError"),
        ("exit(0)", "crash", "sys.exit(0)"),
        ("import os; print('bye'); os._exit(3)", "crash", "bye"),
        ("while True: print('x' * 99)", "hang", "xxx"),
    ],
)
def test_a_function_that_misbehaves(check, body, kind, words):
    failure = check(f"def f(moves):\n {body}", "mine:f", "--time", 0.2 if kind == "hang" else 60)
    assert (failure["kind"], failure["input"], failure["expected"]) == (kind, [], 0)
    assert words in json.dumps(failure)


def test_a_module_that_reads_input_cannot_be_imported(check):
    result = check("count = input()", as_json=False)
    assert result.exit_code == 1 and "cannot be imported: it raised EOFError" in result.stdout


def test_state_between_calls_is_shown_with_the_earlier_call(check):
    code = "def f(moves, n, seen=[]):\n seen += moves\n return find_winner(seen, n)"
    failure = check(code, "mine:f", "--dots", "2x2")
    assert failure["before"] and failure["got"] != failure["expected"]


def test_programs_for_both_games(check):
    assert check(GAMES + "for game in games: print(find_winner(game))", PROGRAM) is None
    cases = "for at in range(0, len(words), 4): print(f'Case #{at // 4 + %d}:', %s)"
    answer = "status(words[at : at + 4])"
    assert check(BOARDS + cases % (1, answer), PROGRAM, "--game", "tomek") is None
    failure = check(BOARDS + cases % (0, answer), PROGRAM, "--game", "tomek")
    assert failure["input"] == ["...."] * 4 and failure["got"].startswith("Case #0:")


def test_a_crash_that_loses_buffered_answers_is_traced_to_its_case(check):
    code = "import os\nif max(map(len, games)) > 1: os._exit(9)\nprint('0\\n' * len(games))"
    failure = check(GAMES + code, PROGRAM, "--count", 3)
    assert (failure["kind"], len(failure["input"]), failure["before"]) == ("crash", 2, [])


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_no_child_is_left_behind(check):
    failure = check("", "cmd=sh -c 'sleep 99 & echo $! >&2; exit 4'")
    assert "code 4" in failure["cause"]
    stat = Path("/proc", failure["output"][0], "stat")
    assert not os.path.exists(stat) or ") Z " in stat.read_text()


def test_invalid_moves_must_be_refused(check):
    checked = "import doublecross.games.referee as r\nf = r.find_winner"
    assert check(checked, "mine:f", "--invalid") is None
    failure = check("f = find_winner", "mine:f", "--invalid")
    assert failure["expected"] == "invalid" and len(failure["input"]) <= 2


@pytest.mark.parametrize(
    "call", ["mine.py", "gone:f", "mine:gone", "cmd=./gone", "cmd=", "mine:status --dots 3x4"]
)
def test_a_solution_that_is_named_wrongly_exits_with_2(check, call):
    assert check("", *call.split(), as_json=False).exit_code == 2


def test_cases_are_seeded_and_judge_reads_them(cli):
    arguments = ("cases", "--game", "tomek", "--count", 20, "--seed")
    boards = cli(*arguments, 1).stdout
    assert boards == cli(*arguments, 1).stdout != cli(*arguments, 2).stdout
    result = cli("judge", "--strict", stdin=boards)
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 20)


def test_expect_takes_a_winner_for_each_game(cli, tmp_path):
    games = cli("cases", "--count", 12, "--dots", "3x3").stdout
    winners = [find_winner(moves, 3) for moves in json_lines(games)]
    mine = tmp_path / "mine.out"

    def judged(games, answers):
        mine.write_text("".join(f"{answer}\n" for answer in answers))
        return cli("judge", "--dots", "3x3", "--expect", mine, stdin=games)

    assert judged(games, winners).stdout == "All answers agree (12 cases).\n"
    result = judged("[[0,0,0,0]]\n" + games, ["invalid", 2, *winners[1:]])
    assert result.stdout.startswith('Case #2: the answer file says "2", but it is "0"\n+   +')
    assert result.exit_code == 1 and "differ in 1 of 13" in result.stdout

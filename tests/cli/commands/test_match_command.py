import json
import os
import shlex
import shutil
import signal
import subprocess
import threading
from pathlib import Path

import pytest

from doublecross import read_games
from doublecross.tournament.players import process

from servers import eventually
from support import COMMAND, EXAMPLES, json_lines

EXAMPLE = f"cmd=node {shlex.quote(str(EXAMPLES / 'bot.mjs'))}"
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")

PYTHON_BOTS = """
import subprocess, sys, time

def hang(game):
    child = subprocess.Popen(["sleep", "600"], start_new_session=True)
    with open("children", "a") as file:
        print(child.pid, file=file)
    time.sleep(600)

def fickle(game):
    print("bestmove a1")
    return sys.exit(0) if game.player == 1 else None
"""
# Its argument is what it does on `go`.
SHELL_BOT = """
while read -r word rest; do
    case $word in ugi) echo ugiok;; isready) echo readyok;; go) eval "$1";; esac
done
"""
CHILD = "sleep 600 & echo $! >> children"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(process, "_DRAIN_SECONDS", 60)  # Last words count, however late.
    Path("bots.py").write_text(PYTHON_BOTS)
    Path("bot.sh").write_text(SHELL_BOT)


def shell_bot(on_go):
    return f"cmd=sh bot.sh {shlex.quote(on_go)}"


def children():
    return Path("children").read_text().split() if Path("children").exists() else []


def assert_no_child_is_left():
    def is_gone(pid):
        try:
            return "(sleep) Z" in Path(f"/proc/{pid}/stat").read_text()
        except (FileNotFoundError, ProcessLookupError):
            return True

    assert children()
    eventually(lambda: all(map(is_gone, children())))


def stored(path="games"):
    return json_lines(Path(path).read_text())


@needs_node
def test_bots_that_hang_crash_and_cheat_forfeit_and_the_rest_play_on(cli):
    players = [
        f"cmd={shlex.join(COMMAND)} ugi",
        EXAMPLE,
        shell_bot(f"{CHILD}; wait"),
        shell_bot(f"{CHILD}; echo goodbye >&2; exit 3"),
        shell_bot("echo bestmove z99"),
    ]
    clocks = [f"--clock={clock}" for clock in ("600+1", "60/move", "0.05/move", "60", "none")]
    board = ["--boxes", "2x2", "--rules", "classic"]
    result = cli("match", *players, *clocks, *board, "-n", 2, "-j", 2, "-o", "games", "--json")
    table = json.loads(result.stdout)["table"]
    assert result.exit_code == 0 and [row["games"] for row in table] == [8] * 5
    # Of two bad bots, the one that moves first loses.
    forfeits = [{}, {}, {"time": 6}, {"crash": 6}, {"illegal": 6}]
    assert [row["forfeits"] for row in table] == forfeits
    assert result.stderr.count("forfeits: it exited with code 3\n  | goodbye\n") == 6
    played = [record for record in read_games("games", strict=True) if not record.result.reason]
    assert len(played) == 2 and all(record.game.is_over for record in played)
    # The first player wins 2x2 boxes.
    assert [r.result.winner for r in played if r.players[0] == players[0]] == [1]
    assert_no_child_is_left()


def test_python_bots_are_held_to_the_same(cli):
    call = ["match", "--boxes", "1x1", "-o", "games", "casual"]
    fickle = cli(*call, "bots:fickle", "-n", 2)
    assert "Forfeits by bots:fickle: 1 crash, 1 illegal" in fickle.stdout
    assert "bestmove" not in fickle.stdout and "  | bestmove a1" in fickle.stderr
    assert "sys.exit(0)" in fickle.stderr and "in fickle" in fickle.stderr
    hung = cli(*call, "bots:hang", "-n", 1, "--clock", "none", "--clock", "0.1/move")
    assert hung.exit_code == 0 and "bots:hang forfeits: it ran out of time" in hung.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_process_and_no_forfeit(number):
    bot = "bots:hang" if number == signal.SIGINT else shell_bot(f"trap '' TERM; {CHILD}; wait")
    call = [*COMMAND, "match", bot, "casual", "--clock", "none", "-o", "games"]
    with subprocess.Popen(call, process_group=0) as match:
        eventually(children)
        os.killpg(match.pid, number)
    assert match.returncode == 130 and not Path("games").exists()
    assert_no_child_is_left()


@pytest.mark.parametrize("bot", ["bots:hang", shell_bot(f"{CHILD}; wait")])
def test_no_hung_bot_outlives_a_match_that_is_killed(bot):
    with subprocess.Popen([*COMMAND, "match", bot, "casual", "--clock", "none"]) as match:
        eventually(children)
        match.kill()
    assert_no_child_is_left()


@pytest.mark.parametrize("allowed", [0, 2, 6, 8])
def test_running_out_of_threads_is_an_error_and_no_forfeit(cli, monkeypatch, allowed):
    start, tickets = threading.Thread.start, [None] * allowed

    def start_if_allowed(thread):
        try:
            tickets.pop()
        except IndexError:
            raise RuntimeError("can't start new thread") from None
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_if_allowed)
    bot = shell_bot("sleep 600")
    result = cli("match", bot, bot, "--clock", "none", "-j", 4, "-o", "games")
    assert result.exit_code == 1 and "play fewer games at once than 4" in result.stderr
    assert not Path("games").exists()


def test_each_player_has_a_name_options_nodes_and_a_margin_of_its_own(cli):
    Path("bot.sh").write_text(
        SHELL_BOT.replace("ugi)", "ugi) echo option name Own Book type check;")
    )
    bot = shell_bot("echo bestmove b1")
    call = ["match", bot, bot, "--boxes", "1x1", "-n", 2, "--name", "new", "--name", "old"]
    call += ["--option", "new:own book=a:b=c", "--option", "own book=no", "--option", "2:Hash=8"]
    call += ["--nodes", 50, "--nodes", "none", "--time", 60, "-o", "games"]
    with pytest.warns(UserWarning, match="declares no option 'Hash'") as warned:
        result = cli(*call, "--verbose")
    assert not any("own book" in str(warning.message) for warning in warned)
    assert {
        line for line in result.stderr.splitlines() if "< setoption" in line or "< go" in line
    } == {
        *["new < setoption name own book value a:b=c", "new < go nodes 50"],
        *["old < setoption name own book value no", "old < setoption name Hash value 8"],
        "old < go movetime 60000",
    }
    assert result.stdout.startswith("new against old")
    assert [record["players"] for record in stored()] == [["new", "old"], ["old", "new"]]
    assert cli(*call, "--resume").stdout == result.stdout
    assert "played with options" in cli(*call, "--resume", "--option", "Hash=9").stderr

    hung = shell_bot("sleep 600")
    margins = ["--margin", 0.01, "--margin", 0.02]
    late = cli("match", hung, hung, "-n", 2, "--clock", "10ms/move", *margins).stderr
    assert "no move in 0.02 s" in late and "no move in 0.03 s" in late


@pytest.mark.parametrize(
    "board, words",
    [
        ([], "8x8 boxes (9x9 dots), alternate. That is the default size and rule;"),
        (["--boxes", "1x1"], "the default rule; choose with --rules\n"),
        (["--rules", "classic"], "the default size; choose with --boxes\n"),
        (["--dots", "2x2", "--rules", "alternate"], None),
        (["--game", "tomek"], None),
    ],
)
def test_a_default_board_or_rule_is_announced(cli, board, words):
    result = cli("match", "random", "random", "-n", 1, *board)
    assert words in result.stderr if words else result.stderr == ""


def test_a_game_can_be_watched(cli):
    call = ["match", "casual", "random", "--boxes", "1x1", "-n", 2, "--name", "[b]Ann"]
    result = cli(*call, "--watch", "--json", "--clock", "none", "--clock", "1h", "-o", "games")
    captions = [line for line in result.stderr.splitlines() if line.startswith("Game ")]
    assert len(captions) == 8 and json.loads(result.stdout)["games"] == 2
    last = list(read_games("games"))[1].game
    assert captions[-1].startswith("Game 2: random (A, 3")
    assert captions[-1].endswith(
        f" s) against [b]Ann (B), move 4: {last.name_of(last.history[-1])}"
    )
    assert result.stderr.count("| B |") == 2


def test_a_program_is_told_both_clocks_and_the_whole_game(cli):
    clocks = ["--clock", "700+2", "--clock", "900"]
    bot = shell_bot("echo bestmove b1")
    result = cli("match", bot, "casual", "--boxes", "1x1", "-n", 1, *clocks, "--verbose")
    sent = [line.partition(" < ")[2] for line in result.stderr.splitlines() if " < " in line]
    assert sent[:7] == [
        *["ugi", "isready", "uginewgame", "isready"],
        *["position fen boxes_1x1_alternate_4_1_A", "isready"],
        "go p1time 700000 p2time 900000 p1inc 2000 p2inc 0",
    ]
    assert sent[7].startswith("position fen boxes_1x1_alternate_4_1_A moves b1 ")


@needs_node
def test_the_example_bot_plays_any_position_and_takes_a_box(cli):
    codes = ["tomek_X4T10_O", "boxes_1x14_classic_43_14_B", "boxes_2x3_classic_x2xx12_6_A"]
    Path("book").write_text("\n".join(codes))
    result = cli("match", EXAMPLE, "casual", "--openings", "book", "-n", 6, "--clock", "none")
    assert result.stderr == "" and "3 kinds of board" in result.stdout
    records = list(read_games("doublecross-match-1.jsonl", strict=True))
    assert [record.game.at(0).code() for record in records] == [c for c in codes for _ in "12"]
    assert records[4].game.name_of(records[4].game.history[0]) == "b3"


def test_games_side_by_side_are_the_same_games(cli):
    call = ["match", "casual", "beginner", "--boxes", "3x3", "-n", 6, "--seed", 4]
    call += ["--random-moves", 3]
    alone, beside = cli(*call, "-o", "one"), cli(*call, "-o", "two", "-j", 2)
    assert alone.stdout.replace(": one", ": two") == beside.stdout
    games = [{r["tournament"]["number"]: r["moves"] for r in stored(f)} for f in ("one", "two")]
    assert games[0] == games[1]
    starts = [record.game.at(0) for record in read_games("one")]
    assert starts[::2] == starts[1::2] and starts[0] != starts[2] and len(starts[0].sticks()) == 3


def test_the_sequential_test_stops_and_stays_stopped(cli):
    call = ["match", "casual", shell_bot("echo bestmove"), "--sprt", "0,400", "--clock", "none"]
    result = cli(*call, "-o", "games")
    assert result.exit_code == 0 and "H1 accepted" in result.stdout and len(stored()) == 10
    assert cli(*call, "-o", "games", "--resume").stdout == result.stdout and len(stored()) == 10


def test_a_round_robin_resumes_after_a_torn_line(cli):
    call = ["match", "casual", "beginner", "casual", "--game", "tomek", "-n", 3]
    call += ["--random-moves", 8, "-o", "games"]
    cli("match", "casual", "casual", "--boxes", "1x1", "-n", 1, "-o", "games")
    whole, text = cli(*call), Path("games").read_text()
    assert "Round robin of 9 games" in whole.stdout and "casual against" in whole.stdout
    Path("games").write_text(text[: len(text) // 2])
    refused = cli(*call, "--resume", "--clock", "5")
    assert refused.exit_code == 1 and "played with clocks [null, null, null]" in refused.stderr
    assert Path("games").read_text() == text[: len(text) // 2]
    assert cli(*call, "--resume").stdout == whole.stdout and Path("games").read_text() == text
    assert "beyond the games" in cli(*call, "--resume", "-n", 2).stderr
    assert "Round robin of 12 games" in cli(*call, "--resume", "-n", 4).stdout


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["nobody"], "is not a player"),
        (["13"], "a level from 1 to 12"),
        (["cmd=./missing"], "cannot run cmd=./missing: no such file"),
        (["cmd="], "names no command"),
        (["cmd=sh 'bot"], "no closing quotation"),
        (["casual", "--clock", "fast"], "0.5/move"),
        (["casual", "casual", "--clock", "1", "--clock", "2"], "each of the 3 players"),
        (["casual", "--margin", "nan"], "seconds"),
        (["casual", "--nodes", "0"], "from 1, or none"),
        (["casual", "--name", "a", "--name", "b", "--name", "c"], "only 2 players"),
        (["strong", "--name", "strong"], "two players would be called"),
        (["casual", "--option", "Hash=1"], "only those take options"),
        (["cmd=sh", "--option", "1:Hash=1"], "only those take options"),
        (["cmd=sh", "--option", "new:Hash=1"], "neither a --name nor a place"),
        (["cmd=sh", "--option", "Hash=1\nquit"], "OPTION=VALUE"),
        (["casual", "--watch", "-j", 2], "one game at a time"),
        (["casual", "--sprt", "5,0"], "below"),
        (["casual", "casual", "--sprt", "0,5"], "two players"),
        (["casual", "--resume"], "--output"),
        (["casual", "--boxes", "1x1", "--random-moves", 4], "leaves no game"),
    ],
)
def test_a_wrong_call_plays_nothing(cli, arguments, words):
    result = cli("match", "casual", *arguments)
    assert result.exit_code == 2 and words in result.stderr and not list(Path().glob("*.jsonl"))


def test_a_finished_game_is_no_opening(cli):
    Path("book").write_text("tomek_16_X\ntomek_XXXTOO10_over\n")
    result = cli("match", "casual", "casual", "--openings", "book")
    assert result.exit_code == 1 and "book, line 2: this game is over" in result.stderr

import json
from pathlib import Path

import pytest

from doublecross import Engine, Record, read_games, write_games

from support import json_lines, random_game

pytestmark = pytest.mark.usefixtures("work_clock")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name="doublecross-game-1.json"):
    (record,) = read_games(name, strict=True)
    return record


def test_two_people_finish_a_game_despite_typos(cli):
    typed = "b1\nzz\nb1\nb2\n1 0 1 1\nhint\nundo\nb3\nA2\nc2\n"
    result = cli("play", "--boxes", "1x1", "--opponent", "human", stdin=typed)
    assert result.stdout.count("Try again") == 3 and 'B "human" wins.' in result.stdout
    assert saved().game.scores() == (0, 1)


def test_the_end_of_input_saves_and_the_game_resumes_as_it_was(cli):
    assert cli("play", "--level", "casual", "--seed", 1, stdin="b1\n").exit_code == 0
    game = saved().game
    assert (game.rows, game.rules, game.ply) == (6, "classic", 2)
    cli("play", "doublecross-game-1.json", stdin="undo\nundo\na2\n")
    assert saved().game == game
    resumed = saved("doublecross-game-2.json")
    assert resumed.players == ("human", "computer (casual)")
    assert (resumed.game.history[0], resumed.game.ply) == ((0, 0, 1, 0), 2)


def test_ctrl_c_while_the_computer_thinks_loses_nothing(cli, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(Engine, "best_move", interrupted)
    assert "Saved." in cli("play", "--game", "tomek", "--wild", "b2", stdin="a1\n").stdout
    assert (saved().game.wild, saved().game.history) == ((1, 1), [(0, 0)])


def test_saving_never_replaces_a_file_unasked(cli):
    Path("notes").write_text("precious")
    output = cli(
        "play", "--level", "human", stdin="b1\nsave notes\nn\nsave no/such\nsave mine\na2\n"
    ).stdout
    assert "Not saved: no/such" in output and Path("notes").read_text() == "precious"
    assert saved("mine").game.ply == 2


def test_a_match_swaps_sides_and_keeps_its_records(cli):
    call = ["match", "strong", "beginner", "-n", 4, "--boxes", "3x3", "--nodes", 500, "--seed", 1]
    result = json.loads(cli(*call, "--json", "-o", "games").stdout)
    cli(*call, "-o", "games")
    records = list(read_games("games", strict=True))
    assert [record.players[0] for record in records] == ["strong", "beginner"] * 4
    assert result["wins"] == sum(r.players[r.game.winner() - 1] == "strong" for r in records[:4])
    assert [r.game.history for r in records[:4]] == [r.game.history for r in records[4:]]


def test_a_users_function_plays_or_forfeits(cli):
    Path("my_bots.py").write_text(
        "def first(game): return next(iter(game.legal_moves()))\ndef broken(game): return 1 / 0\n"
    )
    result = cli("match", "my_bots:first", "my_bots:broken", "-n", 2, "--game", "tomek")
    assert "100.0% (+2 =0 -0)" in result.stdout
    assert result.stderr.count("my_bots:broken forfeits: ZeroDivisionError") == 2
    assert cli("match", "casual", "my_bots:missing").exit_code == 2


def test_review_as_table_json_and_page(cli):
    write_games(random_game(1, 3, 4), "game")
    record = json.loads(Path("game").read_text()) | {"players": ["<script>", "[bold]"]}
    Path("game").write_text(json.dumps(record))
    (result,) = json_lines(cli("review", "game", "--json").stdout)
    assert result["moves"][result["losing_move"] - 1]["mark"] == "??"
    table = cli("review", "game", "--html", "page.html").stdout
    assert result["summary"] in table and "against [bold]" in table
    page = Path("page.html").read_text()
    assert "<script" not in page and f'id="move-{result["losing_move"]}"' in page


def test_a_bot_may_answer_with_a_name(cli, tmp_path, monkeypatch):
    (tmp_path / "naming_bot.py").write_text(
        "def move(game):\n    return game.name_of(next(iter(game.legal_moves())))\n"
    )
    monkeypatch.chdir(tmp_path)
    board = ["--boxes", "2x2", "--rules", "alternate"]
    result = cli("match", "naming_bot:move", "casual", "--games", 2, *board)
    assert (result.exit_code, result.stderr) == (0, "") and "Score in 2 games" in result.stdout


@pytest.mark.parametrize(
    ("size", "words"),
    [("5x5", "favours B, who moves second"), ("4x5", "favours A, who moves first")],
)
def test_a_new_alternate_game_says_which_seat_is_favoured(cli, size, words):
    assert words in cli("play", "--boxes", size, "--rules", "alternate", stdin="quit\n").stdout
    assert "favours" not in cli("play", "--boxes", size, stdin="quit\n").stdout


def test_a_hint_gives_its_reason(cli):
    result = cli("play", "--boxes", "1x1", "--opponent", "human", stdin="b1\nb3\na2\nhint\n")
    assert "Try c2. It takes 1 box. With best play you win 1-0.\n" in result.stdout


def test_redo_puts_back_the_computers_replies_until_a_new_move_is_made(cli):
    cli("play", "--level", 3, "--seed", 1, "--save", "plain", stdin="b1\nj11\n")
    typed = "redo\nb1\nj11\nundo\nundo\nredo\nredo\n"
    result = cli("play", "--level", 3, "--seed", 1, "--save", "redone", stdin=typed)
    assert result.stdout.count("no move to redo") == 1 and result.stdout.count(" plays ") == 2
    assert saved("redone") == saved("plain") and saved("plain").players[1] == "computer (3)"
    assert "no move to redo" in cli("play", "plain", stdin="undo\nundo\na2\nredo\n").stdout


def test_a_resignation_is_saved_even_before_a_move(cli):
    output = cli("play", "--level", "Random", stdin="resign\n").stdout
    assert 'B "computer (random)" wins by resignation.' in output and "doublecross review" in output
    assert (saved().result.winner, saved().result.reason) == (2, "resignation")


def test_an_evaluation_names_no_move(cli):
    output = cli("play", "--boxes", "2x2", stdin="eval\n").stdout
    assert "A wins by 2 boxes with best play" in output and "Best move" not in output


def test_play_goes_on_from_any_move_and_no_name_looks_like_a_seat(cli):
    game = random_game(1, 3, 4)
    write_games(Record(game, ("B", "A")), "game")
    assert cli("play", "game", "--move", 3, "--level", 1, stdin="resign\n").exit_code == 0
    assert saved().game.history == game.history[:3] and saved("game").game == game
    assert saved().players == ("computer (1)", "Orange")
    assert cli("play", "game", "--move", 99).exit_code == 1
    assert "needs the FILE" in cli("play", "--move", 3).stderr


def test_a_bot_is_an_opponent_but_a_file_never_starts_one(cli):
    Path("once.py").write_text("def move(game): return 'a2' if game.ply == 1 else 1 / 0\n")
    result = cli("play", "--opponent", "once:move", stdin="b1\nd1\n")
    assert result.exit_code == 1 and "cannot go on: ZeroDivisionError" in result.stderr
    assert "game-1.json --opponent once:move" in result.stdout and saved().game.ply == 3
    assert "never allowed to start a program" in cli("play", "doublecross-game-1.json").stderr
    for level in (0, 13, 7.5, "missing:move"):
        assert cli("play", "--level", level).exit_code == 2


def test_explain_shows_what_the_command_of_that_name_shows(cli):
    output = cli("play", "--boxes", "1x3", "--level", "human", stdin="b1\nb3\nexplain\n").stdout
    last_line = cli("explain", "doublecross-game-1.json").stdout.splitlines()[-1]
    assert "safe" in output.partition("quit: save")[2] and last_line.replace("human", "A") in output

import json
from pathlib import Path

import pytest

from doublecross import Engine, read_games, write_games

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
    result = cli("match", "naming_bot:move", "casual", "--games", 2, "--boxes", "2x2")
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

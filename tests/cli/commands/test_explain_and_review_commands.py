import json
from xml.etree import ElementTree

import pytest

from doublecross import DotsAndBoxes, Record, Tomek, Verdict, read_games, write_games
from doublecross.render.review.tables import table_row

from support import EXAMPLES, json_lines, played, random_game, read_one

pytestmark = pytest.mark.usefixtures("work_clock")

MISSED = EXAMPLES / "missed-double-cross.json"


def saved(path, *records):
    write_games(records, path)
    return path


def test_explain_draws_and_says_the_same_as_its_json(cli, tmp_path):
    text = cli("explain", MISSED, "--move", 0, "--svg", tmp_path / "a.svg").stdout
    found = json.loads(cli("explain", MISSED, "--move", 0, "--json").stdout)
    assert [(len(c["boxes"]), c["is_long"]) for c in found["chains"]] == [(3, True), (6, True)]
    assert all(sentence in " ".join(text.split()) for sentence in found["sentences"])
    assert "2   3   3   3" in text
    picture = ElementTree.parse(tmp_path / "a.svg")
    assert len(picture.findall(".//{*}polyline")) == 2


def test_explain_refuses_a_vast_board_at_once(cli):
    result = cli("explain", "--dots", 10**6)
    assert result.exit_code == 1 and "too large" in result.stderr


def test_a_review_opens_with_the_loss_and_says_it_once(cli):
    text = cli("review", MISSED).stdout
    assert text.splitlines()[2].startswith("Ann lost the game at move 3. With e2, Ann takes")
    assert text.count("has to open a chain of 6 boxes, and loses") == 1
    assert text.index("Ann: accuracy 75%") < text.index("No.")


def test_a_review_keeps_to_one_player(cli, tmp_path):
    pairs = [("Ann", "Bo"), ("Bo", "Cy"), ("Cy", "ann")]
    path = saved(tmp_path / "all.jsonl", *(Record(random_game(1, 3, 3), pair) for pair in pairs))
    result = cli("review", path, "--only", "Ann", "--json", "--threads", 1)
    rows = json_lines(result.stdout)
    seen = [(row["file_line"], {move["player"] for move in row["moves"]}) for row in rows]
    assert seen == [(1, {1}), (3, {2})] and "Cy" not in result.stderr
    assert "Ben:" not in cli("review", MISSED, "--only", "ann").stdout
    nobody = cli("review", path, "--only", "Di")
    assert nobody.exit_code == 1 and "no game has a player called 'Di': try 'Ann'" in nobody.stderr


def test_a_team_called_by_the_other_seats_letter_goes_by_its_colour(cli, tmp_path):
    (record,) = read_games(MISSED)
    path = saved(tmp_path / "a.json", Record(record.game, ("B", "A"), colours=("red", "blue")))
    assert "Red lost the game at move 3" in cli("review", path).stdout
    solved = cli("solve", path, "--move", 3).stdout
    assert "Value: -3 for Red (A), Blue wins by 3" in solved
    assert read_one(solved).game == record.game.at(3)


def test_more_time_is_not_advised_where_none_would_do(cli, tmp_path):
    path = saved(tmp_path / "a.json", Record(DotsAndBoxes(9, 9, True).after("b1")))
    for command in ("solve", "review"):
        told = cli(command, path, "--time", 0, "--output", tmp_path / command).stderr
        assert "1 unproven." in told and "--retry" not in told


def test_a_row_never_calls_a_move_unknown_beside_its_value():
    record = Record(played(Tomek(), ["a1"]))
    verdict = Verdict(number=1, player=1, move=(0, 0), value=-1, lower=-1, upper=-1)
    assert table_row(record, verdict) == ["1", "X", "a1", "loss", "unproven", "", "", ""]


def test_the_table_keeps_a_move_to_a_line_and_its_columns_straight(cli, tmp_path):
    moves = [[0, 0, 0, 1], [0, 0, 1, 0], [0, 1, 1, 1], [1, 0, 1, 1]]
    record = {"version": 1, "game": "boxes", "rows": 2, "cols": 2, "rules": "classic"}
    path = tmp_path / "game.json"
    path.write_text(json.dumps(record | {"players": ["\u6771\u4eac", "Benjamin"], "moves": moves}))
    assert cli("review", path).stdout.splitlines()[-7:-3] == [
        " No.  By        Move  Value  Best  Worth  Lost  Mark",
        " " + "\u2500" * 51,
        " 1    \u6771\u4eac      b1    -1",
        " 2    Benjamin  a2    +1",
    ]

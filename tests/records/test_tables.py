"""A table's header, and its columns of move numbers, players and games."""

import random
from itertools import accumulate, pairwise

import pytest

from doublecross import FormatError
from doublecross.records.formats import table

from support import random_game, read_all, read_one

BOX = [(0, 0, 0, 1), (0, 0, 1, 0), (1, 0, 1, 1), (0, 1, 1, 1)]
ACROSS = [(c1, r1, c2, r2) for r1, c1, r2, c2 in BOX]
BOARD = {"rows": 4, "cols": 4, "extra_turn": True}


def csv(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def beside(name, labels, sticks=BOX):
    rows = [(label, *stick) for label, stick in zip(labels, sticks, strict=True)]
    return csv(f"{name},r1,c1,r2,c2", rows)


@pytest.mark.parametrize(
    "text",
    [
        *(csv(names, ACROSS) for names in ("x0,y0,x1,y1", "ax,ay,bx,by", "x,y,x2,y2", "x,y,x,y")),
        *(csv(names, BOX) for names in ("r0,c0,r1,c1", "row_a,col_a,row_b,col_b", "0,1,2,3")),
        csv("src_row,src_col,dst_row,dst_col", BOX),
        csv("# x0 y0 x1 y1", ACROSS),
        csv("", [(number, *stick) for number, stick in enumerate(BOX, 1)][::-1]),
        "   r1  c1  r2  c2\n3 0 1 1 1\n0 0 0 0 1\n1 0 0 1 0\n2 1 0 1 1",
        "|r1|c1|r2|c2|\n|---|---|---|---|\n|0|0|0|1|\n|0|0|1|0|\n|1|0|1|1|\n|0|1|1|1|",
        "0,0,0,1 # the top\n0,0,1,0\n1,0,1,1\n0,1,1,1",
        "1. 0,0,0,1\n2. 0,0,1,0\n4. 0,1,1,1\n3. 1,0,1,1",
        beside("turn", "ABAB"),
        beside("turn", "1212"),
        beside("move", ["1", "", "2", ""]),
    ],
)
def test_spellings_of_one_table(text):
    assert read_one(text, strict=True).game.history == BOX


@pytest.mark.parametrize("start", [0, 1])
@pytest.mark.parametrize("name", ["move", "Ply", "Move #", "move_number", ""])
def test_rows_in_any_order(name, start):
    for seed in range(10):
        game = random_game(seed)
        rows = [(number, *stick) for number, stick in enumerate(game.history, start)]
        random.Random(seed).shuffle(rows)
        record = read_one(csv(f"{name},r1,c1,r2,c2", rows), strict=True, **BOARD)
        assert record.game.history == game.history


@pytest.mark.parametrize("together", [1, 2])
def test_numbers_that_count_turns(together):
    for seed in range(10):
        game = random_game(seed)
        turns = accumulate((one != other for one, other in pairwise(game.movers)), initial=0)
        text = beside("turn", [turn // together + 1 for turn in turns], game.history)
        assert read_one(text, strict=True, **BOARD).game.history == game.history
        assert "fits the classic rule" in read_one(text).warnings[0]


@pytest.mark.parametrize(
    ("labels", "players"),
    [
        *((pair, None) for pair in ("AB", "ab", "12", "01", ("1.0", "2.0"), ("P1", "Player 2"))),
        (("1", "-1"), None),
        (("Zoe", "Al"), ("Zoe", "Al")),
        (("Zoe; jr", "Al\tB"), ("Zoe; jr", "Al\tB")),
        ("RB", ("R", "B")),
    ],
)
def test_a_player_column_is_checked_however_it_is_spelt(labels, players):
    for seed in range(10):
        game = random_game(seed)
        movers = game.movers
        text = beside("player", [labels[mover - 1] for mover in movers], game.history)
        assert read_one(text, strict=True, **BOARD).players == players
        movers[seed + 2] = 3 - movers[seed + 2]
        text = beside("player", [labels[mover - 1] for mover in movers], game.history)
        (warning,) = read_one(text, **BOARD).warnings
        assert f"move {seed + 3}: the recorded mover is wrong" in warning


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (csv("p,q,s,t", BOX), "'p,q,s,t'"),
        (csv("one two three four", BOX), "'one two three four'"),
        (csv("classic, 3x3\nr1,c1,r2,c2", BOX), "'3x3'"),
        (beside("player", ["Al", "Bo", "Cy", "Bo"]), "'Cy' is a third player"),
        (beside("player", ["Al"] * 4), "move 2: the recorded mover"),
        (beside("move", ["b1", "a2", "b3", "c2"]), "'move' was not read"),
        (beside("move", "1223"), "count neither"),
        (beside("id", "1246"), "jump from 2 to 4"),
        (
            csv("ply,turn,r1,c1,r2,c2", [(n, min(n, 2), *s) for n, s in enumerate(BOX, 1)]),
            "count neither",
        ),
    ],
)
def test_what_is_doubtful_is_named(text, warning):
    record = read_one(text)
    (found,) = record.warnings
    assert warning in found and record.game.history == BOX


def test_a_title_above_a_header_is_the_event():
    assert read_one(csv("Club night,,,\nr1,c1,r2,c2", BOX), strict=True).event == "Club night"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("move,player,row,col\n1,1,1,2\n2,2,2,3", "line 1: .* not that of a table of sticks"),
        (beside("move", "1245"), "line 4: the move numbers jump from 2 to 4"),
        (beside("move", "3456"), "start at 3"),
        (beside("turn", "3321"), "not certain"),
        (beside("move", "12x4"), "line 4: 'x' in column 'move'"),
    ],
)
def test_faults_name_their_cause(text, message):
    with pytest.raises(FormatError, match=message):
        read_all(text)


def rows_of_games(games):
    return [
        (f"g{index}", number, *stick)
        for index, game in enumerate(games)
        for number, stick in enumerate(game.history, 1)
    ]


@pytest.mark.parametrize("mixed", [False, True])
def test_a_game_column_parts_games(mixed):
    games = [random_game(seed) for seed in range(4)]
    rows = sorted(rows_of_games(games), key=lambda row: row[mixed])
    records = read_all(csv("game,move,r1,c1,r2,c2", rows), strict=True, **BOARD)
    assert [record.game.history for record in records] == [game.history for game in games]


def test_a_bad_game_spoils_no_other():
    rows, errors = rows_of_games([random_game(seed) for seed in range(3)]), []
    del rows[30]
    assert len(read_all(csv("game,move,r1,c1,r2,c2", rows), on_error=errors.append)) == 2
    assert "7 is missing" in str(*errors)


def test_games_are_let_go_as_a_long_table_is_read(monkeypatch):
    monkeypatch.setattr(table, "MAX_MIXED_ROWS", 30)
    rows, errors = rows_of_games([random_game(seed) for seed in range(4)]), []
    assert len(read_all(csv("game,move,r1,c1,r2,c2", rows))) == 4
    read_all(csv("game,move,r1,c1,r2,c2", [*rows, rows[0]]), on_error=errors.append)
    assert "sort the table by game" in str(*errors)

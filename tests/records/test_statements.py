"""Where games end, which moves are played, and what the words around a game may state."""

import json

import pytest

from doublecross import FormatError
from doublecross.games.notation import move_name

from support import json_lines, random_game, read_all, read_one

BOX = [(0, 0, 0, 1), (0, 0, 1, 0), (0, 1, 1, 1), (1, 0, 1, 1)]
NAMES = "b1 a2 c2 b3"
ROWS = "0,0,0,1\n0,0,1,0\n0,1,1,1\n1,0,1,1\n"
HEADER = "r1,c1,r2,c2\n"
TUPLES = "".join(f"{stick}\n" for stick in BOX)
DRAWING = "+---+---+   +\n| A |\n+---+   +   +\n            |\n+   +   +---+\n"
TOMEK = "XO.T\nOXO.\n.OX.\nX...\n"
UNSTATED = [NAMES, ROWS, HEADER + ROWS, TUPLES, json.dumps(BOX), str(BOX)]
STATED = {"rows": 3, "cols": 3, "rules": "classic", "moves": BOX}


def plies_and_warnings(text):
    records = read_all(text)
    return [each.game.ply for each in records], [w for each in records for w in each.warnings]


@pytest.mark.parametrize("heading", ["# game {}\n", "## Game {}\n", "Game {}\n", "\nOpening {}:\n"])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (NAMES + "\n", "j3 k2"),
        ("1. b1 a2 2. c2 b3\n", "1. j3 k2"),
        (ROWS, "3,3,3,4\n3,3,4,3"),
        (HEADER + ROWS, HEADER + "3,3,3,4\n3,3,4,3"),
        (TUPLES, "(3,3,3,4)\n(3,3,4,3)"),
        (json.dumps(BOX) + "\n", "[[3,3,3,4],[3,3,4,3]]"),
    ],
)
def test_a_heading_starts_a_game(heading, first, second):
    assert plies_and_warnings(heading.format(1) + first + heading.format(2) + second) == (
        [4, 2],
        [],
    )


@pytest.mark.parametrize(
    ("text", "plies", "is_certain"),
    [
        (f"Game 1: {NAMES}\nGame 2: j3 k2\nGame 3: b1", [4, 2, 1], True),
        (f"{NAMES}\n\nb1 k2", [4, 2], True),
        (f"{ROWS}\n{ROWS}", [4, 4], True),
        ("b1\n\na2\n\nc2", [3], True),
        ("(0,0,0,1), (0,0,1,0),\n(0,1,1,1), (1,0,1,1)", [4], True),
        ("b1\na2\nc2\nb3 d1\ne2", [6], True),
        (f"{NAMES}\n\nj3 k2", [4, 2], False),
        (f"{NAMES}\n---\nj3 k2", [4, 2], False),
        (f"```\n{NAMES}\n```\n```\nj3 k2\n```", [4, 2], False),
        ("b1 a2\nb1 c2", [2, 2], False),
        (f"# Round 1\n{NAMES}\n# Round 2\nj3 k2", [4, 2], False),
        ("# Game A\nb1\na2\n# Game B\nj3", [3], False),
        (f"# Ann v Bo\n{ROWS}# Cy v Di\n3,3,3,4", [5], False),
        ("b1 a2\nd1 e2", [4], False),
        ("b1,a2,\nd1,e2,f3", [5], False),
        (f"{ROWS}\n3,3,3,4", [5], False),
    ],
)
def test_layout_parts_games_and_doubt_is_named(text, plies, is_certain):
    found, warnings = plies_and_warnings(text)
    assert found == plies
    assert ["another game may start" in warning for warning in warnings] == [True] * (
        not is_certain
    )


@pytest.mark.parametrize("spacing", ["\n", "\n\n"])
@pytest.mark.parametrize("moves", [30, 60])
def test_a_long_list_may_be_wrapped(moves, spacing):
    game = random_game(1, 6, 6, True, moves)
    names = [move_name(stick) for stick in game.history]
    text = spacing.join(" ".join(names[at : at + 10]) for at in range(0, moves, 10))
    assert read_one(text, strict=True).game == game


def test_each_line_of_an_openings_file_is_an_opening(cli, tmp_path):
    openings, games = tmp_path / "openings.txt", tmp_path / "games.jsonl"
    openings.write_text("b1 a2\nd1 e2\nb5\n")
    arguments = ["--boxes", "2x2", "--games", 6, "--openings", openings, "--output", games]
    assert cli("match", "beginner", "casual", *arguments).exit_code == 0
    starts = {str(game["start"]["sticks"]) for game in json_lines(games.read_text())}
    assert len(starts) == 3
    openings.write_text("b1\nd1\nb5\n")
    games.unlink()
    assert "one opening of 3 moves" in cli("match", "beginner", "casual", *arguments).stderr


@pytest.mark.parametrize(
    ("text", "aside"),
    [
        ("1. b1 2. a2 (2. j3 (2. h5) 3. k2\n4. d1) 3. c2 4. b3", "j3"),
        ("b1 a2 [j3 k2] c2 b3", "[j3 k2]"),
        ("1. b1 2. a2 or 2. j3 3. c2 4. b3", "or 2. j3"),
        ("B5\n1. b1 2. a2 3. c2 4. b3", "B5"),
        ("Best: k2\n" + NAMES, "Best: k2"),
        ("1. b1 2. a2 3. c2 4. b3\nBetter was 5. k2", "Better was 5. k2"),
        ("1. b1 2. a2 3. c2 4. b3\n\nThreat: k2 j3", "Threat: k2 j3"),
        (NAMES + "\nk2 would have won", "k2 would have won"),
        (TUPLES + "(or (3,3)-(3,4))", "(or (3,3)-(3,4))"),
        (HEADER + ROWS + ",,,\nTotal,2,2,3", "Total,2,2,3"),
    ],
)
def test_an_aside_is_named_and_not_played(text, aside):
    record = read_one(text)
    (warning,) = record.warnings
    assert record.game.history == BOX and aside in warning


@pytest.mark.parametrize(
    "words", ["# {}, 2x3 boxes\n", "# rules: {}\n# 3x4 dots\n", "{} 3x4 dots\n"]
)
@pytest.mark.parametrize("rule", ["classic", "alternate"])
@pytest.mark.parametrize("moves", UNSTATED)
def test_a_stated_size_and_rule_hold(words, rule, moves):
    game = read_one(words.format(rule) + moves, strict=True).game
    assert (game.rows, game.cols, game.rules, game.history) == (3, 4, rule, BOX)


@pytest.mark.parametrize("words", ["5x7", "size 4", "Bob went first", "A wins", "house rules"])
@pytest.mark.parametrize(
    "game",
    [
        *UNSTATED,
        DRAWING,
        TOMEK,
        f"1\n{TOMEK}",
        json.dumps(STATED),
        "2,1\n(0,0)-(1,0)",
        "tomek_X15_O",
    ],
)
def test_a_comment_that_bears_on_the_game_is_never_dropped(words, game):
    assert read_one(f"# saved 2026-01-01 by Ann\n{game}").warnings == []
    for text in (f"# {words}\n{game}", f"{game}\n\n# {words}"):
        with pytest.raises(FormatError, match=words):
            read_all(text, strict=True)


def test_who_starts_and_who_is_to_move():
    assert read_one(f"# B starts\n{ROWS}", strict=True).game.movers == [2, 1, 2, 1]
    assert "B starts" in read_one(f"# B to move\n{NAMES}").warnings[0]
    for text in (f"# O to move\n{TOMEK}", f"1\n# O to move\n{TOMEK}", f"{TOMEK}O's turn"):
        record = read_one(text)
        assert (record.game.player, record.warnings) == (2, [])


@pytest.mark.parametrize("mark", ["#", "//"])
def test_a_comment_is_no_table_header(mark):
    game = read_one(f"{mark} player 2 moves first\n{NAMES}", strict=True).game
    assert (game.history, game.movers[0]) == (BOX, 2)


@pytest.mark.parametrize("ending", ["wins", "loses", "ties"])
def test_a_puzzle_names_who_moves_first(ending):
    assert read_one(f"+-+ +\n|\n+ + +\nclassic, B moves first and {ending}").game.player == 2


@pytest.mark.parametrize("names", [("Bot²", "Ｂｏ™"), ("1e3", "007"), ("+7", "2.50")])  # noqa: RUF001
def test_a_table_keeps_its_names(names):
    text = "player,r1,c1,r2,c2\n{},0,0,0,1\n{},0,0,1,0".format(*names)
    assert read_one(text, strict=True).players == names


@pytest.mark.parametrize("cell", ["pass", "12", "?", "a1-b1-c1"])
def test_a_cell_that_names_no_stick_is_refused(cell):
    with pytest.raises(FormatError, match="line 3"):
        read_one(f"move,player,stick\n1,A,b1\n2,B,{cell}")


def test_a_table_without_moves_is_no_empty_game():
    with pytest.raises(FormatError, match="no row is a move"):
        read_one("move,player,stick\n-,,\n1,A,b1\n2,B,a2", "table")


def test_a_drawing_with_unknown_dots_is_refused_as_a_drawing():
    with pytest.raises(FormatError, match="rows of dots"):
        read_one("x---x   x\n|\nx   x---x")


def test_what_the_caller_says_outranks_a_comment():
    record = read_one(f"# classic\n{ROWS}", extra_turn=False)
    assert not record.game.extra_turn and "'classic', but" in record.warnings[0]


@pytest.mark.parametrize(
    "extra",
    [{"starts": "B"}, {"toPlay": 2}, {"reslt": 1}, {"meta": {"winner": 2}}, {"comment": "A wins"}],
)
def test_a_key_that_bears_on_the_game_is_named(extra):
    assert len(read_one(json.dumps(STATED | extra)).warnings) == 1


@pytest.mark.parametrize("quote", ["> ", ">", "> > ", ">>> "])
@pytest.mark.parametrize("text", [*UNSTATED, DRAWING, TOMEK, f"```\n{DRAWING}```"])
def test_quoting_makes_no_difference(quote, text):
    quoted = "".join(quote + line for line in text.splitlines(keepends=True))
    assert read_one(quoted, strict=True).game == read_one(text).game


@pytest.mark.parametrize(
    "text",
    [
        "1. A: b1 2. B: a2 3. A: c2 4. B: b3",
        "Ann Lee: b1\nBo: a2\nAnn Lee: c2\nBo: b3",
        "Ann: (0,0)-(0,1)\nBo: (0,0)-(1,0)\nAnn: (0,1)-(1,1)\nBo: (1,0)-(1,1)",
        "#,Player,Move\n1,A,b1\n2,B,a2\n3,A,c2\n4,B,b3",
        "#\tPlayer\tMove\n1\tA\tb1\n2\tB\ta2\n3\tA\tc2\n4\tB\tb3",
        "P1: 0,0,0,1\nP2: 0,0,1,0\nP1: 0,1,1,1\nP2: 1,0,1,1",
        "| # | Player | Move |\n|---|---|---|\n|1|P1|b1|\n|2|P2|a2|\n|3|P1|c2|\n|4|P2|b3|",
        "H(0,0) V(0,0) V(0,1) H(1,0)",
        "0,0 -> 0,1\n0,0 -> 1,0\n0,1 -> 1,1\n1,0 -> 1,1",
        "r(a6,h) b(a5,v) r(b5,v) b(a5,h)",
        json.dumps([{"from": stick[:2], "to": stick[2:]} for stick in BOX], indent=1),
        json.dumps([{"x1": c1, "y1": r1, "x2": c2, "y2": r2} for r1, c1, r2, c2 in BOX]),
    ],
)
def test_spellings_with_movers_and_directions(text):
    assert read_one(text, strict=True).game.history == BOX


@pytest.mark.parametrize("text", ["A: b1\nA: a2", "r(a6,h) r(a5,v)", "Ann: b1\nAnn: a2"])
def test_a_mover_before_a_move_is_checked(text):
    assert "move 2: the recorded mover is wrong" in read_one(text).warnings[0]


def test_a_tab_is_doubted_only_where_its_width_matters():
    assert "tab" in read_one("+---+---+\n\t|\n+---+   +").warnings[0]
    for text in ("+---+\n\t|\n+---+", "\t+---+\n\t    |\n\t+---+", "+-------+\n\t|\n+-------+"):
        assert (0, 1, 1, 1) in read_one(text, strict=True).game.sticks()


def test_a_warning_names_one_line(cli):
    assert "<stdin>, line 6: 'hello'" in cli("judge", stdin=DRAWING + "hello").stderr

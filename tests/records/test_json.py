"""JSON and pasted Python: their spellings, lists of games, unknown keys, and codes."""

import io
import json
import tracemalloc
import warnings

import pytest

from doublecross import DotsAndBoxes, FormatError, Tomek, read_games
from doublecross.records.text import lines
from doublecross.records.text.values import MAX_PYTHON_CHARS

from support import played, read_all, read_one

BOX = [(0, 0, 0, 1), (0, 0, 1, 0), (1, 0, 1, 1), (0, 1, 1, 1)]
PAIRS = [(stick[:2], stick[2:]) for stick in BOX]
FULL = list(DotsAndBoxes().legal_moves())
STATED = {"rows": 3, "cols": 3, "rules": "classic", "moves": BOX}
BOXES_2X3 = {"rows": 3, "cols": 4}


def read_on(text, format=None, **options):
    errors = []
    records = read_all(text, format, on_error=errors.append, **options)
    return records, [str(error).removeprefix("<stream>, ") for error in errors]


@pytest.mark.parametrize(
    "text",
    [
        str(PAIRS),
        json.dumps(PAIRS, indent=2),
        str({"moves": PAIRS}),
        str([PAIRS]),
        "[(0,0)-(0,1), (0,0)-(1,0), (1,0)-(1,1), (0,1)-(1,1)]",
        str(BOX)[1:-1],
        '["b1", "a2", "b3", "c2"]',
        "('B1', 'A2', 'B3', 'C2',)",
        f"moves = np.array({BOX}, dtype=np.int8);",
        "array([[0., 0., 0., 1.],\n [0., 0., 1., 0.],\n [1., 0., 1., 1.],\n [0., 1., 1., 1.]])",
        f"{{\u201cmoves\u201d: {BOX}, \u2018comment\u2019: \u201cgame #1 (\u201d}}",
        f'{{"moves": {json.dumps(BOX)}, // done ]\n "extra_turn": false, "event": null,\n}}',
    ],
)
def test_spellings_of_one_game(text):
    assert read_one(text, strict=True).game.history == BOX


@pytest.mark.parametrize(
    "text",
    [str(PAIRS), "\n".join(map(str, BOX)), "[[0 0 0 1]\n [0 0 1 0]\n [1 0 1 1]\n [0 1 1 1]]"],
)
def test_the_moves_format_is_more_than_json(text):
    assert read_one(text, "moves", strict=True).game.history == BOX


def test_python_keeps_names_as_they_are():
    text = r"""{'moves': [], 'players': ['O’Brien “Jr” #1', "\ud83d\ude00 a\/b"], 'event': '\d'}"""  # noqa: RUF001
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        warnings.simplefilter("ignore", ResourceWarning)  # From what other tests left behind.
        record = read_one(text)
    assert record.players == ("O\u2019Brien \u201cJr\u201d #1", "\U0001f600 a/b")
    assert (record.event, caught) == (r"\d", [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{'moves': [], 'moves': [1]}", "given twice"),
        ("[{(0,0,0,1), (0,0,1,0)}]", "column 2.*a set has no order"),
        ("{'moves': [], 1: 2}", "a key must be text"),
        ("[(0,0,0,1),\n (0,0,x,0)]", "line 2: not valid Python: column 7, at 'x"),
        ("[(0,0,0,1),\n (0,0,1,0),", "ends before its brackets"),
        ("[(0,0,0,2-1)]", "expected a number"),
        ("[(0,0,0,1j)]", "expected a number"),
        ("[(0,0,0,__import__('os').getpid())]", "expected a number"),
        ("[[0,0,0,1]] and more", "column 13"),
        ("[(0,0,0," + "-" * 10**5 + "1),]", "not a formula"),
        ("[(0,0,0," + "1+" * 10**5 + "1),]", "not a formula"),
        ("[(0,0,0,f'" + "{1}" * 80_000 + "')]", "not valid Python"),
        (f"[(0,0,0,{'9' * 5000}),]", "too many digits"),
        ("{'moves': [" + "(0,0,0,1)," * MAX_PYTHON_CHARS + "]}", "at most 250,000 characters"),
        ('{"moves":[],"a":' + "[" * 32 + "]" * 32 + "}", "nest at most 32"),
        ('{"moves":[],"a":"' + "],[" * 99 + '","b":' + "[" * 32 + "]" * 32 + "}", "at most 32"),
        ("(" * 10**6, "nest at most 32"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_in_literals(text, message):
    with pytest.raises(FormatError, match=message):
        read_all(text)


def test_a_long_list_of_tuples_is_not_held_to_the_limit_on_python():
    moves = [(0, c, 0, c + 1) for c in range(MAX_PYTHON_CHARS // 10)]
    assert read_one(str(moves), rows=2, cols=10**6).game.history == moves


@pytest.mark.parametrize("indent", [None, 0, 2, "\t"])
@pytest.mark.parametrize("wrap", [list, lambda moves: {"moves": moves}], ids=["list", "record"])
def test_each_game_of_a_list_has_its_line_and_fails_alone(monkeypatch, indent, wrap):
    games = [wrap(FULL)] * 40
    games[7] = wrap([(0, 0, 1, 1)])
    text = json.dumps(games, indent=indent)
    monkeypatch.setattr(lines, "MAX_DOCUMENT_LINES", 1000)
    records, errors = read_on(text)
    assert [record.game.history for record in records] == [FULL] * 39
    height = json.dumps(games[0], indent=indent).count("\n") + 1
    assert records[3].line == (1 if indent is None else 2 + 3 * height)
    place = "line 1: game 8" if indent is None else f"line {2 + 7 * height}"
    assert len(errors) == 1 and errors[0].startswith(f"{place}: move 1")


@pytest.mark.parametrize("indent", [None, 1])
def test_a_list_of_games_takes_no_more_memory_than_its_longest_line(indent):
    content = json.dumps([{"moves": BOX, "comment": [[0]] * 200}] * 250, indent=indent).encode()
    stream = io.BytesIO(content)
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_games(stream)) == 250
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 3 * 2**20


@pytest.mark.parametrize(
    "bad",
    [
        '{"moves": [[0,0 0,1]]}',
        '{"moves": [[0,0,0,1]}',
        '{"moves": [[0,0,0,1]]]}',
        '{"moves": [], "moves": 1}',
        '{"a": ' + "[" * 40 + "]" * 40 + "}",
        "7",
        "",
    ],
)
@pytest.mark.parametrize("index", [0, 1])
def test_bad_json_in_a_list_spoils_no_other_game(bad, index):
    games = [json.dumps(STATED)] * 2
    games.insert(index, bad)
    records, errors = read_on("[\n" + ",\n".join(games) + "\n]")
    assert len(records) == 2
    assert [error.split(":")[0] for error in errors] == [f"line {index + 2}"]


@pytest.mark.parametrize("cut", [2, 20])
def test_a_list_that_is_cut_short_says_so(cut):
    records, errors = read_on(json.dumps([STATED] * 3, indent=1)[:-cut])
    assert len(records) == (3 if cut == 2 else 2)
    assert len(errors) == 1 and "ends before its brackets" in errors[0]


@pytest.mark.parametrize("layout", ["{}\n{}\n{}\n", "[\n{},\n{},\n{}\n]"])
@pytest.mark.parametrize("index", [0, 1, 2])
def test_an_oversized_line_spoils_no_other(monkeypatch, layout, index):
    monkeypatch.setattr(lines, "MAX_DOCUMENT_CHARS", 10**5)
    games = [json.dumps(BOX)] * 2
    games.insert(index, json.dumps(BOX * 10**4))
    records, errors = read_on(layout.format(*games))
    assert len(records) == 2
    assert errors == [f"line {index + 1 + layout.startswith('[')}: {lines.TOO_LARGE}"]


def test_a_string_may_hold_a_line_break():
    text = '{"game": "R(b1,v);\nB(f3,v);"}\n'
    assert read_one(text).game.ply == 2
    assert read_on(text * 3)[1][0].endswith("lines 1 to 6 were not read")


def test_a_lost_bracket_names_the_lines_that_it_hides():
    whole = json.dumps(BOX, indent=1)
    records, errors = read_on(f"{whole[:-1]}\n{whole}")
    assert not records and errors[0].endswith("lines 1 to 52 were not read")


def test_files_joined_by_cat():
    parts = [json.dumps(STATED, indent=1)] * 2 + [str(BOX), json.dumps([BOX, BOX])]
    assert [record.game.history for record in read_all("".join(parts))] == [BOX] * 5


@pytest.mark.parametrize(
    "games",
    [
        [[0, 9, 3], [2, 12, 5]],
        [[0, 9, 3, 10], [2, 12, 5, 11, 4]],
        [[], [0, 9]],
        [["P1(h,0,0)"], ["P1(h,0,1)", "P2(v,0,0)"]],
    ],
)
@pytest.mark.parametrize("indent", [None, 1])
def test_a_list_of_openspiel_games(games, indent):
    records = read_all(json.dumps(games, indent=indent), strict=True, **BOXES_2X3)
    assert [record.game.ply for record in records] == list(map(len, games))


def test_games_of_four_actions_are_not_guessed():
    text = "[[0,9,3,10],[2,12,5,11]]"
    with pytest.raises(FormatError, match=r"not a stick.*OpenSpiel") as raised:
        read_all(text, **BOXES_2X3)
    assert raised.value.missing == "format"
    assert len(read_all(text, "openspiel", **BOXES_2X3)) == 2


@pytest.mark.parametrize("value", ['"n/a"', "null", "[0]"])
def test_a_bad_first_value_leaves_a_game_one_game(value):
    records, errors = read_on(f"[[{value},0,0,1],[0,0,1,0]]")
    assert not records and len(errors) == 1 and errors[0].startswith("line 1: move 1: ")


@pytest.mark.parametrize("text", ["[[0,1,2],[0,0,1,0]]", "[[0,0,1]]", "[[0,1],[0,2]]"])
def test_a_slip_in_a_list_of_sticks_is_no_list_of_openspiel_games(text):
    records, errors = read_on(text, "moves", **BOXES_2X3)
    assert not records and "expected 4 integers" in errors[0]
    assert len(read_on(text, **BOXES_2X3)[0]) == 0


@pytest.mark.parametrize(
    "first", [json.dumps(BOX), json.dumps(STATED), str(BOX), "# games\n[0,1,2,3,4]"]
)
def test_a_pipe_is_answered_line_by_line(first):
    class Pipe(io.TextIOBase):
        unread = (first + "\n",)

        def read(self, size):
            (line,), self.unread = self.unread, ()
            return line

    assert next(read_games(Pipe(), rows=3, cols=3)).game.ply >= 4


def test_json_under_a_title_is_still_json():
    records, errors = read_on("Friday's games\n" + json.dumps(STATED, indent=1))
    assert not errors and "Friday's games" in records[0].warnings[0]


@pytest.mark.parametrize(
    ("record", "options", "named"),
    [
        ({"rule": "classic", "moves": BOX}, {}, "'rule'.*alternate"),
        ({"Size": 3, "id": 1, "rules": "classic", "moves": BOX}, {}, "'Size', 'id'.*9x9 dots"),
        ({"rule": "classic", "moves": BOX}, {**BOXES_2X3, "extra_turn": False}, "'rule'"),
        ({**STATED, "start": {"turn": 2}}, {}, "'turn' in \"start\""),
        ({**STATED, "result": {"winer": 1}}, {}, "'winer' in \"result\""),
        ({"game": "tomek", "T": [0, 0], "moves": []}, {}, "'T'"),
        ({"wild": None, "game": "tomek", "start": {"board": ["...."] * 4, "next": 2}, "moves": []},
         {}, "'next' in \"start\""),
        ({"game": "r(a1,h)", "Winer": "R"}, {}, "'Winer'"),
    ],
)  # fmt: skip
def test_an_unknown_key_is_named_where_a_default_stands_in(record, options, named):
    with pytest.raises(FormatError, match=named):
        read_all(json.dumps(record), strict=True, **options)
    assert len(read_one(json.dumps(record), **options).warnings) == 1


@pytest.mark.parametrize(
    ("record", "named"),
    [
        ({"move": BOX}, "'move'"),
        ({"size": 20, "moves": [[15, 0, 15, 1]]}, "off the board.*'size'"),
        ({"gmae": "tomek", "moves": [[0, 0]]}, "'gmae'"),
        ({"R": "a", "games": []}, "'games'"),
        ({"game": [{"peice": "r(a1,h)"}]}, "'peice'"),
    ],
)
def test_an_error_names_the_key_that_may_have_caused_it(record, named):
    with pytest.raises(FormatError, match=named):
        read_all(json.dumps(record))


@pytest.mark.parametrize(
    ("record", "options"),
    [
        ({**STATED, "id": 7}, {}),
        ({"moves": BOX, "id": 7}, {**BOXES_2X3, "extra_turn": True}),
        ({"game": "tomek", "wild": None, "id": 7, "moves": []}, {}),
    ],
)
def test_extra_keys_are_passed_over_where_nothing_is_assumed(record, options):
    assert read_one(json.dumps(record), **options).warnings == []


POSITIONS = [played(DotsAndBoxes(3, 3, True), BOX), played(Tomek((1, 1)), [(0, 0)])]
CODES = [game.code() for game in POSITIONS]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(CODES),
        "\n".join(CODES).upper(),
        "\n".join(CODES).lower(),
        "# saved\n" + "".join(f" {code!r},  # next\n" for code in CODES),
        json.dumps(CODES, indent=1),
    ],
)
def test_codes(text):
    assert [record.game for record in read_all(text, strict=True)] == POSITIONS


def test_a_bad_code_fails_alone():
    records, errors = read_on(f"boxes_2x2_classic_99_4_A\n{CODES[0]}")
    assert [record.line for record in records] == [2]
    assert len(errors) == 1 and errors[0].startswith("line 1: ") and "99 sticks" in errors[0]


@pytest.mark.parametrize(
    ("code", "options", "message"),
    [
        (CODES[0], BOXES_2X3, "options say 3x4"),
        (CODES[0], {"extra_turn": False}, "options say alternate"),
        (CODES[0], {"player": 1}, "options say player 1"),
        (CODES[1], BOXES_2X3, "this is Tic-Tac-Toe-Tomek"),
        ("tomek_XXX13_O", {"strict": True}, "no game reaches"),
    ],
)
def test_options_may_not_contradict_a_code(code, options, message):
    with pytest.raises(FormatError, match=message):
        read_all(code, **options)

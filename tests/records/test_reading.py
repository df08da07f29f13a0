import io
import json

import pytest

from doublecross import DotsAndBoxes, FormatError, Result, read_games
from doublecross.records.text import lines

from support import EXAMPLES, data_rows, played, read_all, read_one

GAME_FILES = sorted(
    path for path in EXAMPLES.glob("*.*") if path.suffix not in (".py", ".mjs", ".out")
)

BOX = [(0, 0, 0, 1), (0, 0, 1, 0), (1, 0, 1, 1), (0, 1, 1, 1)]
ROWS = "0,0,0,1\n0,0,1,0\n1,0,1,1\n0,1,1,1\n"

WAYS_TO_SAVE = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "gb18030": lambda text: text.encode("gb18030"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "empty lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "indented": lambda text: "".join("   " + line for line in text.splitlines(keepends=True)),
    "in a Markdown block": lambda text: f"```text\n{text}```\n",
    "coloured": lambda text: text.replace("\n", "\x1b[0m\n\x1b[1;31m"),
    "upper case": str.upper,
    "lower case": str.lower,
}


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize("path", GAME_FILES, ids=lambda path: path.name)
def test_every_example_however_it_is_saved(path, way):
    options = {"rows": 3, "cols": 4} if "openspiel" in path.name else {}
    clean = list(read_games(path, strict=True, **options))
    saved = read_all(WAYS_TO_SAVE[way](path.read_text("utf-8")), strict=True, **options)
    assert clean
    assert [(r.game, r.game.history) for r in saved] == [(r.game, r.game.history) for r in clean]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(BOX),
        json.dumps(BOX, indent=2),
        json.dumps([{"moves": BOX, "comment": "passed over"}], indent=1),
        str(BOX),
        str({"moves": BOX, "extra_turn": False, "players": None}),
        "# a game\nmoves = [\n (0,0,0,1), # first (\n (0,0,1,0),\n (1,0,1,1),\n (0,1,1,1),\n]",
        "moves: list[tuple] = ((0,0,0,1), (0,0,1,0), (1,0,1,1), (0,1,1,1),)",
        "array([[0, 0, 0, 1],\n   [0, 0, 1, 0],\n   [1, 0, 1, 1],\n   [0, 1, 1, 1]])",
        "[[0.0,0,0,1.0],[0,0,1,0],[1,0,1,1],[0,1,1,np.int64(1)]]",
        ROWS,
        ROWS.replace(",", ";"),
        ROWS.replace(",", "\t"),
        ROWS.replace(",", "  "),
        ROWS.replace(",", ";").replace("1", "1,0"),
        ROWS.replace("1", '"1.0"'),
        "Club night 12\n,,,\nR1,C1,R2,C2\n" + ROWS,
        ROWS.replace(",", " ").replace("1", "1.000e+00"),
        "# saved by hand\n# r1 c1 r2 c2\n" + ROWS,
        "a,b,c,d\n" + ROWS,
        "x1,y1,x2,y2\n0,0,1,0\n0,0,0,1\n0,1,1,1\n1,0,1,1",
        ",r1,r2,c1,c2,player\n0,0,0,0,1,A\n1,0,1,0,0,B\n2,1,1,0,1,A\n3,0,1,1,1,B",
        "b1 a2 b3 c2",
        "1.b1 2.a2\n3. b3 4. c2",
        "b1a2b3c2",
    ],
)
def test_spellings_of_one_game(text):
    assert read_one(text, strict=True).game.history == BOX


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "is empty"),
        ("hello there", {}, "cannot tell the format.*pass format="),
        (b"PK\3\4....", {}, "zip archive"),
        (b"\x89PNG\0\0", {}, "not a text file"),
        ("Case #1: Draw", {}, "read its input"),
        ("[[0,0,0,1],\n[0,0 1,0]]", {}, "line 2: not valid JSON: column 6"),
        ("[[0,0,0,1],", {}, "ends before its brackets"),
        ("[[0,0,0,1.5]]", {}, "move 1: 1.5 is not an integer"),
        ("[" * 10**5, {}, "nest at most 32"),
        (f"[[{'9' * 5000}]]", {}, "too many digits"),
        ("[0,1,2]", {}, "pass rows= and cols="),
        ("[0,99]", {"rows": 3, "cols": 3}, "move 2: action 99 is off the board"),
        ("0,0,0,1\n0,0,x,0", {}, "line 2: move 2: 'x' is not an integer"),
        ("0,0,0,x\n0,0,1,0", {}, "line 1: move 1"),
        ("0,0,0,1\n0,0,1", {}, "line 2: move 2: expected 4"),
        ("0,0,0,1\n#REF!,0,1,0", {}, "line 2: move 2: '#REF!'"),
        ('{"moves":[],"rows":4}', {}, "or neither"),
        ("r1,c1,r2,r2\n0,0,0,1", {}, "once each"),
        ("r1,c1,r2,c2\n0,0,0,1,5", {}, "line 2: this row has 5 values"),
        ("b1 b2", {}, "move 2: b2 names a box"),
        ("b1\nn1", {}, "line 2: move 2.*pass rows="),
        ("b1", {"extra_turn": False}, "rule is classic"),
        ('{"moves":[],"version":2}', {}, "newer doublecross"),
        ('{"moves":[],"moves":[1]}', {}, "given twice"),
        ('{"moves":[],"rules":"classic","extra_turn":false}', {}, '"extra_turn" is false'),
        ('{"moves":[],"rows":3,"cols":3}', {"rows": 4, "cols": 4}, "options say 4x4"),
        ('{"game":"boxes"}', {}, 'needs "moves"'),
        ('{"game":"r(a1,h);b(f6,v)"}', {}, r"move 2: .*off the board.*b\(f6,v\)"),
        ("+-+ +\n+ +", {}, "line 2: this row has 2 dots"),
        ("+-+ +\n |\n+ + +", {}, "line 2: column 2"),
        ("+ +\n|\n+ +\n|", {}, "line 4: this looks like part of the drawing"),
        ("+ +\n+ +\nB to move", {"player": 1}, "options say player 1"),
        ("+-+-+ +\n|A|A|\n+-+-+ +", {"extra_turn": True}, "pass player="),
        ("2\n" + "....\n" * 4, {}, "count of cases is 2"),
        ("1\n....\n..Z.\n....\n....", {}, "line 3, case #1: 'Z'"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_faults_name_their_place_and_cause(text, options, message):
    with pytest.raises(FormatError, match=f"^<stream>.*{message}"):
        read_all(text, **options)


@pytest.mark.parametrize("text", ["[" + "0," * 10**5, "[\n" + "0,\n" * 10**5, ROWS * 10**4])
def test_a_document_past_the_limit_is_refused(monkeypatch, text):
    monkeypatch.setattr(lines, "MAX_DOCUMENT_CHARS", 10**5)
    with pytest.raises(FormatError, match="at most 16 MiB"):
        read_all(text)


@pytest.mark.parametrize("bad", ["[[0,0,0,1],", '{"moves": [[0,0', "[[0,0,1,1]]", '{"moves'])
@pytest.mark.parametrize("index", [0, 1, 3])
def test_a_bad_line_spoils_no_other(bad, index):
    games, errors = [json.dumps(BOX)] * 3, []
    games.insert(index, bad)
    assert len(read_all("\n".join(games), on_error=errors.append)) == 3
    assert [str(error).split(":")[0] for error in errors] == [f"<stream>, line {index + 1}"]


@pytest.mark.parametrize("rows", [3, 5])
def test_a_board_of_the_wrong_height_spoils_no_other(rows):
    errors = []
    text = "3\n" + "\n".join("....\n" * height for height in (4, rows, 4))
    assert [record.case for record in read_all(text, on_error=errors.append)] == [1, 3]
    assert len(errors) == 1


def test_a_batch_is_read_lazily():
    stream = io.BytesIO(b"[[0,0,0,1]]\n" * 10**5)
    next(read_games(stream))
    assert stream.tell() < 10**5


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (json.dumps({"moves": BOX, "rows": 2, "cols": 2, "result": {"winner": 1}}), "winner"),
        (json.dumps({"moves": BOX, "result": {"winner": 2}}), "an unfinished game"),
        ('{"game":"r(a1,h);r(b1,h)"}', "move 2: the recorded mover"),
        ('{"game":"r(a1,h)","RScore":"3","BScore":0,"winner":"U"}', "says 3-0"),
        ("+-+\n| |\n+-+", "no owner"),
        ("My game\n" + ROWS, "line 1: 'My game'"),
        ("r1,c1,r2,c2,time\n0,0,0,1,12", "'time' was not read"),
    ],
)
def test_disagreements_warn_and_strict_refuses_them(text, warning):
    (found,) = read_one(text).warnings
    assert warning in found
    with pytest.raises(FormatError, match=warning):
        read_one(text, strict=True)


def test_a_resignation_is_no_disagreement():
    record = read_one('{"moves":[],"result":{"winner":2,"reason":"resignation"}}', strict=True)
    assert record.result == Result(2, "resignation")


@pytest.mark.parametrize(("name", "encoding"), [("红方", "gb18030"), ("Müller", "cp1252")])
def test_names_in_legacy_encodings(name, encoding):
    assert read_one(f'{{"R":"{name}","B":"b","game":""}}'.encode(encoding)).players == (name, "b")


def test_ccgc_rows_run_upwards():
    assert read_one('{"game":"R(a1,h);B(b1,v)"}').game.history == [(5, 0, 5, 1), (4, 1, 5, 1)]


@pytest.mark.parametrize(
    "drawing",
    [
        "+-+ +\n|2|\n+-+ +\n\n+ + +",
        "+--+  +\n|b |\n+--+  +\n+  +  +",
        "    a b c d e\n  1 +---+   +\n  2 | B |\n  3 +---+   +\n  4\n  5 +   +   +",
    ],
)
@pytest.mark.parametrize("extra_turn", [False, True])
def test_diagrams_of_any_width_infer_the_turn(drawing, extra_turn):
    expected = played(DotsAndBoxes(3, 3, extra_turn), BOX)
    assert read_one(drawing, extra_turn=extra_turn, strict=True).game == expected


@pytest.mark.parametrize("spelling", ["actions", "action_strings"])
def test_games_refereed_by_openspiel(spelling):
    for row in data_rows("openspiel.jsonl"):
        size = {"rows": row["box_rows"] + 1, "cols": row["box_cols"] + 1}
        for text in (json.dumps(row[spelling]), " ".join(map(str, row[spelling]))):
            game = read_one(text, "openspiel", strict=True, **size).game
            first, second = game.scores()
            assert game.is_over and first - second == row["first_player_margin"]


def test_championship_records(shared):
    records = {path.name: next(read_games(path)) for path in (shared / "ccgc").glob("*.txt")}
    wrong = records.pop("old-string-2017.txt")
    assert (wrong.game.scores(), wrong.result.winner, len(wrong.warnings)) == ((4, 21), 1, 1)
    assert len(records) == 19
    for record in records.values():
        assert (record.game.winner(), record.warnings) == (record.result.winner, [])

"""Move lists in every spelling, with their numbers, remarks and results."""

import random
from itertools import groupby

import pytest

from doublecross import FormatError, Result
from doublecross.games.notation import column_letters, move_name
from doublecross.records.formats.openspiel import action_of
from doublecross.records.lists import listing

from support import random_game, read_all, read_one

BOX = [(0, 0, 0, 1), (0, 0, 1, 0), (1, 0, 1, 1), (0, 1, 1, 1)]
TUPLES = "".join(f"{stick}\n" for stick in BOX)
NUMPY = "[[0 0 0 1]\n [0 0 1 0]\n [1 0 1 1]\n [0 1 1 1]]\n"
STATE = "[Meta]\nVersion: 1\n\n[Game]\n{}\n[State]\n{}\n"


def dots(stick):
    r1, c1, r2, c2 = stick
    return f"{column_letters(c1)}{r1 + 1}-{column_letters(c2)}{r2 + 1}"


def turns(game, spell):
    runs = groupby(zip(game.movers, game.history, strict=True), key=lambda pair: pair[0])
    return [", ".join(spell(stick) for _, stick in run) for _, run in runs]


def numbered(items, start=1, together=1):
    groups = [" ".join(items[at : at + together]) for at in range(0, len(items), together)]
    return [f"{number}. {group}" for number, group in enumerate(groups, start)]


def in_columns(items, count):
    height = -(-len(items) // count)
    return ["    ".join(items[row::height]) for row in range(height)]


def names(game):
    return [move_name(stick) for stick in game.history]


SPELLINGS = {
    "from 0": lambda game: numbered(names(game), 0),
    "two columns": lambda game: in_columns(numbered(names(game)), 2),
    "three columns of turns": lambda game: in_columns(numbered(turns(game, dots)), 3),
    "newest first": lambda game: numbered(names(game))[::-1],
    "shuffled": lambda game: random.Random(0).sample(numbered(names(game)), game.ply),
    "pairs of moves": lambda game: numbered(names(game), together=2),
    "pairs of turns": lambda game: numbered(turns(game, move_name), together=2),
    "every fifth number": lambda game: [
        f"{at + 1}. " + " ".join(names(game)[at : at + 5]) for at in range(0, game.ply, 5)
    ],
    "bare numbers": lambda game: [f"{n}\t{name}" for n, name in enumerate(names(game), 1)],
    "marks and comments": lambda game: [f"{m}?! {{a2 was\nbetter}} # 3. b1" for m in names(game)],
    "tuples": lambda game: map(str, game.history),
    "tuples with commas": lambda game: [f"{stick}," for stick in game.history],
    "lists": lambda game: [str(list(stick)) for stick in game.history],
    "linked dots": lambda game: ["({},{})-({},{})".format(*stick) for stick in game.history],
    "bare dots": lambda game: ["{},{}-{},{}".format(*stick) for stick in game.history],
    "pairs of dots": lambda game: [str((stick[:2], stick[2:])) for stick in game.history],
    "numbered dots": lambda game: numbered(turns(game, lambda s: f"{s[:2]} \u2013 {s[2:]}")),
}


def some_game(seed):
    rng = random.Random(seed)
    return random_game(seed, rng.randint(3, 15), rng.randint(3, 15), moves=rng.choice([9, None]))


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_random_games_read_back(spelling):
    for seed in range(12):
        random.seed(seed)
        game = some_game(seed)
        text = "\n".join(SPELLINGS[spelling](game))
        read = read_one(text, rows=game.rows, cols=game.cols, extra_turn=True, strict=True)
        assert read.game.history == game.history


@pytest.mark.parametrize("dtype", [int, float])
@pytest.mark.parametrize("shape", [(-1, 4), (-1, 2, 2)])
@pytest.mark.parametrize("format", [None, "moves"])
def test_what_numpy_prints(dtype, shape, format):
    numpy = pytest.importorskip("numpy")
    games = [random_game(seed, 12, 3) for seed in range(3)]
    arrays = [numpy.array(game.history, dtype).reshape(shape) for game in games]
    for text in ("\n".join(map(str, arrays)), str(numpy.array(arrays))):
        records = read_all(text, format, rows=12, cols=3, strict=True)
        assert [record.game.history for record in records] == [game.history for game in games]
    long = numpy.array(random_game(0, 15, 15).history, dtype).reshape(shape)
    with pytest.raises(FormatError, match="left out"):
        read_all(str(long), format, rows=15, cols=15)


def test_files_that_state_their_board_read_back():
    for seed in range(12):
        game = some_game(seed)
        height, width = game.rows - 1, game.cols - 1
        sticks = [f"({c1}, {r1}) - ({c2}, {r2})" for r1, c1, r2, c2 in game.history]
        actions = [str(action_of(stick, game.rows, game.cols)) for stick in game.history]
        for text in (
            "\n".join(["# saved", f"{width},{height}", *sticks]),
            STATE.format(f"dots_and_boxes(num_cols={width},num_rows={height})", "\n".join(actions)),
        ):
            read = read_one(text, strict=True).game
            assert (read, read.history) == (game, game.history)


@pytest.mark.parametrize("format", [None, "openspiel"])
@pytest.mark.parametrize("parameters", ["", "(num_rows=3)", "(num_cols=4,utility_margin=true)"])
def test_what_openspiel_serializes(parameters, format):
    pyspiel = pytest.importorskip("pyspiel")
    theirs = pyspiel.load_game("dots_and_boxes" + parameters)
    state, rng = theirs.new_initial_state(), random.Random(1)
    text = pyspiel.serialize_game_and_state(theirs, state)
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    text += pyspiel.serialize_game_and_state(theirs, state)
    empty, full = (record.game for record in read_all(text, format, strict=True))
    assert (empty.ply, empty.open_sticks) == (0, theirs.num_distinct_actions())
    assert full.is_over
    assert full.movers == [step.player + 1 for step in state.full_history()]


@pytest.mark.parametrize(
    "text",
    [
        "1. b1 2. a2\n3. b3\n4. c2*",
        "1. b1\n1... a2\n2. b3 c2",
        "Move 1: b1\nMove 2: a2\nMove 3: b3\nMove 4: c2",
        "{an opening}\n1. b1 2. a2 3. b3 4. c2",
        "- b1\n- a2\n- b3\n- c2.",
        "1) A1 - B1 2) a2\u2013a1 3) a2 to b2 4) b1->b2",
        "(0,0) (0,1)\n(0,0) (1,0)\n(1,0) (1,1)\n(0,1) (1,1)",
        "[(0,0)-(0,1), (0,0)-(1,0), (1,0)-(1,1), (0,1)-(1,1)]",
        TUPLES.replace("1", "np.int64(1)"),
    ],
)
def test_spellings_of_one_game(text):
    assert read_one(text, strict=True).game.history == BOX


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Club night, game 3\n1.b1 2.a2 3.b3 4.c2", "line 1: 'Club night' was not understood"),
        ("Player1 vs Player2\nb1 a2 b3 c2", "'Player1 vs Player2'"),
        ("Round 2: 1.b1 2.a2 3.b3 4.c2", "'Round 2:'"),
        ("3. March\n1.b1 2.a2 3.b3 4.c2", "'3. March'"),
        ("1.b1 2.a2 better was d1 3.b3 4.c2", "'better was d1'"),
        ("b1 a2 (forced) b3 c2", "'(forced)'"),
        ("b1 a2 b3 c2\nThanks for the game", "line 2: 'Thanks"),
        ("1.b1 2.a2 3.b3 4.c2 5.", "'5.'"),
        ("1.b1 2.a2 2.b3 3.c2", "count neither"),
        ("1. a1-b1 2. a1-a2 3. a2-b2, b1-b2", "count neither"),
        ("b1 a2 b3 c2 3-0", "says 3-0"),
        ("b1 a2 b3 c2 1-0", "says a win for player 1"),
        ("b1 a2 b3 c2 resign 0-1", "player 2 resigns"),
        ("My game\n" + TUPLES, "'My game'"),
        ("My game\n" + NUMPY, "'My game'"),
        ("My game\n2,1\n(0,0)-(1,0)\n(0,0)-(0,1)\n(0,1)-(1,1)\n(1,0)-(1,1)", "'My game'"),
        (STATE.format("dots_and_boxes(misere=True)", "0\n6\n2\n7"), "misere"),
    ],
)
def test_what_is_not_understood_is_named(text, warning):
    record = read_one(text)
    (found,) = record.warnings
    assert warning in found and record.game.history == BOX


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("1.f5 2.g8 3.j3 4.resign", Result(1, "resignation")),
        ("f5 g8 Resigns", Result(2, "resignation")),
        ("f5 g8 B resigns 1-0", Result(1, "resignation")),
        ("b1 a2 b3 c2 resign", Result(1, "resignation")),
        ("1. b1   3. b3\n2. a2   4. resign", Result(1, "resignation")),
        ("b1 a2 b3 c2\nScore: 0-1", Result(scores=(0, 1))),
    ],
)
def test_results(text, result):
    assert read_one(text, strict=True).result == result


def test_a_finished_game_with_its_score():
    game = random_game(3, 6, 6)
    record = read_one(" ".join(names(game)) + "\nResult: {}-{}".format(*game.scores()), strict=True)
    assert record.result == Result(game.winner(), scores=game.scores())


def test_numbers_that_start_again_are_another_game():
    first, second = read_all("1.f5 2.g8 3.resign\n\n1.b1 2.a2 3.b3 4.c2")
    assert (first.game.ply, first.result.winner, second.game.history) == (2, 2, BOX)
    assert second.line == 3 and "line 3: the move numbers start again" in first.warnings[0]


def test_each_game_keeps_its_own_result():
    first, second = read_all("1.f5 2.resign 1-0\n1.b1 2.a2 3.b3 4.c2 5-0")
    assert (first.result, second.result) == (Result(1, "resignation"), Result(scores=(5, 0)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1.b1 2.a2 3.j3 5.c2", "jump from 3 to 5"),
        ("1. b1 a2 2. j3 f5 4. c2 b3", "jump from 2 to 4"),
        ("7.b1 8.a2", "start at 7"),
        ("1.b1 2.a2 3.b3 2.c2", "2 is used again"),
        ("1.b1 2.pass 3.a2", "'pass' is not a move"),
        ("b1 a2 xx b3", "'xx b3' is not a move"),
        ("b1\nxx\nb3", "line 2: 'xx'"),
        ("b1 a2 ... c2", "left out"),
        ("b1 resign a2", "follow the resignation"),
        ("b1 a2 1-0\nb3 c2", "follow the result"),
        ("1. a1-c1", "spells it 'a1-c1'"),
        ("(0,0,0,1)\n(0,0,1)\n(1,0,1,1)", r"line 2: '\(0,0,1\)' is not a move"),
        ("(0,0,0,1)\n(0,0,1,0.5)", "line 2: move 2: '0.5' is not an integer"),
        ("(0,0)-(0,1)\n(0,-1)-(0,0)", "line 2: move 2: .*off the board"),
        (NUMPY[:-2], "before its brackets are closed"),
        ("2,1\n(0, 1) - (0, 2)", r"line 2: move 1: .*off the board.*\(0, 1\) - \(0, 2\)'$"),
        ("0,1\n(0, 0) - (0, 1)", "has no box"),
        ("2,1\n(0, 0) - (0, 1)\n2,1\n(0, 0) - (1, 0)", "line 3: '2,1'"),
        (STATE.format("tic_tac_toe()", "0"), "line 5: the game is 'tic_tac_toe"),
        (STATE.format("dots_and_boxes(num_rows=0)", "0"), "num_rows must be"),
        (STATE.format("dots_and_boxes()", "0\n12"), "line 8: move 2: action 12 is off"),
        ("[Game]\ndots_and_boxes()", r"then \[State\]"),
    ],
)
def test_faults_name_their_cause(text, message):
    with pytest.raises(FormatError, match=message):
        read_all(text)


def test_a_dropped_move_never_passes_in_silence():
    for seed in range(40):
        items = numbered(turns(random_game(seed, 6, 6), dots))
        del items[random.Random(seed).randrange(1, len(items) - 2)]
        with pytest.raises(FormatError, match="missing"):
            read_all(" ".join(items), strict=True)


@pytest.mark.parametrize("text", ["[0,9,3,10]\n[1,2,3,4]", "(0, 9, 3, 10)\n(1, 2, 3, 4)"])
def test_four_actions_a_line_are_still_games(text):
    assert [record.game.ply for record in read_all(text, rows=3, cols=4)] == [4, 4]


@pytest.mark.parametrize("unit", ["b1 ", "{", "( ", "[", "1.", "x ", "x:", "1 ", "(0,0) ", " "])
@pytest.mark.parametrize("format", ["golem", "moves"])
def test_long_nonsense_is_refused(unit, format):
    with pytest.raises(FormatError):
        read_all(
            "(0,0,0,1)\n" * (format == "moves") + unit * 100_000 + "x\n2.x", format, strict=True
        )


@pytest.mark.parametrize("spell", [move_name, lambda stick: ",".join(map(str, stick))])
def test_only_a_large_board_allows_a_long_list(monkeypatch, spell):
    monkeypatch.setattr(listing, "MAX_MOVES", 20)
    text = "\n".join(map(spell, random_game(0).history))
    assert read_one(text, rows=4, cols=4).game.is_over
    with pytest.raises(FormatError, match="line 21: a list may have at most 20 moves"):
        read_all(text)

"""Drawings as people and other programs make them, and the captions beside them."""

import io
import random
import tracemalloc
from itertools import cycle, islice

import pytest

from doublecross import DotsAndBoxes, FormatError, Tomek, write_games
from doublecross.records.formats import diagram
from doublecross.records.model import Options
from doublecross.records.text import lines
from doublecross.render.text import board_spans, caption

from support import random_game, read_all, read_one

# Three sticks and no box: counting gives B under either rule.
PLAIN = "+-+-+ +\n|\n+ + + +\n\n+ + + +\n"
# A owns a box: counting gives A under `classic`, and B under `alternate`.
OWNED = "+-+-+ +\n|A|\n+-+ + +\n      |\n+ +-+ +\n"
PRSBOXES = (
    "#A comment\n#\n.=.-. .#Here the width is set\n/C|    \n#Another\n.-. . .\n       \n. . .-.\n"
    "Anything illegal in column one determines height.\n=Analysis Random No\n"
)
SPELLINGS = {
    "plain": ("+", "-", "|", "AB", 1),
    "wide": ("+", "-", "|", "ab", 5),
    "stops": (".", "-", "|", "12", 1),
    "rings": ("o", "-", "|", "AB", 3),
    "stars": ("*", "-", "|", "12", 2),
    "bullets": ("•", "─", "│", "AB", 3),
    "kaggle": ("+", "-", "|", "12", 3, ".", "*"),
    "older kaggle": ("+", "-", "|", "12", 3, ".", "."),
}


def drawn(game, dot="+", across="-", down="|", owners="AB", width=1, no_stick=" ", no_owner=" "):
    sticks, text = set(game.sticks()), []
    for r in range(game.rows):
        gaps = [
            across * width if (r, c, r, c + 1) in sticks else no_stick.center(width)
            for c in range(game.cols - 1)
        ]
        text.append(dot + dot.join(gaps) + dot)
        row = ""
        for c in range(game.cols * (r < game.rows - 1)):
            row += down if (r, c, r + 1, c) in sticks else no_stick
            if c < game.cols - 1:
                row += (no_owner + owners)[game.owner(r, c) or 0].center(width)
        text.append(row)
    return "\n".join(text)


def some_game(seed, extra_turn=None):
    rng = random.Random(seed)
    rows, cols = rng.randint(2, 7), rng.randint(2, 7)
    extra_turn = rng.random() < 0.5 if extra_turn is None else extra_turn
    return random_game(seed, rows, cols, extra_turn, rng.randint(0, 2 * rows * cols))


def games_in(text, **options):
    return [record.game for record in read_all(text, strict=True, **options)]


@pytest.mark.parametrize("spacing", ["\n", "\r\n\r\n"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_reads_back(spelling, spacing):
    for seed in range(100):
        game = some_game(seed)
        text = f"{drawn(game, *SPELLINGS[spelling])}{caption(game)}"
        assert games_in(text.replace("\n", spacing)) == [game], text


@pytest.mark.parametrize("spacing", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "layout",
    [
        "{board}{caption}\n",
        "{board}{caption}\n\n",
        "{board}\n{caption}\n\n",
        "{caption}\n{board}",
        "{caption}:\n{board}\n",
        "{caption}\n\n{board}\n",
        "{board}{caption}\n-----\n",
        "```\n{board}```\n{caption}\n\n\n",
    ],
)
def test_stacked_drawings_keep_their_own_captions(layout, spacing):
    games = [some_game(seed) for seed in range(60)]
    spellings = random.Random(0).choices(list(SPELLINGS.values()), k=len(games))
    text = "".join(
        layout.format(board=drawn(game, *spelling), caption=caption(game))
        for game, spelling in zip(games, spellings, strict=True)
    )
    assert games_in(text.replace("\n", spacing)) == games


@pytest.mark.parametrize("spacing", ["\n", "\n\n"])
@pytest.mark.parametrize("between", ["\n\n", "\n\n\n\n", "\n# next\n", "=====\n"])
def test_stacked_drawings_without_captions(between, spacing):
    games = [random_game(seed, 4, 4, False, seed % 20) for seed in range(1, 60)]
    assert games_in(between.join(map(drawn, games)).replace("\n", spacing)) == games


@pytest.mark.parametrize("between", ["", "\n"])
def test_drawings_that_look_like_one_tall_board_get_a_warning(between):
    record = read_one(OWNED + between + OWNED)
    assert f"line {6 + len(between)}: another drawing may start" in record.warnings[0]
    assert games_in(OWNED + between + OWNED + "6x4 dots") == [record.game]


def test_one_empty_line_parts_drawings_that_differ_in_width():
    assert [game.cols for game in games_in(OWNED + "\n+ +\n|\n+-+")] == [4, 2]


def test_a_bad_drawing_spoils_no_other():
    errors = []
    text = "\n\n".join([PLAIN, OWNED.replace("A", "Z"), OWNED + "classic, alternate\n", OWNED])
    assert [record.line for record in read_all(text, on_error=errors.append)] == [1, 23]
    assert [str(error).split(":")[0] for error in errors] == [
        "<stream>, line 9",
        "<stream>, line 20",
    ]


def test_a_caption_between_two_drawings_goes_to_the_upper():
    assert [game.player for game in games_in(f"{PLAIN}A to move\n{PLAIN}")] == [1, 2]


def test_a_rule_at_the_head_of_a_file_holds_where_no_other_is_stated():
    games = games_in(f"classic\n\n{PLAIN}\n\n{PLAIN}\n\n{PLAIN}alternate")
    assert [game.rules for game in games] == ["classic", "classic", "alternate"]


@pytest.mark.parametrize("gap", [1, 2, 3, 4, 9])
@pytest.mark.parametrize("spelling", ["plain", "rings", "kaggle"])
def test_drawings_side_by_side_are_never_one_board_in_silence(spelling, gap):
    for seed in range(20):
        left, right = (
            drawn(random_game(seed + side, 3, 3, False, 5), *SPELLINGS[spelling]).splitlines()
            for side in (0, 100)
        )
        text = "\n".join(a + " " * gap + b for a, b in zip(left, right, strict=True))
        with pytest.raises(FormatError, match="side by side"):
            games_in(text)


def test_what_openspiel_prints():
    pyspiel = pytest.importorskip("pyspiel")
    rng, printed = random.Random(0), []
    for _ in range(300):
        rows, cols = rng.randint(1, 6), rng.randint(1, 6)
        state = pyspiel.load_game(
            f"dots_and_boxes(num_rows={rows},num_cols={cols})"
        ).new_initial_state()
        for _ in range(rng.randint(1, len(state.legal_actions()))):
            state.apply_action(rng.choice(state.legal_actions()))
        game = read_one(str(state.history()), "openspiel", rows=rows + 1, cols=cols + 1).game
        assert games_in(str(state), player=game.player) == [game]
        try:
            assert games_in(str(state)) == [game]
        except FormatError as error:
            assert error.missing == "turn"
        printed.append((str(state), game.sticks()))
    stacked = games_in("".join(text for text, _ in printed), player=1)
    assert [game.sticks() for game in stacked] == [sticks for _, sticks in printed]


def test_kaggles_caption():
    text = (
        "+---+ . +\n| 2 | . .\n+---+ . +\n\n"
        "Score: Player 1 = 0, Player 2 = 1. Boxes remaining:\n1.\n\nYou are Player 1."
    )
    (game,) = games_in(text)
    assert (game.rules, game.player, game.scores()) == ("classic", 1, (0, 1))


@pytest.mark.parametrize("marks", [("+", "-", "I"), (".", "=", "/"), (".", "-", "|")])
def test_prsboxes_positions_read_back(marks):
    for seed in range(100):
        game = some_game(seed, extra_turn=True)
        text = "#Saved\n" + drawn(game, *marks, "HC").replace("\n", "#Top\n", 1) + "=Analysis x"
        assert games_in(text, player=game.player) == [game], text


def test_prsboxes_states_its_rule_and_no_turn():
    record = read_one(PRSBOXES)
    assert (record.game.rules, record.game.scores(), record.game.rows) == ("classic", (0, 1), 3)
    assert "does not say whose turn" in record.warnings[0]
    assert len(games_in(PRSBOXES * 3, player=1)) == 3
    with pytest.raises(FormatError, match="rule is classic"):
        read_one(PRSBOXES, extra_turn=False)


def test_a_closed_box_without_an_owner_counts_for_nobody():
    record = read_one(OWNED.replace("A", " "))
    assert (record.game.scores(), record.game.open_boxes) == ((0, 0), 5)
    assert "box (0, 0) has four sides but no owner" in record.warnings[0]
    assert games_in(str(record.game)) == [record.game]


@pytest.mark.parametrize(
    "wording",
    [
        "{X} to move", "{X} moves next", "{X}\u2019s turn", "It is {X}'s move.", "{n} to play",
        "player {n} to play", "P{n} to move", "turn: {X}", "Turn = Player {n}", "to move: {n}",
        "next: {nth} player", "The {nth} player moves", "{X} is next", "{X} is on move",
        "**{X} TO MOVE AND WIN**", "current player: {X}", "Next move: {X}", "({X} to go)",
        "{Y} just moved", "{Y} has just played", "last move: {Y}", "{Y} moved last, {X} next",
        "not {Y}'s turn", "it isn't {Y} to move", "Next:\n{X}", "# {X} to move",
        "3x4 dots - {X} to move - score 0:0", "{Y} moved last {X} to move", "{X}-to-move",
        "Result: {X} to move", "| {X} to move |", "{X} moves again",
    ],
)  # fmt: skip
@pytest.mark.parametrize("rule", ["classic", "alternate"])
def test_wordings_of_the_turn(wording, rule):
    for n, (x, y, nth) in enumerate([("A", "B", "first"), ("B", "A", "second")], 1):
        (game,) = games_in(f"{rule}\n{PLAIN}{wording.format(X=x, Y=y, n=n, nth=nth)}")
        assert (game.player, game.rules) == (n, rule)


@pytest.mark.parametrize(
    ("wording", "extra_turn"),
    [
        ("normal rules (a box earns another move)", True),
        ("standard", True),
        ("Rules: traditional", True),
        ("with an extra turn after completing a box", True),
        ("whoever closes a box moves again", True),
        ("extra_turn=True", True),
        ("not alternate", True),
        ("no extra turn", False),
        ("without extra turns", False),
        ("closing a box does not earn another move", False),
        ("a box doesn't give you an extra turn", False),
        ("Extra turn: no", False),
        ("extra turns are not allowed", False),
        ("non-classic", False),
        ("turns strictly alternate", False),
        ("no bonus move and B to play", False),
    ],
)
def test_wordings_of_the_rule(wording, extra_turn):
    assert games_in(PLAIN + wording, extra_turn=extra_turn) == games_in(PLAIN + wording)
    with pytest.raises(FormatError, match="the file's rule is"):
        games_in(PLAIN + wording, extra_turn=not extra_turn)


@pytest.mark.parametrize(
    "words",
    [
        "Red to move", "turn 1", "player 0 to move", "A is not to move", "if A moves next",
        "A or B to move", "A to move was the puzzle", "not without an extra turn", "A to move 7",
        "classic unless agreed otherwise", "a standard trap", "next a sacrifice", "轮到红方",
        "a box", "42", "misère", "1 to go", "2 to draw", "regular grid", "standard size",
        "a classic position", "an alternate board", "try to move again later",
    ],
)  # fmt: skip
def test_what_is_not_understood_is_named(words):
    record = read_one(f"{PLAIN}2x3 boxes, {words}")
    assert record.warnings == [f"line 6: {words!r} was not understood"]
    assert (record.game.player, record.game.rules) == (2 - (words == "A to move 7"), "alternate")


def test_a_clear_statement_outranks_words_in_prose():
    record = read_one(f"{PLAIN}classic\nThe players alternate as usual")
    assert record.game.extra_turn and "players alternate" in record.warnings[0]
    record = read_one(f"# A to move\n{PLAIN}B to move")
    assert record.game.player == 2 and "'A to move', but B is to move" in record.warnings[0]


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("score 1-0", "score 0-1"),
        ("A: 1, B: 0", "A: 1, B: 1"),
        ("Player 1: 1 Player 2: 0", "Player 1: 2 Player 2: 0"),
        ("A leads 1-0", "B leads 1-0"),
        ("1-0 for A", "1-0 for B"),
        ("A has 1 box", "B has 1 box"),
        ("5 boxes left", "4 boxes left"),
        ("2 by 3 board", "5 by 5 board"),
        ("3x4 dots", "3x4 boxes"),
        ('Score: A "x, classic" 1, B 0', 'Score: A "x" 1, B "y" 3'),
        ("0 boxes unowned", "1 box unowned"),
        ("3\u00d74", "game over"),
        ("Dots and Boxes", "B wins"),
    ],
)
def test_claims_are_held_against_the_drawing(true, false):
    assert read_one(OWNED + true).warnings == []
    (warning,) = read_one(OWNED + false).warnings
    assert warning.startswith("line 6: the text says")


def test_the_last_mover_may_have_closed_a_box():
    record = read_one(OWNED + "classic, A just moved")
    assert record.game.player == 1 and "may or may not have closed" in record.warnings[0]
    assert games_in(OWNED + "classic, A just moved", player=2)[0].player == 2


def test_the_first_mover_starts_the_count():
    assert games_in("+ +\n\n+ +\nB starts")[0].player == 2
    assert games_in(PLAIN + "B moved first")[0].player == 1
    record = read_one(PLAIN + "B moves first")
    assert record.game.player == 2 and "begun the game" in record.warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN + "A to move\nturn: B", "line 7: the text names two players to move"),
        (PLAIN + "classic, no extra turn", "two rules"),
        (PLAIN + "A just moved, A to move", "twice in a row"),
        ("o-o-o\n|\no o", "line 3: this row has 2 dots"),
        ("o-o-o", "at least two rows of dots"),
        ("+---+---+\n|Ann|\n+---+   +", "a box holds .* not 'Ann'"),
        (". .-.\n!\n. . .", r"line 2: column 1: expected \|"),
        ("*-* *\n|A\n* * *", "line 2: box .* not four sides"),
        ("+-+-+\n|A|C|\n+-+-+", "not 'C'"),
        ("+-+ +\n|\nx-+ +\n|\n+ + +", "line 3: expected a row of dots"),
        ("┌───┐\n│\n├───┤", "bottom row"),
        ("┌───┐   ┌───┐\n│\n└───┘   └───┘", "side by side"),
    ],
)
def test_a_broken_drawing_is_told_about_drawings(text, message):
    with pytest.raises(FormatError, match=message):
        read_all(text)


def test_a_missing_numbered_row_is_noticed():
    assert "line 5: its label" in read_one("1 +-+\n2 |\n3 + +\n4\n7 + +").warnings[0]


@pytest.mark.parametrize("text", ["....\n" * 4, ". . . .\n" * 4, "O O O O\n" + ". X . X\n" * 3])
def test_tomek_boards_are_no_drawings(text):
    assert isinstance(read_one(text).game, Tomek)


@pytest.mark.parametrize(
    "text", ["1. e3-f3", "0 0 0 1\n. . .", "+----+----+\n| r1 | c1 |\n+----+----+", "# +-+\nb1"]
)
def test_lists_and_tables_hardly_resemble_drawings(text):
    assert diagram.resemblance(text.splitlines()) < 0.4


def test_bare_dots_are_an_empty_board():
    assert games_in(". . .\n\n. . .\n\n. . .") == [DotsAndBoxes(3, 3)]


@pytest.mark.parametrize("command", ["judge", "show", "solve", "solve --all-moves"])
def test_what_the_commands_print_reads_back(cli, command):
    for seed in range(12):
        game, saved = random_game(seed, 3, 4, seed % 2 == 0, 6 + seed), io.StringIO()
        write_games(game, saved)
        assert games_in(cli(*command.split(), stdin=saved.getvalue()).stdout) == [game]


def test_several_solved_positions_read_back(cli):
    games, saved = [random_game(seed, 3, 3, True, 5) for seed in range(3)], io.StringIO()
    write_games(games, saved)
    assert games_in(cli("solve", "--all-moves", stdin=saved.getvalue()).stdout) == games


@pytest.mark.parametrize("level", ["human", "beginner"])
def test_a_whole_sitting_reads_back(cli, tmp_path, monkeypatch, level):
    monkeypatch.setenv("FORCE_COLOR", "1")
    path, moves = tmp_path / "game.json", "b1\nd1\na2\ne2\nb3\nd3\nc2\n"
    printed = cli("play", "--boxes", "1x2", "--level", level, "--save", path, stdin=moves).stdout
    games = games_in(printed)
    assert "\x1b[" in printed and games[-1].is_over
    assert games[-1] == read_one(path.read_text()).game


@pytest.mark.parametrize("values", [["0"], ["?", "0"], ["+1", "-1", "0"], ["+12", "-100", "?"]])
@pytest.mark.parametrize(("rows", "cols"), [(2, 2), (7, 3), (3, 14), (2, 40)])
def test_labelled_boards_with_values_read_back(values, rows, cols):
    for seed in range(10):
        game = random_game(seed, rows, cols, True, seed * rows * cols // 6)
        notes = {move: random.Random(str(move)).choice(values) for move in game.legal_moves()}
        board = board_spans(game, labels=True, notes=notes)
        text = "\n".join("".join(span.text for span in line) for line in board)
        assert games_in(f"{text}\n{caption(game)}") == [game], text


@pytest.mark.parametrize("between", ["\n\n", "A to move\n"])
def test_memory_is_flat_over_many_drawings(between):
    texts = islice(cycle((OWNED + between).splitlines()), 20_000)
    records = diagram.read(enumerate(texts, 1), Options())
    tracemalloc.start()
    try:
        assert sum(1 for _ in islice(records, 500)) == 500
        early = tracemalloc.get_traced_memory()[1]
        assert sum(1 for _ in records) > 2000
        assert tracemalloc.get_traced_memory()[1] < 2 * early
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("piece", ["+ +\n", "words\n", "# note\n"])
def test_one_drawing_past_the_limit_is_refused(monkeypatch, piece):
    monkeypatch.setattr(lines, "MAX_DOCUMENT_LINES", 100)
    with pytest.raises(FormatError, match="a drawing may have at most"):
        read_all("+-+\n+ +\n" + piece * 200)


@pytest.mark.parametrize(
    "row, count",
    [("+ " * 501, 500), ("+ " * 300_000, 2), ("+\t" + "\t" * 300_000 + "+", 2)],
    ids=["square", "wide", "tabs"],
)
def test_a_drawing_too_large_to_hold_is_refused(row, count):
    with pytest.raises(FormatError, match="at most 250,000 dots, 4 MiB"):
        read_all(f"{row}\n\n" * count, "diagram")


@pytest.mark.parametrize(
    "piece", [" ", "1 ", "-", "a ", '" 1, B "', ", line 1", "not ", "H ", "x:\n", ".-", "1:"]
)
@pytest.mark.parametrize("start", ["", 'Score: A "', 'A "'])
def test_long_text_between_drawings_is_read_as_shorter_text_is(start, piece):
    def outcome(count):
        errors = []
        records = read_all(f"{PLAIN}{start}{piece * count}z\n{PLAIN}", on_error=errors.append)
        return [record.game for record in records], len(errors)

    assert outcome(20_000) == outcome(100) != ([], 0)

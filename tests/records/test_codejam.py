import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doublecross import FormatError, Tomek, write_games
from doublecross.records.formats import codejam
from doublecross.records.model import Entry, Options
from doublecross.records.reader import skim_stream

from support import EXAMPLES, played, read_all, read_one

LATE = ["XO.T", "OXO.", ".OX.", "XO.."]
GAMES = [
    Tomek.from_rows(LATE),
    Tomek.from_rows(LATE, player=2),
    played(Tomek.from_rows(LATE, player=2), ["c1"]),
    Tomek.from_rows(["XXXT", "OO..", "O...", "...."]),
    Tomek.from_rows(["XOXT", "XXOO", "OXOX", "XXOO"]),
    Tomek(),
]
BOARD = "\n".join(LATE) + "\n"


def saved(*games):
    stream = io.StringIO()
    write_games(games, stream)
    return stream.getvalue()


@pytest.mark.parametrize("game", GAMES, ids=repr)
@pytest.mark.parametrize("command", ["judge", "show", "solve", "solve --all-moves"])
def test_printed_boards_read_back(cli, command, game):
    record = read_one(cli(*command.split(), stdin=saved(game)).stdout)
    assert (record.game, record.warnings) == (game, [])


def test_several_solved_boards_read_back(cli):
    found = read_all(cli("solve", "--all-moves", "--threads", 1, stdin=saved(*GAMES[:3])).stdout)
    assert [(each.game, each.warnings) for each in found] == [(game, []) for game in GAMES[:3]]


@pytest.mark.parametrize("opponent", ["human", "strong"])
def test_a_sitting_reads_back(cli, tmp_path, opponent):
    path = tmp_path / "game.json"
    path.write_text(saved(GAMES[1]))
    typed = "hint\nc1\nd4\nquit\n"
    found = read_all(cli("play", path, "--opponent", opponent, "--save", path, stdin=typed).stdout)
    assert (found[0].game, found[-1].game) == (GAMES[1], read_one(path.read_text()).game)
    assert not any(each.warnings for each in found)


@pytest.mark.parametrize(
    ("below", "warning"),
    [
        ("Noughts go next", "line 5: 'Noughts.* not understood"),
        ("Tic-Tac-Toe-Tomek, O won", "O won"),
    ],
)
def test_words_that_are_unknown_or_untrue_warn(below, warning):
    record = read_one(BOARD + below)
    assert record.game == GAMES[0] and re.search(warning, *record.warnings)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BOARD + "X to move\nO to move", "line 6.*two players to move"),
        (BOARD + "\n" + BOARD, "count of cases is missing"),
        ("a b c d\n1 . . . .\n3 . . . .\n2 . . . .\n4 . . . .", "line 3.*labelled 3"),
        ("a b c d\n1 . . . .\n2 . . . .\n4 . . . .", "labelled 4"),
        ("Tic-Tac-Toe-Tomek, X to move", "no board here"),
        (BOARD.replace(".", "-"), "'-' is not X, O, T"),
        (BOARD.replace("O", "0"), "'0' is not X, O, T"),
        (BOARD[5:], "a board has 4 rows"),
        (BOARD + "XO..", "a board has 4 rows"),
    ],
)
def test_a_broken_board_is_told_about_boards(text, message):
    with pytest.raises(FormatError, match=message):
        read_all(text)


@pytest.mark.parametrize(
    "drawing",
    ["o o o\no o o\no o o", "o o o o\n" * 4, ". . .\n. . .", ". . . .\n|\n" + ". . . .\n" * 3],
)
def test_dots_are_no_marks(drawing):
    assert codejam.resemblance(drawing.splitlines()) < 0.1


@pytest.mark.parametrize("text", ["....\n" * 4, ". . . .\n" * 4, "o . x .\n" + ". . . .\n" * 3])
def test_spaced_and_empty_boards_are_still_boards(text):
    assert isinstance(read_one(text).game, Tomek)


@pytest.mark.parametrize("count", ["", "1\n"])
def test_comments_are_passed_over(count):
    record = read_one("# mine\n" * 5 + f"{count}# case 1\n{BOARD}# X to move\n")
    assert (record.game, record.warnings) == (GAMES[0], [])


ROWS = st.text("XXXOOO.T", min_size=4, max_size=4) | st.sampled_from(["XXXX", "OOOO", "xo..", "X"])


@given(
    st.lists(st.lists(ROWS, min_size=4, max_size=4) | st.lists(ROWS, max_size=5), max_size=8),
    st.sampled_from([Options(), Options(strict=True), Options(player=2)]),
)
def test_a_status_is_given_only_to_a_board_that_would_pass(boards, options):
    text = "\n\n".join([str(len(boards)), *map("\n".join, boards)])
    for item in skim_stream(io.StringIO(text), "", "codejam", options):
        if isinstance(item, Entry):
            record = item.build()
            options.check_player(record.game)
            assert (record.game.status(), record.warnings) == (item.status, [])


def test_plain_and_unusual_boards_give_the_same_json(cli, tmp_path):
    path = tmp_path / "100%d.in"
    boards = [game.to_rows() for game in GAMES] + [["XOO.", "X...", "X.O.", "T..."]]
    boards += [["X...", *LATE[1:]], ["XXX.", "....", "....", "...."]]
    text = "\n\n".join([str(len(boards)), *map("\n".join, boards)])
    path.write_text(text)
    plain = cli("judge", "--json", path).stdout
    path.write_text(text.lower())
    assert plain == cli("judge", "--json", path).stdout and plain.count("\n") == len(boards)


def test_plain_and_unusual_boards_are_answered_in_order(cli):
    text = "4\n" + "\n".join([BOARD, BOARD.lower(), "XXXX\nOOOO\n....\n....\n", "XXXT\n" * 4])
    result = cli("judge", EXAMPLES / "moves.json", "-", stdin=text)
    assert result.stdout.splitlines()[1:] == [f"Case #{n}: Game has not completed" for n in (1, 2)]
    assert "case #3: both" in result.stderr and "case #4: the board has 4 Ts" in result.stderr
    as_json = cli("judge", "--json", stdin=text).stdout.splitlines()
    assert [json.loads(line)["case"] for line in as_json] == [1, 2]

import pickle
import re
from urllib.parse import quote

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from doublecross import DotsAndBoxes, Tomek, find_winner, from_code

from support import played


@st.composite
def played_on(draw, starts):
    game = draw(starts)
    order = draw(st.permutations(list(game.legal_moves())))
    for move in order[: draw(st.integers(0, len(order)))]:
        if not game.is_over:
            game.play(move)
    return game


@st.composite
def boxes_starts(draw):
    board = (draw(st.integers(2, 6)), draw(st.integers(2, 6)), draw(st.booleans()))
    drawn, players = draw(played_on(st.just(DotsAndBoxes(*board)))), st.sampled_from([1, 2])
    owners = {box: draw(st.integers(0, 2)) for box in drawn.owners()}
    return DotsAndBoxes.from_position(
        *board, sticks=drawn.sticks(), owners=owners, player=draw(players)
    )


@st.composite
def tomek_starts(draw):
    cells = draw(st.lists(st.sampled_from("..XO"), min_size=16, max_size=16))
    if draw(st.booleans()):
        cells[draw(st.integers(0, 15))] = "T"
    try:
        return Tomek.from_rows("".join(cells[at : at + 4]) for at in range(0, 16, 4))
    except ValueError:
        assume(False)


empty_boards = st.builds(DotsAndBoxes, st.integers(2, 6), st.integers(2, 6), st.booleans())
games = played_on(empty_boards | boxes_starts() | st.builds(Tomek) | tomek_starts())


@given(games)
def test_a_code_reads_back(game):
    code = game.code()
    back = from_code(code)
    assert back == game and back.code() == code and back.ply == 0
    assert game.is_over or back.player == game.player
    assert quote(code, safe="") == code
    assert pickle.loads(pickle.dumps(back)) == game


@given(games, games)
def test_codes_are_equal_just_when_games_are(one, other):
    assert (one.code() == other.code()) == (one == other)


def test_the_order_of_moves_does_not_show():
    one = played(DotsAndBoxes(2, 2), ["b1", "a2", "c2", "b3"])
    sticks = ["b3", "c2", "a2", "b1"]
    other = DotsAndBoxes.from_position(2, 2, sticks=sticks, owners={(0, 0): 2}, player=2)
    assert one.player != other.player and one.code() == other.code()


@pytest.mark.parametrize(
    ("game", "code"),
    [
        (DotsAndBoxes(), "boxes_8x8_alternate_144_64_A"),
        (
            played(DotsAndBoxes(3, 4, True), ["b1", "a2", "c2", "b3", "f5"]),
            "boxes_2x3_classic_x2xx2x8x_B5_A",
        ),
        (played(DotsAndBoxes(2, 2), ["b1", "a2", "c2", "b3"]), "boxes_1x1_alternate_xxxx_B_over"),
        (played(Tomek("b2"), ["a1", "d4", "b1"]), "tomek_XX3T9O_O"),
    ],
)
def test_codes_are_spelt_as_documented(game, code):
    assert game.code() == code and from_code(f" {code}\n") == game


def test_a_huge_board_has_a_short_code():
    game = DotsAndBoxes(10**18, 10**18)
    game.move(10**17, 5, 10**17, 6)
    assert len(game.code()) < 200 and from_code(game.code()) == game


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (None, "a code is a string"),
        ("", "starts with boxes_ or tomek_"),
        ("boxes_1x1_classic_4_A", "expected the parts boxes_SIZE_RULE_STICKS_OWNERS_TURN"),
        ("boxes_0x1_classic_4_1_A", "size counts boxes"),
        (f"boxes_{10**18}x1_classic_4_1_A", "size counts boxes"),
        ("boxes_1x1_clasic_4_1_A", "the rule must be alternate or classic"),
        ("boxes_1x1_classic_3_1_A", "it lists 3 sticks, but the board has 4"),
        ("boxes_1x1_classic_4x_1_A", "it lists 5 sticks"),
        ("boxes_1x1_classic_04_1_A", "numbers from 1, not '0'"),
        ("boxes_1x1_classic_4_A_A", "has an owner but not four sides"),
        ("boxes_1x1_classic_xxxx_1_over", "four sides but no owner"),
        ("boxes_1x1_classic_xxxx_A_A", "the game is over"),
        ("boxes_1x1_classic_4_1_over", "the game is not over"),
        ("tomek_16_A", "the turn must be X, O or over"),
        ("tomek_TT14_X", "at most one"),
        ("tomek_" + "9" * 5000 + "_X", "the board has 16"),
        ("boxes_" + "x" * 10**7, "at most 500,000 characters"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_code_names_its_cause(code, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        from_code(code)


def test_names_work_wherever_a_move_does():
    assert find_winner(["b1", "a2", "c2", "b3"]) == 2
    assert Tomek("c2").wild == (1, 2)

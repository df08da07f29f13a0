import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from doublecross import DotGrid, DotsAndBoxes, IllegalMoveError, MalformedMoveError, find_winner

from support import played, random_game

ONE_BOX = [[0, 0, 0, 1], [0, 0, 1, 0], [1, 0, 1, 1], [0, 1, 1, 1]]
TWO_BOXES = [*ONE_BOX[:3], [0, 1, 0, 2], [1, 1, 1, 2], [0, 1, 1, 1], [0, 2, 1, 2]]
SCATTERED = [[0, 1, 0, 0], [5, 5, 5, 6], [1, 0, 0, 0], [6, 6, 6, 7], [1, 1, 1, 0], [7, 7, 7, 8]]


@pytest.mark.parametrize("container", [list, iter, np.array])
@pytest.mark.parametrize("n", [9, 10**9])
@pytest.mark.parametrize(
    ("moves", "extra_turn", "winner"),
    [
        ([], False, 0),
        (ONE_BOX, False, 2),
        ([*SCATTERED, [1, 1, 0, 1]], False, 1),
        (TWO_BOXES, False, 0),
        (TWO_BOXES, True, 2),
    ],
)
def test_known_winners(moves, extra_turn, winner, n, container):
    assert find_winner(container(moves), n, extra_turn) == winner


def test_a_shared_stick_closes_both_boxes():
    grid = DotGrid()
    moves = [*TWO_BOXES[:5], TWO_BOXES[6], TWO_BOXES[5]]
    assert [grid.place(*move) for move in moves] == [0, 0, 0, 0, 0, 0, 2]
    assert played(DotsAndBoxes(), moves).scores() == (2, 0)


def rescan(rows, cols, extra_turn, moves):
    """The rules again, looking at every box after every move."""
    drawn, owners, player, decided_at = set(), {}, 1, None
    boxes = [(r, c) for r in range(rows - 1) for c in range(cols - 1)]
    for number, move in enumerate(moves, 1):
        drawn.add(move)
        before = len(owners)
        for r, c in boxes:
            down, right = r + 1, c + 1
            sides = {(r, c, r, right), (r, c, down, c), (down, c, down, right)}
            if sides | {(r, right, down, right)} <= drawn:
                owners.setdefault((r, c), player)
        if len(owners) == before or not extra_turn:
            player = 3 - player
        lead = sum(1 if owner == 1 else -1 for owner in owners.values())
        if decided_at is None and (
            abs(lead) > len(boxes) - len(owners) or len(owners) == len(boxes)
        ):
            decided_at = number
    scores = tuple(list(owners.values()).count(owner) for owner in (1, 2))
    return owners, scores, player, decided_at


@given(st.integers(2, 6), st.integers(2, 6), st.booleans(), st.randoms(use_true_random=False))
def test_play_and_undo_agree_with_a_rescan(rows, cols, extra_turn, rng):
    game, moves = DotsAndBoxes(rows, cols, extra_turn), []
    for _ in range(100):
        if moves and (game.is_over or rng.random() < 0.15):
            assert game.undo() == moves.pop()
        else:
            move = rng.choice(list(game.legal_moves()))
            game.play(move if rng.random() < 0.5 else move[2:] + move[:2])
            moves.append(move)
        expected = rescan(rows, cols, extra_turn, moves)
        assert (game.owners(), game.scores(), game.player, game.decided_at) == expected


@given(st.integers(2, 9), st.booleans(), st.integers(0, 999), st.integers(0, 144))
def test_find_winner_agrees_with_a_rescan(n, extra_turn, seed, length):
    moves = random_game(seed, n, n, extra_turn, length).history
    first, second = rescan(n, n, extra_turn, moves)[1]
    assert find_winner(moves, n, extra_turn) == (first > second) + 2 * (second > first)


def test_a_full_default_game_shares_out_64_boxes():
    assert sum(random_game(0, 9, 9, False).scores()) == 64


def test_a_score_above_the_open_boxes_does_not_decide():
    games = (random_game(seed, 3, 3, False, 11) for seed in range(100))
    game = next(game for game in games if game.scores() == (2, 1))
    assert game.decided_at is None
    game.play(next(iter(game.legal_moves())))
    assert (game.winner(), game.decided_at) == (0, 12)


@pytest.mark.parametrize(
    ("move", "error", "words"),
    [
        ([3, 3, 4, 4], MalformedMoveError, "diagonal"),
        ([3, 3, 3, 5], MalformedMoveError, "not adjacent"),
        ([3, 3, 3, 3], MalformedMoveError, "same dot"),
        ([8, 8, 8, 9], IllegalMoveError, r"\(8, 9\) is off the board"),
        ([-1, 0, 0, 0], IllegalMoveError, r"\(-1, 0\) is off the board"),
        ([0, 0, 0, 1], IllegalMoveError, "already drawn"),
        ([0, 1, 0, 0], IllegalMoveError, "already drawn"),
        ([0, 1, 0], MalformedMoveError, "expected 4 integers"),
        ([True, 0, 2, 0], MalformedMoveError, "True is not an integer"),
        ([1.0, 0, 2, 0], MalformedMoveError, "1.0 is not an integer"),
        (["1", 0, 2, 0], MalformedMoveError, "'1' is not an integer"),
        ([[1], 0, 2, 0], MalformedMoveError, "is not an integer"),
        (b"\1\0\2\0", MalformedMoveError, "expected a list"),
        ([10**5000, 0, 10**5000, 1], IllegalMoveError, "off the board"),
    ],
)
def test_each_fault_has_its_message(move, error, words):
    with pytest.raises(error, match=f"^move 2: .*{words}"):
        find_winner([[0, 0, 0, 1], move])


def test_moves_after_the_decision_are_checked():
    with pytest.raises(IllegalMoveError, match="move 5: the game is already over"):
        find_winner([*ONE_BOX, ONE_BOX[0]], n=2)


@pytest.mark.parametrize("arguments", [(1, 5), (5, True), (5.0, 5), (5, 5, "alternate")])
def test_bad_sizes_and_rules(arguments):
    with pytest.raises(ValueError, match="must be"):
        DotsAndBoxes(*arguments)


def test_a_huge_board_is_never_walked():
    n = 10**9
    game = played(DotsAndBoxes(n, n), ([value + n - 2 for value in move] for move in ONE_BOX))
    assert game.owner(n - 2, n - 2) == 2
    assert len(game.legal_moves()) == 2 * n * (n - 1) - 4
    assert next(iter(game.legal_moves())) == (0, 0, 0, 1)
    assert "0-1" in repr(game) and "..." in repr(game.legal_moves())
    assert game.copy() == game and game._repr_svg_() is None
    with pytest.raises(ValueError, match="too large to draw"):
        str(game)


def test_openings():
    assert len(DotsAndBoxes.from_opening("swedish", 4, 5).legal_moves()) == 17
    icelandic = DotsAndBoxes.from_opening("icelandic", 2, 3)
    assert icelandic.sticks() == [(0, 0, 1, 0), (1, 0, 1, 1), (1, 1, 1, 2)]
    assert (icelandic.history, icelandic.player) == ([], 1)


def test_a_starting_position_may_be_decided_already():
    game = DotsAndBoxes.from_position(2, 2, sticks=ONE_BOX, owners={(0, 0): 2})
    assert (game.decided_at, game.scores(), game.is_over) == (0, (0, 1), True)


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ({"sticks": ONE_BOX}, "four sides but no owner"),
        ({"owners": {(0, 0): 1}}, "owner but not four sides"),
        ({"sticks": ONE_BOX, "owners": {(0, 0): 3}}, "must be 1 or 2"),
        ({"sticks": ONE_BOX * 2}, "starting stick 5"),
        ({"player": 0}, "must be 1 or 2"),
    ],
)
def test_impossible_positions(position, words):
    with pytest.raises(ValueError, match=words):
        DotsAndBoxes.from_position(**position)


def test_importing_loads_no_third_party_package():
    script = (
        "import sys; before = set(sys.modules); import doublecross;"
        "print({m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "{'doublecross'}\n"


def test_a_box_that_is_nobodys_counts_for_nobody():
    sticks = ["b1", "a2", "c2", "b3", "d1", "d3"]
    game = DotsAndBoxes.from_position(2, 3, sticks=sticks, owners={(0, 0): 0})
    assert (game.open_boxes, game.owners(), game.owners(unowned=True)) == (1, {}, {(0, 0): 0})
    assert game.play("e2") == 1 and (game.scores(), game.is_over) == ((1, 0), True)

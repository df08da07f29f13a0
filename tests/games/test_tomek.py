import pytest
from hypothesis import given
from hypothesis import strategies as st

from doublecross import Tomek


def winners_by_rescan(rows):
    lines = [*rows, *map("".join, zip(*rows, strict=True))]
    lines += ["".join(rows[i][i] for i in range(4)), "".join(rows[i][3 - i] for i in range(4))]
    return [mark for mark in "XO" if any(set(line) <= {mark, "T"} for line in lines)]


@given(st.lists(st.sampled_from("XXXOOO."), min_size=16, max_size=16), st.integers(0, 16))
def test_status_agrees_with_a_rescan(cells, wild):
    board = "".join("T" if index == wild else cell for index, cell in enumerate(cells))
    rows = [board[start : start + 4] for start in range(0, 16, 4)]
    winners = winners_by_rescan(rows)
    if len(winners) == 2:
        with pytest.raises(ValueError, match="both X and O"):
            Tomek.from_rows(rows)
        return
    no_line = "Game has not completed" if "." in board else "Draw"
    assert Tomek.from_rows(rows).status() == (f"{winners[0]} won" if winners else no_line)


@given(st.randoms(use_true_random=False))
def test_strict_accepts_whatever_play_reaches(rng):
    game = Tomek(rng.choice([None, *Tomek().legal_moves()]))
    while not game.is_over:
        game.play(rng.choice(list(game.legal_moves())))
        assert Tomek.from_rows(game.to_rows(), strict=True) == game


def test_a_win_on_the_last_cell_is_a_win():
    game = Tomek.from_rows(["XXT.", "OOXO", "XOOX", "OXXO"])
    game.move(0, 3)
    assert (game.status(), game.winning_line()) == ("X won", ((0, 0), (0, 1), (0, 2), (0, 3)))


@pytest.mark.parametrize(
    ("board", "status", "reason"),
    [
        ("XX../..../..../....", "Game has not completed", "X has 2 marks and O has 0"),
        ("XXXT/OO../O.../....", "X won", "O moved after X had won"),
        ("OOOT/XX../X.../X...", "O won", "X moved after O had won"),
        ("XXXX/XXXT/OOO./OOO.", "X won", "no one move made all its lines"),
    ],
)
def test_unreachable_boards_get_a_verdict_unless_strict(board, status, reason):
    assert Tomek.from_rows(board.split("/")).status() == status
    with pytest.raises(ValueError, match=reason):
        Tomek.from_rows(board.split("/"), strict=True)


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("T.../...T/..../....", "2 Ts"),
        ("X0X./..../..../....", "'0' is not X, O, T"),
        ("XX./..../..../....", "has 3"),
        ("..../..../....", "4 strings"),
    ],
)
def test_boards_that_are_refused(board, words):
    with pytest.raises(ValueError, match=words):
        Tomek.from_rows(board.split("/"))

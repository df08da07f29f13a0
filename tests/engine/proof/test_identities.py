"""No two positions share an identity that a bound is stored under.

The kernel's own identities are decoded in native/tests/identities.cpp.
"""

import random
from functools import cache
from itertools import combinations, product

import pytest

from doublecross import DotsAndBoxes, Engine, from_code
from doublecross.engine.book.file import BOOK_BOARDS
from doublecross.engine.book.keys import keys_for
from doublecross.engine.proof.long.state import ProofState
from doublecross.games.lattice import all_sticks, boxes_beside

LOOP_ON_A_STALK = "boxes_3x4_alternate_xxx1x2x2x1xx2x2x1xx2x1xxx1_12_A"
THETA_AND_CHAINS = "boxes_4x5_alternate_xxxxxx4x1x1x1xxxxxx1x1x2x1xx1x2xxxx1xxxxxxxx_6N1N4N1N2NN_A"


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("every_searcher", ["best kernel", "portable kernel"], indirect=True)
def test_a_self_link_is_not_taken_for_two_links(every_searcher, step):
    engine = Engine(threads=1)
    for code in [THETA_AND_CHAINS, LOOP_ON_A_STALK][::step]:
        game = from_code(code)
        engine.solve(game)
        found = engine.solve(game, all_moves=True).move_values
        assert found == Engine(threads=1).solve(game, all_moves=True).move_values
    assert engine.solve(from_code(LOOP_ON_A_STALK)).value == 6


def graph_of(rows, cols, drawn):
    return least_image(rows, cols, frozenset(drawn))


@cache
def least_image(rows, cols, drawn):
    """The boxes beside each open stick, in the least of the board's mirror images."""
    still_open = [boxes_beside(s, rows, cols) for s in all_sticks(rows, cols) if s not in drawn]

    def image(box, flips_rows, flips_cols, turns):
        r, c = box
        place = (rows - 2 - r if flips_rows else r, cols - 2 - c if flips_cols else c)
        return place[::-1] if turns else place

    return min(
        sorted(sorted(image(box, *way) for box in boxes) for boxes in still_open)
        for way in product((False, True), repeat=3)
    )


def check_book_key(rows, cols, drawn):
    keys, upright = keys_for(rows, cols), sorted((rows, cols))
    key = keys.key_of(drawn)
    decoded = keys.drawn_in(key)
    assert graph_of(*upright, decoded) == graph_of(rows, cols, drawn)
    if still_open := [index for index, stick in enumerate(keys.sticks) if stick not in decoded]:
        index = still_open[key % len(still_open)]
        move = keys.stick_for(index, drawn)
        assert move not in drawn
        after = graph_of(*upright, [*decoded, keys.sticks[index]])
        assert graph_of(rows, cols, [*drawn, move]) == after


def test_every_book_key_of_a_small_board_decodes_to_its_position():
    sticks = list(all_sticks(3, 3))
    for count in range(len(sticks) + 1):
        for drawn in combinations(sticks, count):
            check_book_key(3, 3, drawn)


@pytest.mark.parametrize("dots", sorted({*BOOK_BOARDS, *(dots[::-1] for dots in BOOK_BOARDS)}))
def test_book_keys_of_the_books_boards_decode_to_their_positions(dots):
    rng, sticks = random.Random(1), list(all_sticks(*dots))
    for _ in range(60):
        check_book_key(*dots, rng.sample(sticks, rng.randint(0, len(sticks))))


def test_every_entry_that_python_writes_is_read_back():
    root = ProofState(DotsAndBoxes(2, 4, extra_turn=True)).root
    for mask in range(1, 1 << len(root.ends)):
        boxes = root.boxes(mask)
        bound = boxes - 2 * (mask % (boxes + 1))
        entries = root.entry(mask, bound, bound, 1) + root.entry(mask, bound + 1, bound, 1)
        assert list(root.bounds_in(entries)) == [(mask, bound, boxes), (mask, -boxes, bound)]

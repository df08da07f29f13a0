import random
from collections import Counter
from functools import cache, reduce
from itertools import count
from operator import xor

import pytest

from doublecross import DotsAndBoxes, Tomek, read_games, structure
from doublecross.engine import kernel
from doublecross.engine.chains import Shape
from doublecross.engine.reasons.control import can_be_declined, nimstring_after
from doublecross.games.lattice import boxes_beside

from support import EXAMPLES, random_game, read_one

needs_kernel = pytest.mark.skipif(not kernel.load_kernel(), reason="nimstring is in the kernel")


class PlainNimstring:
    """The game itself, stick by stick: who completes a box moves again, and who cannot, loses.
    A heap of Nim beside it measures the value."""

    def __init__(self, game):
        self.sticks = list(game.legal_moves())
        sides = Counter()
        for index, stick in enumerate(self.sticks):
            for box in boxes_beside(stick, game.rows, game.cols):
                sides[box] |= 1 << index
        beside = [[sides[b] for b in boxes_beside(s, game.rows, game.cols)] for s in self.sticks]

        @cache
        def mover_wins(left, heap):
            return any(not mover_wins(left, less) for less in range(heap)) or any(
                mover_wins(left ^ 1 << i, heap) == any(box & left == 1 << i for box in boxes)
                for i, boxes in enumerate(beside)
                if left >> i & 1
            )

        self._mover_wins = mover_wins

    def value(self):
        left = (1 << len(self.sticks)) - 1
        return next((heap for heap in range(8) if not self._mover_wins(left, heap)), None)

    def value_after(self, stick):
        """None if the opponent wins beside every heap."""
        left = (1 << len(self.sticks)) - 1 ^ 1 << self.sticks.index(stick)
        return next((heap for heap in range(8) if not self._mover_wins(left, heap)), None)


def quiet_moves(game, rng):
    """Play on at random, without opening anything that can be declined. Stop at each position with
    nothing to take."""
    while not game.is_over:
        shape = Shape(game)
        if not shape.captures():
            yield game
        sticks = shape.captures() or shape.safe_sticks()
        sticks = sticks or [s for s in game.legal_moves() if not can_be_declined(shape, s)]
        if not sticks:
            return
        game.play(rng.choice(sticks))


@cache
def small_positions():
    found = []
    for seed in range(60):
        rows, cols = ((3, 4), (3, 5), (4, 4))[seed % 3]
        for game in quiet_moves(DotsAndBoxes(rows, cols, True), random.Random(seed)):
            if game.open_sticks <= 12:
                search = PlainNimstring(game)
                found.append((game, {s: search.value_after(s) for s in search.sticks}))
                break
    return found


@needs_kernel
def test_values_agree_with_a_plain_search():
    seen = set()
    for game, values in small_positions():
        for stick, value in values.items():
            assert can_be_declined(Shape(game), stick) == (value is None)
            if value is not None:
                assert nimstring_after(game, stick) == value
            seen.add(value)
    assert seen >= {None, 0, 1, 2, 3}


@needs_kernel
@pytest.mark.parametrize("seed", range(40))
def test_a_structure_agrees_with_a_plain_search(seed):
    """Random games leave boxes on offer, so these include loony positions."""
    game = random_game(seed, 4, 4, extra_turn=True).at(13 + seed % 6)
    found, search = structure(game), PlainNimstring(game)
    is_loony = any(region.is_loony for region in found.regions)
    values = [region.nimstring for region in found.regions]
    assert search.value() == (None if is_loony else reduce(xor, values))
    assert (found.control == game.player) == (search.value() != 0)
    sides = Counter(b for s in game.legal_moves() for b in boxes_beside(s, 4, 4))
    assert sorted(box for region in found.regions for box in region.boxes) == sorted(sides)
    in_chains = sorted(box for chain in found.chains for box in chain.boxes)
    assert in_chains == sorted(box for box in sides if sides[box] == 2)
    fewest = {s: min(sides[b] for b in boxes_beside(s, 4, 4)) for s in game.legal_moves()}
    assert found.safe_sticks == [stick for stick in fewest if fewest[stick] > 2]
    assert found.captures == [stick for stick in fewest if fewest[stick] == 1]


def test_control_costs_two_boxes_a_chain_and_four_a_loop_but_for_the_last():
    rows = [(r, c, r, c + 1) for r in range(5) for c in range(3)]
    chains = DotsAndBoxes.from_position(5, 4, True, sticks=rows)
    assert structure(chains).control_cost == 2 + 2 + 2
    ring = [*(s for s in rows if s not in [(1, 0, 1, 1), (1, 2, 1, 3)]), "a2", "a4", "g2", "g4"]
    assert structure(DotsAndBoxes.from_position(5, 4, True, sticks=ring)).control_cost == 4 + 2


def test_the_long_chain_rule_names_who_gets_control():
    seen = Counter()
    for seed in count():
        rng = random.Random(seed)
        start = DotsAndBoxes(rng.randint(3, 5), rng.randint(4, 5), True)
        *earlier, end = (game.copy() for game in quiet_moves(start, rng))
        chains = Shape(end).long_chains()
        if sum(len(chain.boxes) for chain in chains) != end.open_boxes:
            continue
        is_odd = sum(not chain.is_loop for chain in chains) % 2 == 1
        for game in earlier:
            if chains and game.open_sticks < 20:
                assert (structure(game).wants_even == end.player) == is_odd
                seen[is_odd, game.player != end.player] += 1
        if seen.total() > 300:
            break
    assert len(seen) == 4


def test_without_the_kernel_nothing_is_said_of_nimstring(monkeypatch):
    monkeypatch.setattr(kernel, "load_kernel", lambda: None)
    found = structure(DotsAndBoxes(3, 3, True))
    assert (found.regions[0].nimstring, found.control) == (None, None)


def test_a_record_keeps_its_files_move_names():
    (record,) = read_games(EXAMPLES / "ccgc.txt")
    assert len(record.spellings) == record.game.ply
    assert read_one('{"R": "", "game": "r(a2, h);b(c2,h)"}').spellings == ["r(a2,h)", "b(c2,h)"]
    state = "[Game]\ndots_and_boxes\n[State]\n3\nP2(h,0,1)\n"
    assert read_one(state).spellings == ["3", "P2(h,0,1)"]
    assert read_one("+-+ +\n\n+ + +").spellings is None


def test_only_a_board_of_boxes_within_the_limit_has_a_structure():
    with pytest.raises(ValueError, match="only a position of Dots and Boxes"):
        structure(Tomek())
    with pytest.raises(ValueError, match="too large"):
        structure(DotsAndBoxes(10**9, 10**9))

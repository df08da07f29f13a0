import random
from collections import Counter
from functools import cache
from itertools import count, permutations

import pytest

from doublecross import DotsAndBoxes, Tomek, read_games
from doublecross.engine import kernel
from doublecross.engine.chains import Shape
from doublecross.engine.reasons.control import can_be_declined, long_chain_rule, regions_after
from doublecross.engine.reasons.hints import explain_hint
from doublecross.engine.review.explain import explain_mistake
from doublecross.games.lattice import boxes_beside
from doublecross.games.notation import as_stick

from support import EXAMPLES, played, read_one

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
                assert regions_after(game, stick).total == value
            seen.add(value)
    assert seen >= {None, 0, 1, 2, 3}


@needs_kernel
def test_claims_about_control_agree_with_a_plain_search():
    claims = {
        "Playing": (False, True),
        "gives that up": (True, False),
        "Both moves win": (True, True),
        "Neither move wins": (False, False),
        "has control": (False, False),
    }
    seen = set()
    for game, values in small_positions():
        for stick, value in values.items():
            assert ("wins the fight" in explain_hint(game, stick)) == (value == 0)
        for move, best in list(permutations(values, 2))[::5]:
            reason = explain_mistake(game, move, best) or ""
            assert reason.count(".") <= 3
            for words in (words for words in claims if words in reason):
                assert (values[move] == 0, values[best] == 0) == claims[words]
                seen.add(words)
    assert seen == set(claims)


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
            if rule := long_chain_rule(game, end.history[game.ply]):
                assert (("an odd" in rule) == is_odd) == (game.player != end.player)
                seen[is_odd, game.player != end.player] += 1
        if seen.total() > 300:
            break
    assert len(seen) == 4


def test_the_long_chain_rule_waits_for_a_long_chain():
    assert long_chain_rule(DotsAndBoxes(2, 2, True), (0, 0, 0, 1)) is None


def test_without_the_kernel_nothing_is_said_of_nimstring(monkeypatch):
    monkeypatch.setattr(kernel, "load_kernel", lambda: None)
    for game, values in small_positions()[:10]:
        for move, best in permutations(list(values)[:4], 2):
            assert "fight" not in f"{explain_mistake(game, move, best)} {explain_hint(game, best)}"


OPENED_CHAIN = "+-+-+-+-+-+-+\n|A|A|A|A|\n+-+-+-+-+-+-+\n\n+-+-+-+-+-+-+\nclassic, A to move"
TWO_CHAINS = "+-+-+ +-+\n      |A|\n+-+-+-+-+\n\n+-+-+-+-+\nclassic, A to move"


@pytest.mark.parametrize(
    ("drawing", "move", "words"),
    [
        (OPENED_CHAIN, "k2", "It takes 1 box."),
        pytest.param(OPENED_CHAIN, "m2", "back 2 boxes and keeps control.", marks=needs_kernel),
        ("+-+-+\n|\n+-+-+\nclassic, A to move", "e2", "it gives back 2 boxes."),
        (TWO_CHAINS, "a4", "it opens a chain of 4. B has control"),
        ("+-+-+-+\n\n+-+-+-+\nclassic, A to move", "a2", "a chain of 3: nothing is shorter."),
        ("+-+-+\n\n+ +-+\nclassic, A to move", "e2", "It sacrifices 1 box."),
        ("+ + +\n\n+ + +\nclassic, A to move", "a2", "It is safe"),
        ("+ + +\n\n+ + +\nalternate, A to move", "a2", "It gives no box a third side."),
    ],
)
def test_hints(drawing, move, words):
    assert words in explain_hint(read_one(drawing).game, as_stick(move))


@pytest.mark.parametrize(
    ("moves", "cell", "reason"),
    [
        ([], (1, 1), None),
        ([(0, 0), (1, 0)], (0, 1), "It threatens to complete a line at c1."),
        ([(0, 0), (1, 0), (0, 1)], (0, 2), "It blocks a line that X could complete."),
        ([(0, 0), (1, 0), (0, 1), (3, 1)], (0, 2), "It completes a line and wins."),
    ],
)
def test_hints_in_tomek(moves, cell, reason):
    assert explain_hint(played(Tomek((0, 3)), moves), cell) == reason


def test_a_record_keeps_its_files_move_names():
    (record,) = read_games(EXAMPLES / "ccgc.txt")
    assert len(record.spellings) == record.game.ply
    assert read_one('{"R": "", "game": "r(a2, h);b(c2,h)"}').spellings == ["r(a2,h)", "b(c2,h)"]
    state = "[Game]\ndots_and_boxes\n[State]\n3\nP2(h,0,1)\n"
    assert read_one(state).spellings == ["3", "P2(h,0,1)"]
    assert read_one(TWO_CHAINS).spellings is None

"""However early a review ends, what it says of the game is true."""

import re
from itertools import count

import pytest

from doublecross import DotsAndBoxes, Record, best_move, review
from doublecross.engine.limits import Limit
from doublecross.engine.proof.boxes import BoxesProver
from doublecross.engine.review.verdicts import verdicts_backwards
from doublecross.render.graph import value_graph
from doublecross.render.review.page import review_page
from doublecross.render.review.summary import summarise

from support import exhaustive_move_values, random_game


def without_search(game, checks):
    """By the strategies alone, with time that ends at the given look at the clock."""
    prover, looks = BoxesProver(1), count()
    prover.is_too_large = lambda _: True
    limit = Limit(is_stopped=lambda: next(looks) >= checks)
    return summarise(game, list(verdicts_backwards(prover, game.copy(), limit)))


def with_a_gap(game, whole, start, end):
    """As when the book proves the opening, and the search only the ending."""
    return summarise(game, [v for v in reversed(whole.moves) if not start < v.number <= end])


def test_the_end_of_the_time_is_not_the_end_of_the_win():
    game = DotsAndBoxes()
    for _ in range(5):
        game.play(best_move(game, level="casual", seed=0))
        game.play(best_move(game, nodes=20, seed=0))
    assert without_search(game, 99).summary == "B's win was proven from the start, and stayed so."
    assert without_search(game, 4).summary == (
        "B's win was proven from the start to move 5. "
        "The search did not settle whether it outlasted move 6."
    )


@pytest.mark.parametrize("extra_turn", [False, True])
def test_what_a_part_of_a_review_says_the_whole_confirms(extra_turn):
    slips = unplaced = 0
    for seed in range(12):
        game = random_game(seed, 3, 4, extra_turn)
        whole = review(game, time_limit=None)
        parts = [with_a_gap(game, whole, a, b) for a in range(0, 17, 2) for b in range(a + 1, 18)]
        for part in parts + [without_search(game, checks) for checks in range(0, 20, 3)]:
            assert part.losing_move in (None, whole.losing_move)
            for number in re.findall(r"(?:slip|mistake|the game) at move (\d+)", part.summary):
                assert whole.moves[int(number) - 1].changed_result
                slips += 1
            for number in re.findall(r"already lost by move (\d+)", part.summary):
                assert (whole.losing_move or 0) < int(number)
            for claim in ("never given a chance", "nobody missed a win"):
                assert claim not in part.summary or claim in whole.summary
            if "No move was solved" in part.summary:
                assert all(verdict.best_value is None for verdict in part.moves)
            unplaced += "which move lost the game is unproven" in part.summary
    assert slips and unplaced


@pytest.mark.parametrize("extra_turn", [False, True])
def test_a_better_move_keeps_the_bound_that_it_is_given_with(extra_turn):
    known = {}
    for seed in range(6):
        game = random_game(seed, 3, 3, extra_turn)
        for nodes in (0, 1, 40, 300):
            found = verdicts_backwards(BoxesProver(1), game.copy(), Limit(nodes=nodes))
            for verdict in found:
                values = exhaustive_move_values(game.at(verdict.number - 1), known)
                assert verdict.lower <= values[verdict.move] <= verdict.upper
                assert not verdict.best_move or values[verdict.best_move] >= verdict.best_lower


def test_unproven_moves_are_not_drawn_as_proven_or_counted_as_fine():
    game = random_game(1, 3, 4)
    whole = review(game, time_limit=None)
    part = with_a_gap(game, whole, 3, 12)
    shapes = value_graph(part.moves)["children"]
    curves = [s["attributes"]["points"] for s in shapes if s["attributes"].get("class") == "curve"]
    assert [len(points.split()) for points in curves] == [4, 6]
    assert [shape["tag"] for shape in shapes].count("rect") == 1
    assert "left 9 of 17 moves unsolved" in review_page(Record(game), part)
    assert "unsolved" not in review_page(Record(game), whole)

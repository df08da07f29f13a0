"""The shipped weights, and the search over them, on positions that training never saw."""

import random
from importlib import import_module
from statistics import mean, pvariance

import pytest

from doublecross import DotsAndBoxes, Engine, analyse, best_move, solve
from doublecross.engine import Shape, kernel
from doublecross.engine.estimate.estimator import BoxesEstimator
from doublecross.engine.limits import Limit
from doublecross.engine.proof.strategies.board import Board
from doublecross.engine.proof.strategies.matching import heaviest_apart
from doublecross.engine.proof.strings import strings_of

from support import exhaustive_move_values, random_game


def quiet_game(seed, extra_turn, open_sticks, dots=6):
    game = DotsAndBoxes(dots, dots, extra_turn)
    while game.open_sticks > open_sticks:
        game.play(best_move(game, level="casual", seed=seed))
    return game


def unsearched(game):
    return BoxesEstimator(16).evaluate(game, Limit(nodes=0))


@pytest.mark.parametrize(
    ("extra_turn", "open_sticks", "count", "most"), [(True, 35, 400, 0.7), (False, 27, 40, 0.5)]
)
def test_the_network_alone_beats_guessing_the_mean(extra_turn, open_sticks, count, most):
    """Most of the classic error comes from a few hard wins, so it takes many positions to show."""
    games = [quiet_game(seed, extra_turn, open_sticks + seed % 2) for seed in range(count)]
    results = [{game.player: 1, 0: 0.5}.get(solve(game).winner, 0) for game in games]
    errors = [unsearched(g).expected - result for g, result in zip(games, results, strict=True)]
    assert mean(error**2 for error in errors) < most * pvariance(results)


def test_on_the_empty_5x5_the_first_player_is_favoured_after_every_move():
    """The Shark, which solved this board, found that every first move wins."""
    found = analyse(DotsAndBoxes(6, 6, True), nodes=10_000, seed=0)
    assert found.has_opinion and len(found.candidates) == 60
    assert all(0.5 < candidate.expected < 0.8 for candidate in found.candidates)


def test_both_kernels_hold_one_opinion(monkeypatch):
    game = quiet_game(0, True, 40)
    best = unsearched(game)
    monkeypatch.setattr(kernel, "load_kernel", lambda: import_module("doublecross._kernel"))
    assert unsearched(game)[:2] == pytest.approx(best[:2], abs=1e-3)


@pytest.mark.parametrize("threads", [1, 2])
def test_what_the_search_proves_is_true(threads):
    proven = 0
    for seed in range(8):
        game = quiet_game(seed, True, 36)
        values = solve(game, all_moves=True).move_values
        evaluation = BoxesEstimator(16).evaluate(game, Limit(nodes=100_000, threads=threads))
        assert evaluation.lower <= max(values.values()) <= evaluation.upper
        assert all(c.lower <= values[c.move] <= c.upper for c in evaluation.candidates)
        proven += evaluation.lower > 0 or evaluation.upper < 0
    assert proven >= 4


@pytest.mark.parametrize("seed", range(4))
def test_proofs_that_share_a_table_hold_whatever_was_searched_before(seed):
    """A link mask means something only under its own root. So one tree is given the positions of
    two games out of order, with the symmetric empty board and with boxes on offer among them."""
    games = [
        random_game(2 * seed + other, 4, 4, extra_turn=True, moves=moves)
        for other in (0, 1)
        for moves in range(0, 16)
    ]
    random.Random(seed).shuffle(games)
    estimator, decided = BoxesEstimator(16), 0
    for game in games:
        values = solve(game, all_moves=True).move_values
        evaluation = estimator.evaluate(game, Limit(nodes=4000))
        assert evaluation.lower <= max(values.values()) <= evaluation.upper
        assert all(c.lower <= values[c.move] <= c.upper for c in evaluation.candidates)
        decided += evaluation.lower > 0 or evaluation.upper < 0
    assert decided > 20 and any(Shape(game).captures() for game in games)


@pytest.mark.parametrize("dots", [(2, 2), (2, 4), (3, 3)])
def test_outer_sticks_that_are_searched_as_one_are_all_listed_with_true_bounds(dots):
    """A lone box has four outer sticks, the end of a strip three, and a corner two."""
    for seed in range(6):
        game = random_game(seed, *dots, extra_turn=True, moves=seed % 3)
        values = exhaustive_move_values(game)
        evaluation = BoxesEstimator(16).evaluate(game, Limit(nodes=4000))
        moves = [candidate.move for candidate in evaluation.candidates]
        assert len(set(moves)) == len(moves) and set(moves) >= set(Shape(game).safe_sticks())
        assert evaluation.lower <= max(values.values()) <= evaluation.upper
        assert all(c.lower <= values[c.move] <= c.upper for c in evaluation.candidates)


def test_the_tree_lasts_from_call_to_call():
    game, engine = quiet_game(1, True, 44), Engine()
    searched = engine.analyse(game, nodes=50_000, seed=0)
    assert engine.analyse(game, nodes=1, seed=0).expected == searched.expected
    assert analyse(game, nodes=1, seed=0).expected != searched.expected


def test_a_position_too_early_to_judge_is_called_even():
    found = analyse(DotsAndBoxes(16, 16, True), nodes=100)
    assert found.expected == pytest.approx(0.5, abs=0.05) and not found.has_opinion


def test_the_kernels_pairing_is_the_dual_of_the_heaviest_dark_boxes():
    for seed in range(100):
        game = random_game(seed, 7, 6, extra_turn=False, moves=seed % 70)
        board, is_last = Board(game, Limit()), game.open_sticks % 2
        halves = sum(min(sum(board.sides[box]), 2) for box in heaviest_apart(board))
        margin = 2 * ((halves + is_last) // 2) - game.open_boxes
        base = kernel.load_kernel().features(strings_of(game).ends, False, game.lead)[0]
        assert base == (margin if is_last else -margin)


def test_where_a_tie_is_possible_a_sure_one_is_not_taken_for_a_chance_to_win():
    games = [quiet_game(seed, True, 28, dots=5) for seed in range(30)]
    ties = [game for game in games if solve(game).value == 0]
    evaluations = [BoxesEstimator(16).evaluate(game, Limit(nodes=3000)) for game in ties]
    assert len(ties) >= 5
    assert mean(evaluation.expected for evaluation in evaluations) == pytest.approx(0.5, abs=0.1)


def test_temperature_scaling_moves_estimates_away_from_a_half_but_never_to_certainty(monkeypatch):
    game = quiet_game(1, True, 44)
    calibrated = unsearched(game).candidates
    monkeypatch.setattr("doublecross.engine.estimate.estimator._CLASSIC_INVERSE_TEMPERATURE", 1)
    for scaled, raw in zip(calibrated, unsearched(game).candidates, strict=True):
        assert scaled.move == raw.move
        assert 0 < scaled.expected < raw.expected < 0.5 or 0.5 < raw.expected < scaled.expected < 1

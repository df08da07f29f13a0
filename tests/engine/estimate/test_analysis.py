"""The contract of `analyse`. Nothing here depends on how good an estimate is."""

import math
from itertools import islice

import pytest

from doublecross import DotsAndBoxes, Engine, Tomek, analyse, solve
from doublecross.games.notation import letters_of
from doublecross.render.estimates import analysis_lines

from support import data_rows, exhaustive_move_values, game_of, played, random_game

pytestmark = pytest.mark.usefixtures("every_searcher")
both_rules = pytest.mark.parametrize("extra_turn", [True, False])
AMPLE = 10**9
TOMEK = ["XO..", "OX..", "XO..", "...T"]


def result_of(margin):
    return ((margin > 0) + (margin >= 0)) / 2


def check_consistent(game, analysis):
    for found in (analysis, *analysis.candidates):
        assert found.lower <= found.margin <= found.upper <= analysis.upper
        assert result_of(found.lower) <= found.expected <= result_of(found.upper)
        advantage = found.expected - 0.5
        assert (found.margin > 0, found.margin < 0) == (advantage > 0, advantage < 0)
    best = analysis.candidates[0]
    assert (analysis.expected, analysis.margin) == (best.expected, best.margin)
    for other in analysis.candidates:
        assert other.expected <= max(best.expected, result_of(other.lower))
        assert other.margin <= max(best.margin, other.lower)
    moves = [candidate.move for candidate in analysis.candidates]
    assert analysis.move == moves[0]
    assert len(set(moves)) == len(moves) and set(moves) <= set(game.legal_moves())


def check_true(game, analysis, values):
    check_consistent(game, analysis)
    best = max(values.values())
    assert analysis.lower <= best <= analysis.upper
    for candidate in analysis.candidates:
        assert candidate.lower <= values[candidate.move] <= candidate.upper
    assert values[analysis.move] >= analysis.lower
    assert analysis.value == (best if analysis.exact else None)


@pytest.mark.parametrize(
    "game",
    [
        *(random_game(seed, extra_turn=seed % 2 == 0, moves=13) for seed in range(4)),
        Tomek.from_rows(TOMEK),
    ],
)
def test_an_exact_result_is_the_solvers(game):
    analysis, solution = analyse(game, nodes=AMPLE), solve(game, all_moves=True, threads=1)
    assert (analysis.exact, analysis.winner) == (True, solution.winner)
    check_true(game, analysis, solution.move_values)
    assert {found.move: found.margin for found in analysis.candidates} == solution.move_values


@pytest.mark.parametrize(("nodes", "first"), [(1, 0), (300, 1), (5000, 2)])
def test_every_bound_holds_however_short_the_search(nodes, first):
    engine = Engine(memory_mb=16)
    for row in data_rows("exhaustive.jsonl")[first::7]:
        game, values = game_of(row), {tuple(move): value for *move, value in row["move_values"]}
        check_true(game, engine.analyse(game, nodes=nodes, seed=0), values)


def test_tomeks_bounds_hold_at_every_step():
    game = Tomek.from_rows(TOMEK)
    values = exhaustive_move_values(game)
    for nodes in (1, AMPLE):
        for analysis in Engine().analysis(game, nodes=nodes):
            check_true(game, analysis, values)


@both_rules
def test_nodes_and_seed_repeat(extra_turn):
    game = random_game(2, 7, 7, extra_turn, moves=12)
    first = analyse(game, nodes=3000, seed=7)
    check_consistent(game, first)
    assert analyse(game, nodes=3000, seed=7) == first


@both_rules
def test_captures_on_offer(extra_turn):
    three_sides = [(0, 0, 0, 1), (0, 0, 1, 0), (1, 0, 1, 1)]
    small, large = (played(DotsAndBoxes(n, n, extra_turn), three_sides) for n in (3, 8))
    for nodes in (1, 1000):
        check_true(small, analyse(small, nodes=nodes), exhaustive_move_values(small))
        check_consistent(large, analyse(large, nodes=nodes))


@pytest.mark.parametrize(
    "game",
    [
        random_game(1),
        random_game(1, extra_turn=False),
        Tomek.from_rows(["XXXX", "OOO.", "....", "...T"]),
    ],
)
def test_a_finished_game(game):
    analysis = analyse(game)
    assert (analysis.value, analysis.margin) == (game.lead, game.lead)
    assert (analysis.expected, analysis.winner) == (result_of(game.lead), game.winner())
    assert (analysis.exact, analysis.move, analysis.candidates) == (True, None, [])


@both_rules
def test_the_largest_board(extra_turn):
    game = random_game(0, 31, 31, extra_turn, moves=200)
    analysis = analyse(game, nodes=200)
    check_consistent(game, analysis)
    assert not analysis.exact


def test_on_a_huge_board_the_engine_says_that_it_has_no_opinion():
    game = DotsAndBoxes(20, 20, True)
    analysis = analyse(game, nodes=200)
    assert not analysis.has_opinion and analysis.move in game.legal_moves()
    lines = analysis_lines(game, analysis, letters_of(game))
    assert "cannot yet tell" in lines[1] and "0.50" not in str(lines)
    assert analyse(DotsAndBoxes(3, 3, True), nodes=AMPLE).has_opinion


def test_an_endless_analysis_ends_when_closed():
    engine, game = Engine(threads=1, memory_mb=16), DotsAndBoxes(20, 20, True)
    analyses = engine.analysis(game, time_limit=None)
    for analysis in islice(analyses, 2):
        check_consistent(game, analysis)
    analyses.close()
    assert list(analyses) == []
    check_consistent(game, engine.analyse(game, nodes=100))


@pytest.mark.parametrize("dots", [6, 20])
def test_an_endless_analysis_ends_when_stopped(dots):
    engine, game = Engine(threads=1, memory_mb=16), DotsAndBoxes(dots, dots, True)
    analyses = engine.analysis(game, time_limit=None)
    next(analyses)
    engine.stop()
    (last,) = islice(analyses, 5)
    check_consistent(game, last)


@pytest.mark.parametrize(
    "options",
    [
        {"time_limit": -1},
        {"time_limit": None},
        {"time_limit": math.nan},
        {"nodes": 0},
        {"threads": 0},
        {"seed": "x"},
    ],
)
def test_bad_options(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        analyse(DotsAndBoxes(3, 3), **options)


def test_a_board_too_large_to_play():
    with pytest.raises(ValueError, match="31x31"):
        Engine().analysis(DotsAndBoxes(32, 32))

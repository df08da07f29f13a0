"""The parts of `training/` that need no PyTorch: its games, and the labels that they give."""

import random
from importlib.resources import files

import pytest

from doublecross import DotsAndBoxes, solve
from doublecross.dataset.quick_game import empty_board
from doublecross.engine import Shape, read_network
from training import classic_games
from training.examples import rated_sticks, rows_of, write_shard
from training.gate import match_score
from training.player import EndgameSolver, ScoredGame, kernel

WEIGHTS = files("doublecross.engine.estimate") / "classic.weights"


@pytest.fixture
def examples(monkeypatch):
    monkeypatch.setattr(classic_games, "BOARDS", {(3, 3): 1, (3, 4): 1})
    monkeypatch.setattr(classic_games, "_LINKS_AT_THE_END", (10, 16))
    network, rng = read_network(WEIGHTS.read_bytes()), random.Random(0)
    return [example for _ in range(12) for example in classic_games.game_examples(network, rng)]


@pytest.mark.parametrize("extra_turn", [True, False])
@pytest.mark.parametrize("seed", range(5))
def test_a_scored_game_and_its_endgame_solver_agree_with_the_library(extra_turn, seed):
    scored, game = ScoredGame(3, 4, extra_turn, random.Random(seed)), DotsAndBoxes(4, 5, extra_turn)
    sticks, endgame = empty_board(3, 4).sticks, None
    while not game.is_over:
        shape = Shape(game)
        assert (scored.player, scored.lead) == (game.player, game.lead)
        assert scored.link_count() == shape.link_count()
        assert scored.safe_count() == len(shape.safe_sticks())
        if game.open_sticks <= 16:
            endgame, solution = endgame or EndgameSolver(scored), solve(game, all_moves=True)
            assert endgame.final_margin() == solution.value
            for stick in [] if shape.captures() else scored.open:
                assert endgame.wins(stick) == (solution.move_values[sticks[stick]] > 0)
        scored.play(stick := scored.any_stick())
        game.play(sticks[stick])


def test_labels_are_for_the_player_to_move(examples):
    solver, agreements = kernel.Solver(2**22), []
    for (ends, _, lead), result, *_ in examples:
        if len(ends) <= 22:
            bound, _ = solver.test(ends, [], True, 1 - lead, 1e10, 1e19, 1, None)
            agreements.append((result > 0.5) == (lead + bound > 0))
    assert len(agreements) > 20 and sum(agreements) > 0.9 * len(agreements)


def test_an_ending_has_a_true_label_for_every_move_that_the_network_rates(examples):
    solver = kernel.Solver(2**22)
    # An ending's moves are labelled true or false, and earlier ones with a chance.
    endings = [example for example in examples if isinstance(example.policy[0][1], bool)]
    for position, result, margin, policy in endings:
        ends, _, lead = position
        values = solver.move_values(ends, True, [], None, 1e10, 1e19, 1, None)
        assert (result, margin) == (lead + max(values) > 0, lead + max(values))
        assert policy == [(at, lead + values[at] > 0) for at in rated_sticks(position)]
    assert {example.result for example in endings} == {0, 1}


def test_a_shard_keeps_the_label_of_every_searched_move(examples, tmp_path):
    """A chain has several sticks, and the search and the network must name it by the same one."""
    searched = [e for e in examples if len(e.policy) < len(e.position.ends)]
    write_shard(tmp_path / "games.npz", searched)
    rows = rows_of(tmp_path / "games.npz")
    assert len(rows) > 20
    for row, example in zip(rows, searched, strict=True):
        assert sorted(row.moves[:, 4]) == sorted(round(100 * label) for _, label in example.policy)
        assert row.targets[0] == pytest.approx(example.result)


def test_the_gate_prefers_a_trained_network_to_a_blank_one(tmp_path):
    blank = tmp_path / "blank.weights"
    blank.write_bytes(bytes(len(WEIGHTS.read_bytes())))
    assert match_score("classic", WEIGHTS, blank, 4, random.Random(0)) > 0.7

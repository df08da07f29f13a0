"""The network and the observations, as a researcher asks for them."""

import random

import numpy as np
import pytest

from doublecross import DotsAndBoxes, Tomek, best_move, from_code, solve
from doublecross.integrations.batch import BoxesBatch, evaluate, observe
from doublecross.integrations.pettingzoo import boxes_env, tomek_env
from doublecross.integrations.planes import sticks_by_action

from support import random_game

both_rules = pytest.mark.parametrize("extra_turn", [True, False])
WITH_UNOWNED_BOXES = "boxes_3x3_alternate_xx1xx2x2x2x3x2xxxx_N8_A"


@pytest.mark.parametrize("env", [boxes_env(3, 4, True), tomek_env(wild=(1, 2))], ids=str)
def test_an_observation_is_the_environments(env):
    rng = random.Random(1)
    env.reset()
    while True:
        game = env.unwrapped.game
        theirs, ours = env.observe(f"player_{game.player}"), observe(game)
        assert ours.keys() == theirs.keys()
        for name, array in ours.items():
            assert array.dtype == theirs[name].dtype and np.array_equal(array, theirs[name])
        if game.is_over:
            break
        env.step(rng.choice(np.flatnonzero(ours["action_mask"]).tolist()))


@both_rules
def test_a_policy_is_a_distribution_over_the_legal_moves(extra_turn):
    games = [random_game(seed, 4, 6, extra_turn, moves=seed) for seed in range(38)]
    found = evaluate(games)
    masks = np.array([observe(game)["action_mask"] for game in games])
    assert found["policy"].sum(1) == pytest.approx(1, abs=1e-4)
    assert (found["policy"] >= 0).all() and not found["policy"][masks == 0].any()
    assert ((found["expected"] >= 0) & (found["expected"] <= 1)).all()
    for name, array in evaluate(BoxesBatch.from_games(games)).items():
        assert np.array_equal(array, found[name])
    for name, array in evaluate(games[::-1]).items():
        assert np.array_equal(array[::-1], found[name])


@both_rules
def test_the_network_mostly_agrees_with_the_solver_in_endings(extra_turn):
    games = []
    for seed in range(30):
        games.append(game := DotsAndBoxes(4, 6, extra_turn))
        while game.open_sticks > 17 + seed % 4:
            game.play(best_move(game, level="casual", seed=seed))
    found, sticks = evaluate(games), sticks_by_action(4, 6)
    solved = [solve(game, all_moves=True, threads=1) for game in games]
    values = np.array([solution.value for solution in solved])
    assert ((found["expected"] > 0.5) == (values > 0)).mean() > 0.8
    assert np.abs(found["margin"] - values).mean() < np.abs(values - np.median(values)).mean() / 2
    chosen = [
        s.move_values[sticks[p.argmax()]] for s, p in zip(solved, found["policy"], strict=True)
    ]
    assert (np.array(chosen)[values > 0] > 0).mean() > 0.8


@both_rules
def test_a_finished_game_has_its_result_and_no_move(extra_turn):
    games = [random_game(seed, 3, 3, extra_turn) for seed in range(12)]
    found = evaluate(games)
    assert found["margin"].tolist() == [game.lead for game in games]
    assert found["expected"].tolist() == [(np.sign(game.lead) + 1) / 2 for game in games]
    assert not found["policy"].any()


@pytest.mark.parametrize("call", [evaluate, BoxesBatch.from_games])
@pytest.mark.parametrize(
    ("games", "cause"),
    [
        ([], "at least one game"),
        (DotsAndBoxes(), "a list of games"),
        ([DotsAndBoxes(), Tomek()], "game 1 is not a game of Dots and Boxes"),
        ([DotsAndBoxes(3, 3), DotsAndBoxes(3, 4)], "game 1 is on 2x3 boxes"),
        ([DotsAndBoxes(3, 3), DotsAndBoxes(3, 3, True)], "one size and rule"),
        ([DotsAndBoxes(10**6, 10**6)], "at most 100,000 sticks"),
    ],
)
def test_games_that_do_not_fit_are_refused(call, games, cause):
    with pytest.raises(ValueError, match=cause):
        call(games)


def test_a_finished_game_is_no_start():
    with pytest.raises(ValueError, match="game 1 is already over"):
        BoxesBatch.from_games([random_game(0, moves=3), random_game(0)])


@pytest.mark.usefixtures("every_searcher")
@both_rules
def test_each_game_of_a_batch_goes_on_from_its_start_and_returns_to_it(extra_turn):
    starts = [random_game(seed, extra_turn=extra_turn, moves=11 + 3 * seed) for seed in range(5)]
    starts += [] if extra_turn else [from_code(WITH_UNOWNED_BOXES)]
    batch, rng = BoxesBatch.from_games(starts, reward="margin"), random.Random(1)
    games, sticks = [start.copy() for start in starts], sticks_by_action(4, 4)
    for _ in range(30):
        assert list(map(batch.game, range(len(games)))) == games
        masks = batch.observe()["action_mask"]
        actions = [rng.choice(np.flatnonzero(mask).tolist()) for mask in masks]
        rewards, ended = batch.step(actions)
        for index, game in enumerate(games):
            game.play(sticks[actions[index]])
            first, second = game.scores()
            assert (ended[index], rewards[index, 0]) == (
                game.is_over,
                (first - second) * game.is_over,
            )
            games[index] = starts[index].copy() if game.is_over else game
    batch.reset()
    assert list(map(batch.game, range(len(starts)))) == starts

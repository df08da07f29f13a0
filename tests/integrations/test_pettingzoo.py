import random
import runpy
from functools import partial

import numpy as np
import pyspiel
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from doublecross import IllegalMoveError, MalformedMoveError
from doublecross.integrations.pettingzoo import boxes_env, tomek_env

from support import EXAMPLES


@pytest.mark.filterwarnings("ignore::UserWarning")  # Advice against masks and empty boards.
@pytest.mark.parametrize(
    "make",
    [
        boxes_env,
        partial(boxes_env, 3, 5, True, reward="margin"),
        tomek_env,
        partial(tomek_env, "random"),
    ],
)
def test_pettingzoos_own_checks(make):
    api_test(make(), num_cycles=200)
    seed_test(make)
    render_test(make)


@pytest.mark.parametrize("seed", range(5))
def test_actions_turns_and_rewards_are_openspiels(seed):
    rng, env = random.Random(seed), boxes_env(3, 5, True)
    state = pyspiel.load_game("dots_and_boxes", {"num_rows": 2, "num_cols": 4}).new_initial_state()
    env.reset()
    while not state.is_terminal():
        assert env.agent_selection == env.possible_agents[state.current_player()]
        assert list(np.flatnonzero(env.last()[0]["action_mask"])) == state.legal_actions()
        action = rng.choice(state.legal_actions())
        state.apply_action(action)
        env.step(action)
    assert list(env.rewards.values()) == state.returns()


def test_planes_are_from_the_observers_side_and_the_margin_is_paid():
    env = boxes_env(2, 3, True, reward="margin")
    env.reset()
    for action in (0, 2, 4, 5):
        env.step(action)
    first, second = (env.observe(agent) for agent in env.possible_agents)
    assert np.argwhere(second["observation"]).tolist() == [
        [0, 0, 0],
        [0, 0, 1],
        [0, 0, 2],
        [0, 1, 1],
        [1, 0, 0],
    ]
    assert first["observation"][0, 0].tolist() == [1, 1, 0, 1] and not first["action_mask"].any()
    for action in (1, 3, 6):
        env.step(action)
    assert env.rewards == {"player_1": -2, "player_2": 2}


def test_tomek_and_bad_actions():
    env = tomek_env((0, 3))
    env.reset()
    for action in (0, 4, 1, 5):
        env.step(np.int64(action))
    for action, error in [(0, IllegalMoveError), (-1, IllegalMoveError), (1.5, MalformedMoveError)]:
        with pytest.raises(error):
            env.step(action)
    assert env.last()[0]["observation"].sum(axis=1).T.tolist() == [
        [2, 0, 0, 0],
        [0, 2, 0, 0],
        [1, 0, 0, 0],
    ]
    env.step(2)
    assert env.rewards == {"player_1": 1, "player_2": -1}


def test_the_example(capsys):
    example = runpy.run_path(EXAMPLES / "optimal_rate.py")
    assert 0 < example["optimal"] < example["total"] == 240
    assert "moves were optimal" in capsys.readouterr().out


def test_a_reset_can_start_from_a_code():
    env, code = boxes_env(2, 3, True), "boxes_1x2_classic_x1xx1x1_B1_B"
    env.reset(options={"code": code})
    assert (env.agent_selection, env.unwrapped.game.code()) == ("player_2", code)
    assert env.last()[0]["action_mask"].tolist() == [0, 1, 0, 1, 0, 0, 1]
    for bad, cause in [
        (code.replace("classic", "alternate"), "but the environment is for 1x2 boxes"),
        ("tomek_16_X", "the code is for Tic-Tac-Toe-Tomek"),
        ("boxes_1x2_classic_xxxxxxx_BB_over", "already over"),
    ]:
        with pytest.raises(ValueError, match=cause):
            env.reset(options={"code": bad})
    assert env.unwrapped.game.code() == code
    env.reset()
    assert (env.agent_selection, env.unwrapped.game.open_sticks) == ("player_1", 7)


def test_a_code_moves_the_wild_cell_for_one_game_only():
    env = tomek_env(wild=(3, 3))
    env.reset(options={"code": "tomek_TX14_O"})
    assert (env.agent_selection, env.unwrapped.game.wild) == ("player_2", (0, 0))
    env.reset()
    assert env.unwrapped.game.wild == (3, 3)

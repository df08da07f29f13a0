import copy
import pickle

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from doublecross import IllegalMoveError, from_code
from doublecross.integrations.batch import BoxesBatch
from doublecross.integrations.pettingzoo import boxes_env

pytestmark = pytest.mark.usefixtures("every_searcher")


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.integers(2, 4),
    st.integers(2, 5),
    st.booleans(),
    st.sampled_from(["result", "margin"]),
    st.randoms(use_true_random=True),
)
def test_each_game_goes_as_in_the_single_environment(rows, cols, extra_turn, reward, rng):
    envs = [boxes_env(rows, cols, extra_turn, reward=reward) for _ in range(3)]
    batch = BoxesBatch(len(envs), rows, cols, extra_turn, reward=reward)
    for env in envs:
        env.reset()
    for _ in range(2 * envs[0].unwrapped.game.open_sticks + 1):
        seen = batch.observe()
        assert batch.players.tolist() == [env.unwrapped.game.player for env in envs]
        assert batch.game(1) == envs[1].unwrapped.game
        actions = [rng.choice(np.flatnonzero(mask).tolist()) for mask in seen["action_mask"]]
        rewards, ended = batch.step(actions)
        for index, env in enumerate(envs):
            for name, expected in env.last()[0].items():
                assert seen[name].dtype == expected.dtype
                assert np.array_equal(seen[name][index], expected)
            env.step(actions[index])
            assert rewards[index].tolist() == [env.rewards["player_1"], env.rewards["player_2"]]
            assert ended[index] == env.unwrapped.game.is_over
            if ended[index]:
                env.reset()


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([1, 2, 2], "game 2: the stick of action 2 is already drawn"),
        ([1, 12, 3], "game 1: there is no action 12"),
        ([-1, 2, 3], "game 0: there is no action -1"),
        (np.array([1, 2, 2**64 - 1], np.uint64), f"game 2: there is no action {2**64 - 1}"),
        ([1.0, 2.0, 3.0], "expected an integer for each game"),
        ([True, False, True], "expected an integer for each game"),
        ([1, 2], r"in the shape \(3,\)"),
    ],
)
def test_a_bad_action_changes_no_game(actions, cause):
    batch = BoxesBatch(3, 3, 3)
    batch.step(np.array([0, 9, 1, 9, 2], np.int8)[::2])
    before = list(map(batch.game, range(3)))
    with pytest.raises(ValueError, match=cause) as caught:
        batch.step(actions)
    assert isinstance(caught.value, IllegalMoveError) == cause.startswith("game")
    assert list(map(batch.game, range(3))) == before
    batch.reset()
    assert batch.observe()["action_mask"].all()


def test_bad_arguments_are_refused():
    for arguments in [(0,), (2.5,), (2**40,), (1, 1, 3), (1, 3, 3, "classic"), (1, 999, 999)]:
        with pytest.raises(ValueError):
            BoxesBatch(*arguments)
    with pytest.raises(ValueError, match="there is no game 2"):
        BoxesBatch(2).game(2)


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]
)
@pytest.mark.parametrize("has_starts", [False, True])
def test_a_copy_goes_on_as_the_original_does_through_later_games(twin_of, has_starts):
    starts = map(from_code, ["boxes_1x2_classic_x1xx1x1_B1_B", "boxes_1x2_classic_7_2_A"] * 2)
    batch = BoxesBatch.from_games(starts, reward="margin") if has_starts else BoxesBatch(4, 2, 3)
    rng, twins = np.random.default_rng(1), []
    for step in range(18):
        if step in (0, 5, 8):
            twins.append(twin_of(twins[-1] if step == 8 else batch))
        actions = (batch.observe()["action_mask"] * rng.uniform(1, 2, (4, 7))).argmax(1)
        expected = batch.step(actions), batch.observe(), batch.players
        for twin in twins:
            np.testing.assert_equal((twin.step(actions), twin.observe(), twin.players), expected)

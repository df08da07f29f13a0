import random

import pyspiel
import pytest

from doublecross.integrations.openspiel import Bot, from_state
from doublecross.records.formats.openspiel import action_of

pytestmark = pytest.mark.usefixtures("work_clock")


def new_state(rows, cols):
    size = {"num_rows": rows, "num_cols": cols, "utility_margin": True}
    return pyspiel.load_game("dots_and_boxes", size).new_initial_state()


@pytest.mark.parametrize("rows", range(1, 7))
def test_forward_play_agrees(rows):
    rng = random.Random(rows)
    for cols in range(1, 7):
        state = new_state(rows, cols)
        while not state.is_terminal():
            game = from_state(state)
            actions = sorted(action_of(move, rows + 1, cols + 1) for move in game.legal_moves())
            assert (actions, game.player - 1) == (state.legal_actions(), state.current_player())
            state.apply_action(rng.choice(actions))
        first, second = from_state(state).scores()
        assert first - second == state.returns()[0]


def test_the_bot_gets_the_known_value_under_openspiels_referee():
    assert pyspiel.evaluate_bots(new_state(2, 3), [Bot(seed=1), Bot(seed=2)], 0) == [-2, 2]


def test_states_that_cannot_be_converted():
    drawn = new_state(1, 1).get_game().new_initial_state("1100")
    for state in (drawn, pyspiel.load_game("tic_tac_toe").new_initial_state()):
        with pytest.raises(ValueError):
            from_state(state)

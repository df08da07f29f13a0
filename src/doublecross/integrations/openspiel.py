"""Our engine as a bot for OpenSpiel's `dots_and_boxes`, and its states as our games."""

import random
from functools import partial

import pyspiel

from doublecross.engine import PLAYING_MEMORY_MB, Engine, check_playable
from doublecross.games import DotsAndBoxes
from doublecross.records.formats.openspiel import action_of, stick_of

__all__ = ["Bot", "from_state"]


def from_state(state: pyspiel.State) -> DotsAndBoxes:
    """The classic game with this state's moves. OpenSpiel's player 0 is player 1."""
    kind = state.get_game()
    if kind.get_type().short_name != "dots_and_boxes":
        raise ValueError(f"expected a state of dots_and_boxes, not of {kind}")
    size = kind.get_parameters()
    rows, cols = size["num_rows"] + 1, size["num_cols"] + 1
    game = DotsAndBoxes(rows, cols, extra_turn=True)
    for action in state.history():
        game.play(stick_of(action, rows, cols))
    agrees = game.open_sticks == len(state.legal_actions())
    if not agrees or not (game.is_over or game.player == state.current_player() + 1):
        raise ValueError(
            "this state is not the one that its history leads to from an empty board, "
            "as happens when it was set up from a string, or after OpenSpiel's undo_action"
        )
    return game


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """Plays either seat, with the options of `best_move`."""

    def __init__(
        self,
        *,
        time_limit: float = 1.0,
        level: str | int = "expert",
        threads: int | None = None,
        seed: int | None = None,
        nodes: int | None = None,
    ) -> None:
        super().__init__()
        check_playable(DotsAndBoxes(), level)
        engine = Engine(threads, PLAYING_MEMORY_MB)
        self._choose = partial(engine.best_move, time_limit=time_limit, level=level, nodes=nodes)
        self._seeds = random.Random(seed)

    def restart_at(self, state: pyspiel.State) -> None:
        """Nothing needs resetting, since what the engine has proven holds in any game."""

    def step(self, state: pyspiel.State) -> int:
        game = from_state(state)
        move = self._choose(game, seed=self._seeds.getrandbits(32))
        assert len(move) == 4
        return action_of(move, game.rows, game.cols)

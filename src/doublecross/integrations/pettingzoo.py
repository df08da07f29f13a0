"""Both games as PettingZoo AEC environments."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, Literal, TypeVar, cast

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from doublecross.games import DotsAndBoxes, Tomek
from doublecross.games.codes import from_code
from doublecross.games.errors import IllegalMoveError, MalformedMoveError, brief
from doublecross.games.lattice import DEFAULT_DOTS
from doublecross.games.moves import as_integer
from doublecross.games.setup import describe_board
from doublecross.games.tomek import SIZE
from doublecross.integrations.planes import (
    Planes,
    Reward,
    empty_board,
    planes_of,
    sticks_by_action,
    tomek_planes,
)

__all__ = ["boxes_env", "tomek_env"]

GameT = TypeVar("GameT", DotsAndBoxes, Tomek)

_AGENTS = ("player_1", "player_2")
_METADATA = {"render_modes": ["ansi", "human"], "is_parallelizable": False}


def boxes_env(
    rows: int = DEFAULT_DOTS,
    cols: int = DEFAULT_DOTS,
    extra_turn: bool = False,
    *,
    reward: Reward = "result",
    render_mode: str | None = None,
) -> AECEnv:
    """Dots and Boxes on `rows` x `cols` dots, with OpenSpiel's action numbers.

    An observation is `rows` x `cols` x 4: for each dot, the stick to its right, the stick below it,
    and whether the box to its lower right is the observer's, or the opponent's.
    """
    game = empty_board(rows, cols, extra_turn, reward)
    return OrderEnforcingWrapper(_BoxesEnv(game, reward == "margin", render_mode))


def tomek_env(
    wild: Sequence[int] | Literal["random"] | None = None, *, render_mode: str | None = None
) -> AECEnv:
    """Tic-Tac-Toe-Tomek, where cell (r, c) is action 4r + c. A "random" T moves at each reset.

    An observation is 4 x 4 x 3: the observer's marks, the opponent's, and the T.
    """
    return OrderEnforcingWrapper(_TomekEnv(wild, render_mode))


class _Env(AECEnv, ABC, Generic[GameT]):  # type: ignore[misc]
    game: GameT
    """The game being played, to read or to give to the engine."""
    moves: list[tuple[int, ...]]
    """Each action's move."""

    def __init__(self, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode must be ansi, human or None, not {brief(render_mode)}")
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS)
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self._random = random.Random()
        shapes = {"observation": self._planes(1).shape, "action_mask": (len(self.moves),)}
        self.observation_spaces = {
            agent: spaces.Dict(
                {name: spaces.Box(0, 1, shape, np.int8) for name, shape in shapes.items()}
            )
            for agent in _AGENTS
        }
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in _AGENTS}

    @abstractmethod
    def _new_game(self) -> GameT: ...

    @abstractmethod
    def _planes(self, player: int) -> Planes: ...

    def _first_players_reward(self) -> int:
        return (0, 1, -1)[self.game.winner()]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With `options={"code": ...}`, the game starts from that position."""
        code = (options or {}).get("code")
        position = None if code is None else self._position(code)
        if seed is not None:
            self._random.seed(int(seed))
        self.game = position or self._new_game()
        self.agents = list(_AGENTS)
        self.agent_selection = _AGENTS[self.game.player - 1]
        self.rewards = dict.fromkeys(_AGENTS, 0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}

    def _position(self, code: str) -> GameT:
        position = from_code(code)
        theirs, ours = describe_board(position), describe_board(self.game)
        if theirs != ours:
            raise ValueError(f"the code is for {theirs}, but the environment is for {ours}")
        if position.is_over:
            raise ValueError("the code's game is already over")
        return cast(GameT, position)

    def observe(self, agent: str) -> dict[str, Planes]:
        player = _AGENTS.index(agent) + 1
        mask = np.zeros(len(self.moves), np.int8)
        if player == self.game.player:
            mask[[self._actions[move] for move in self.game.legal_moves()]] = 1
        return {"observation": self._planes(player), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An illegal action raises a `ValueError`, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        number = as_integer(action)
        if number is None:
            raise MalformedMoveError(f"an action is an integer, not {brief(action)}")
        if not 0 <= number < len(self.moves):
            raise IllegalMoveError(
                f"there is no action {brief(number)}: they go from 0 to {len(self.moves) - 1}"
            )
        self.game.play(self.moves[number])
        self.agent_selection = _AGENTS[self.game.player - 1]
        if self.game.is_over:
            reward = self._first_players_reward()
            self.rewards = dict(zip(_AGENTS, (reward, -reward), strict=True))
            self.terminations = dict.fromkeys(_AGENTS, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode != "human":
            return str(self.game)
        print(self.game, end="\n\n")
        return None

    def close(self) -> None:
        """It holds nothing open."""


class _BoxesEnv(_Env[DotsAndBoxes]):
    metadata: ClassVar[dict[str, Any]] = {"name": "doublecross_boxes_v0", **_METADATA}

    def __init__(self, game: DotsAndBoxes, rewards_margin: bool, render_mode: str | None) -> None:
        self.game, self._rewards_margin = game, rewards_margin
        self.moves = [*sticks_by_action(game.rows, game.cols)]
        super().__init__(render_mode)

    def _new_game(self) -> DotsAndBoxes:
        return DotsAndBoxes(self.game.rows, self.game.cols, self.game.extra_turn)

    def _planes(self, player: int) -> Planes:
        return planes_of(self.game, player)

    def _first_players_reward(self) -> int:
        first, second = self.game.scores()
        return first - second if self._rewards_margin else super()._first_players_reward()


class _TomekEnv(_Env[Tomek]):
    metadata: ClassVar[dict[str, Any]] = {"name": "doublecross_tomek_v0", **_METADATA}

    def __init__(
        self, wild: Sequence[int] | Literal["random"] | None, render_mode: str | None
    ) -> None:
        self._moves_its_wild = isinstance(wild, str) and wild == "random"
        self.game = Tomek(None if self._moves_its_wild else wild)
        self._wild = self.game.wild
        self.moves = [divmod(action, SIZE) for action in range(SIZE * SIZE)]
        super().__init__(render_mode)

    def _new_game(self) -> Tomek:
        return Tomek(self._random.choice(self.moves) if self._moves_its_wild else self._wild)

    def _planes(self, player: int) -> Planes:
        return tomek_planes(self.game, player)

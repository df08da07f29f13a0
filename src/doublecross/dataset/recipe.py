"""A data set's settings (board, open sticks, level, seed), and the positions that they give."""

import json
import random
from dataclasses import asdict, dataclass
from enum import StrEnum

from doublecross.dataset.quick_game import QuickGame, empty_board
from doublecross.engine import MAX_STICKS, Engine, Level, check_playable
from doublecross.games import DotsAndBoxes
from doublecross.games.boxes import Rule, play_all

Play = StrEnum("Play", ["random", *Level])  # type: ignore[misc]

# The share of the moves that are played without a search, at the start. Without them, the levels
# that search would play much the same game each time.
_QUICK_SHARE = {"random": 1, "casual": 1, "beginner": 0}
_USUAL_QUICK_SHARE = 0.5
_NODES_A_MOVE = 4_000  # A limit on time would not give the same moves twice.


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The settings. They are stored with the data, so the fields' names may not change."""

    rows: int
    cols: int
    rules: Rule
    fewest_open: int
    most_open: int
    level: str
    seed: int

    def __post_init__(self) -> None:
        board = self.new_game()
        check_playable(board)
        most = min(board.open_sticks, MAX_STICKS)
        if not 1 <= self.fewest_open <= self.most_open <= most:
            raise ValueError(f"positions on this board can have from 1 to {most} open sticks")

    def __str__(self) -> str:
        return json.dumps(asdict(self))

    def new_game(self) -> DotsAndBoxes:
        return DotsAndBoxes(self.rows, self.cols, self.rules == Rule.classic)

    def position(self, draw: int, engine: Engine) -> DotsAndBoxes:
        """Sample number `draw`. It is the same every time, provided that `engine` is unused."""
        game, rng = self.new_game(), random.Random(f"{self.seed} {draw}")
        moves = game.open_sticks - rng.randint(self.fewest_open, self.most_open)
        quick_moves = int(moves * _QUICK_SHARE.get(self.level, _USUAL_QUICK_SHARE))
        choose = QuickGame.any_stick if self.level == "random" else QuickGame.casual_stick
        size = (self.rows - 1, self.cols - 1)
        quick, sticks, played = QuickGame(*size, rng), empty_board(*size).sticks, []
        for _ in range(quick_moves):
            quick.draw(stick := choose(quick))
            played.append(sticks[stick])
        play_all(game, played)
        seed = rng.getrandbits(63)
        for _ in range(moves - quick_moves):
            game.play(engine.best_move(game, level=self.level, seed=seed, nodes=_NODES_A_MOVE))
        return game

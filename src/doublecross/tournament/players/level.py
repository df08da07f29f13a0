"""One of the computer's levels, in this process."""

from doublecross.engine import PLAYING_MEMORY_MB, Engine, seconds_for_move
from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.tournament.clock import Effort, Turn
from doublecross.tournament.players.base import Player


class LevelPlayer(Player):
    def __init__(self, level: str, effort: Effort) -> None:
        super().__init__()
        self._level, self._effort = level, effort
        self._engine = Engine(effort.threads, PLAYING_MEMORY_MB)

    def move(self, game: Game, turn: Turn) -> Move:
        clock, seconds, nodes = turn.mine, self._effort.seconds, self._effort.nodes
        if clock.is_told:
            seconds, nodes = clock.seconds, None
        if clock.is_total:
            seconds = seconds_for_move(game, clock.seconds, clock.increment)
        return self._engine.best_move(
            game, time_limit=seconds, level=self._level, seed=turn.seed, nodes=nodes
        )

    def stop(self) -> None:
        super().stop()
        self._engine.stop()

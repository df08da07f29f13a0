"""The built-in players, in this process: the computer's levels, and `random`."""

import random

from doublecross.engine import PLAYING_MEMORY_MB, Engine, Level, Limit, seconds_for_move
from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.tournament.clock import Turn
from doublecross.tournament.players.base import Player

BUILT_IN = ("random", *Level)


def built_in_player(name: str, limit: Limit) -> Player:
    return RandomPlayer() if name == "random" else LevelPlayer(name, limit)


class RandomPlayer(Player):
    def move(self, game: Game, turn: Turn) -> Move:
        rng = random.Random(f"{turn.seed} {game.ply}")
        return rng.choice(list(game.legal_moves()))


class LevelPlayer(Player):
    def __init__(self, level: str, limit: Limit) -> None:
        super().__init__()
        self._level, self._limit = level, limit
        self._engine = Engine(limit.threads, PLAYING_MEMORY_MB)

    def move(self, game: Game, turn: Turn) -> Move:
        clock, seconds, nodes = turn.mine, self._limit.time, self._limit.nodes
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

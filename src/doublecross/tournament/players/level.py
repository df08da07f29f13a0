"""The built-in players, in this process: the computer's levels, and `random`."""

import random

from doublecross.engine import (
    PLAYING_MEMORY_MB,
    Engine,
    Level,
    Limit,
    load_networks,
    move_on_the_clock,
    seconds_for_move,
    seconds_within,
)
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
        self._level, self._limit = Level(level), limit
        self._engine = Engine(limit.threads, PLAYING_MEMORY_MB)
        load_networks()

    def move(self, game: Game, turn: Turn) -> Move:
        clock, limit = turn.mine, self._limit
        if not clock.is_told:
            return self._engine.best_move(
                game, time_limit=limit.time, level=self._level, seed=turn.seed, nodes=limit.nodes
            )
        if clock.is_total:
            seconds = seconds_for_move(game, clock.seconds, clock.increment)
        else:
            seconds = seconds_within(game, clock.seconds)
        return move_on_the_clock(self._engine, game, self._level, seconds, seed=turn.seed)

    def stop(self) -> None:
        super().stop()
        self._engine.stop()

"""Games between two players, with sides swapped."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from doublecross.engine.engine import Engine
from doublecross.engine.limits import PLAYING_MEMORY_MB
from doublecross.games import Game
from doublecross.games.moves import MOVE_ERRORS, MoveLike

_Z_95 = 1.96

Chooser = Callable[[Game, int], MoveLike]
"""Takes a position and a seed, and returns a move."""


class Outcome(NamedTuple):
    game: Game
    first: int
    """Which of the two contestants, 0 or 1, was player 1."""
    winner: int
    forfeit: str | None


def level_chooser(level: str, time_limit: float, threads: int | None, nodes: int | None) -> Chooser:
    engine = Engine(threads, PLAYING_MEMORY_MB)
    return lambda game, seed: engine.best_move(
        game, time_limit=time_limit, level=level, seed=seed, nodes=nodes
    )


def play_match(
    start: Game, contestants: tuple[Chooser, Chooser], games: int, seed: int | None
) -> Iterator[Outcome]:
    rng = random.Random(seed)
    for number in range(games):
        first = number % 2
        seats = (contestants[first], contestants[1 - first])
        yield _play_game(start.copy(), seats, first, rng.getrandbits(63))


def _play_game(game: Game, seats: tuple[Chooser, Chooser], first: int, seed: int) -> Outcome:
    while not game.is_over:
        try:
            move = seats[game.player - 1](game.copy(), seed)
        except Exception as error:  # A user's function may raise anything.
            return Outcome(game, first, 3 - game.player, f"{type(error).__name__}: {error}")
        try:
            game.play(move)
        except MOVE_ERRORS as error:
            return Outcome(game, first, 3 - game.player, str(error))
    return Outcome(game, first, game.winner(), None)


@dataclass
class Tally:
    wins: int = 0
    ties: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def score(self) -> float:
        """A tie counts half."""
        return (self.wins + self.ties / 2) / self.games

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the score. Ties only make it cautious."""
        pull = _Z_95**2 / self.games
        spread = math.sqrt(pull * self.score * (1 - self.score) + pull**2 / 4)
        low, high = ((self.score + pull / 2 + side * spread) / (1 + pull) for side in (-1, 1))
        return (max(low, 0), min(high, 1))

    def __str__(self) -> str:
        low, high = self.interval()
        return (
            f"{self.score:.1%} (+{self.wins} ={self.ties} -{self.losses}), "
            f"95% interval {low:.0%} to {high:.0%}"
        )


@dataclass
class Standings:
    """The first contestant's results."""

    overall: Tally = field(default_factory=Tally)
    by_seat: tuple[Tally, Tally] = field(default_factory=lambda: (Tally(), Tally()))

    def add(self, outcome: Outcome) -> None:
        for tally in (self.overall, self.by_seat[outcome.first]):
            tally.wins += outcome.winner == 1 + outcome.first
            tally.ties += outcome.winner == 0
            tally.losses += outcome.winner == 2 - outcome.first

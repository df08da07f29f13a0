"""What the computer's play has in common in both games: the levels, and setting traps."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple

from doublecross.engine.estimate.analysis import within
from doublecross.engine.estimate.estimator import Estimator, Evaluation
from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.play.casual import casual_moves
from doublecross.engine.play.levels import SKILLS, Level, Skill, level_of
from doublecross.engine.proof.prover import Bounds, GameT, Prover
from doublecross.games import Game
from doublecross.games.base import check_game
from doublecross.games.moves import Move
from doublecross.games.setup import Setup

MAX_DOTS = 31

_STRONG_NODES, _FORCED_NODES = 4_000, 2_000
# How often a beginner plays at random, with something to take and without.
_MISSES_A_GAIN, _MISSES_A_DANGER = 0.15, 0.3


def is_playable(game: Game) -> bool:
    setup = Setup.of(game)
    return max(setup.rows or 0, setup.cols or 0) <= MAX_DOTS


def check_playable(game: Game, level: str | int = Level.expert) -> None:
    check_game(game)
    level_of(level)
    if not is_playable(game):
        setup = Setup.of(game)
        raise ValueError(
            f"games are played on up to {MAX_DOTS}x{MAX_DOTS} dots, not {setup.rows}x{setup.cols}"
        )


class Choice(NamedTuple):
    """A move, with what the search that chose it found. Values are for its player."""

    move: Move
    lower: int
    """The move is proven to be worth at least this."""
    upper: int
    """No move is worth more."""
    expected: float
    margin: float
    """Estimates of the position, as in `Analysis`."""


@dataclass
class Opponent(ABC, Generic[GameT]):
    """Chooses one move. Each game has a subclass for the levels that search."""

    prover: Prover[GameT]
    estimator: Estimator[GameT]
    limit: Limit
    rng: random.Random
    level: Level
    # The rest are what the search has found on its way to a move.
    _bounds: Bounds | None = None
    _move_lowers: dict[Move, int] = field(default_factory=dict)
    _last_evaluation: Evaluation | None = None

    def choose(self, game: GameT) -> Move:
        if self.level == Level.beginner:
            return self._beginner_move(game)
        if self.level == Level.casual or len(game.legal_moves()) == 1:
            return self.casual_move(game)
        if skill := SKILLS.get(self.level):
            return self._skilled_move(game, skill)
        if self.level == Level.strong:
            self.limit.cap_nodes(_STRONG_NODES)
        return self._searched_move(game, self.level.is_expert)

    def choice(self, game: GameT) -> Choice:
        """Choose a move, and report its bounds. The move with the best chances may not be the one
        that proved the lower bound, so the bound reported is that of the chosen move."""
        move = self.choose(game)
        bounds = self._bounds or self._bounds_of_forced(game, move)
        by_score = self.prover.trivial_bounds(later := game.after(move))
        least = by_score.lower if later.player == game.player else -by_score.upper
        lowers = [self._move_lowers.get(move, least), least]
        if move == bounds.move:
            lowers.append(bounds.lower)
        with self.limit.at_most(0):  # With no time, this asks the network and searches nothing.
            evaluation = self._last_evaluation or self.estimator.evaluate(game, self.limit)
        chosen = [candidate for candidate in evaluation.candidates if candidate.move == move]
        lowers += [candidate.lower for candidate in chosen]
        lower, upper = max(lowers), min(bounds.upper, evaluation.upper)
        found = chosen[0] if chosen else evaluation
        return Choice(move, lower, upper, *within(lower, upper, found.expected, found.margin))

    def _bounds_of_forced(self, game: GameT, move: Move) -> Bounds:
        """Find bounds for a move that was chosen without a search. Such a move is a best move, so
        any bound on the position holds for it too."""
        limit = self.limit
        bounds = self.prover.first_bounds(game, limit)
        limit.cap_nodes(_FORCED_NODES)
        with suppress(LimitReachedError):
            self.prover.solve(game, bounds, limit)
        return replace(bounds, move=move)

    def quick_move(self, game: GameT) -> Move | None:
        """Choose in milliseconds, whatever the limit. A board too large to play on gives None."""
        return self.casual_move(game)

    @abstractmethod
    def _gains(self, game: GameT) -> Collection[Move]:
        """The moves that take a box, or win."""

    def _likely_moves(self, game: GameT) -> Collection[Move]:
        """The moves that a person is likely to choose among, if that is known."""
        return ()

    def casual_move(self, game: GameT) -> Move:
        return self.rng.choice(casual_moves(game))

    @abstractmethod
    def _searched_move(self, game: GameT, is_expert: bool) -> Move: ...

    @abstractmethod
    def _skilled_move(self, game: GameT, skill: Skill) -> Move:
        """Choose for a numbered level below the top. The move must not depend on the caller's
        nodes or threads. The limit has a time only under a clock."""

    def _happens(self, percent: int) -> bool:
        return self.rng.randrange(100) < percent

    def _beginner_move(self, game: GameT) -> Move:
        """Play as `casual` does, but now and then at random."""
        careless = self.rng.random() < (_MISSES_A_GAIN if self._gains(game) else _MISSES_A_DANGER)
        return self.rng.choice(list(game.legal_moves())) if careless else self.casual_move(game)

    def _achieves(self, game: GameT, move: Move, value: int) -> bool:
        """Call `Prover.achieves`, and remember the bound that it proves for `choice`."""
        if is_proven := self.prover.achieves(game, move, value, self.limit):
            self._move_lowers[move] = max(value, self._move_lowers.get(move, value))
        return is_proven

    def _make_hard_to_answer(self, game: GameT, bounds: Bounds) -> None:
        """Set a trap: of the best moves, put into `bounds.move` the one that leaves the opponent
        the smallest share of good replies. A likely reply counts ten times."""
        prover, limit = self.prover, self.limit
        result_to_keep = min(1, -bounds.lower)
        fewest = math.inf
        for move in game.legal_moves():
            position = game.after(move)
            if position.is_over or position.player == game.player:
                continue
            if not prover.achieves(game, move, bounds.lower, limit):
                continue
            likely = self._likely_moves(position)
            weights = {reply: 10 if reply in likely else 1 for reply in position.legal_moves()}
            good = sum(
                weight
                for reply, weight in weights.items()
                if prover.achieves(position, reply, result_to_keep, limit)
            )
            if (share := good / sum(weights.values())) < fewest:
                fewest, bounds.move = share, move

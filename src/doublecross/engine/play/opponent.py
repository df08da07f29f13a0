"""What the computer's play has in common in both games: the levels, and setting traps."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Generic, NamedTuple

from doublecross.engine.estimate.analysis import within
from doublecross.engine.estimate.estimator import Estimator, Opinion
from doublecross.engine.limits import Budget, OutOfBudgetError, deadline_after, positive
from doublecross.engine.play.levels import Level
from doublecross.engine.proof.prover import Bounds, GameT, Prover
from doublecross.games import Game
from doublecross.games.base import check_game
from doublecross.games.errors import brief
from doublecross.games.moves import Move
from doublecross.games.setup import Setup

MAX_DOTS = 31

_STRONG_NODES, _FORCED_NODES = 4_000, 2_000
# How often a beginner plays at random, with something to take and without.
_MISSES_A_GAIN, _MISSES_A_DANGER = 0.15, 0.3
# Kept back from the time limit, for stopping threads and freeing memory.
_RESERVE_SHARE, _RESERVE_SECONDS = 0.04, 0.002


def is_playable(game: Game) -> bool:
    setup = Setup.of(game)
    return max(setup.rows or 0, setup.cols or 0) <= MAX_DOTS


def check_playable(game: Game, level: str = Level.expert) -> None:
    check_game(game)
    if level not in tuple(Level):
        raise ValueError(f"the level must be one of {', '.join(Level)}, not {brief(level)}")
    if not is_playable(game):
        setup = Setup.of(game)
        raise ValueError(
            f"games are played on up to {MAX_DOTS}x{MAX_DOTS} dots, not {setup.rows}x{setup.cols}"
        )


def move_limits(time_limit: float | None, nodes: int | None) -> tuple[float, float]:
    """A move's deadline and its most nodes."""
    deadline = deadline_after(time_limit)
    if nodes is not None:
        return math.inf, positive(nodes, "nodes")
    if time_limit is None or time_limit == math.inf:
        raise ValueError("a search needs a limit: give time_limit in seconds, or nodes")
    return deadline - _RESERVE_SHARE * time_limit - _RESERVE_SECONDS, math.inf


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


class Opponent(ABC, Generic[GameT]):
    """Chooses one move."""

    def __init__(
        self, prover: Prover[GameT], estimator: Estimator[GameT], budget: Budget, rng: random.Random
    ) -> None:
        self._prover, self._estimator = prover, estimator
        self._budget, self._rng = budget, rng
        # What the search has found on its way to a move.
        self._bounds: Bounds | None = None
        self._move_lowers: dict[Move, int] = {}
        self._last_opinion: Opinion | None = None

    def choose(self, game: GameT, level: Level) -> Move:
        if level == Level.beginner:
            return self._beginner_move(game)
        if level == Level.casual or len(game.legal_moves()) == 1:
            return self.plain_move(game)
        if level == Level.strong:
            self._budget.nodes, self._budget.threads = min(self._budget.nodes, _STRONG_NODES), 1
        return self._searched_move(game, is_expert=level == Level.expert)

    def expert_choice(self, game: GameT) -> Choice:
        """`expert` may pass over the move that proved a lower bound for one with better chances,
        so the bound given is the chosen move's own."""
        move = self.choose(game, Level.expert)
        bounds = self._bounds or self._bounds_of_forced(game, move)
        by_score = self._prover.trivial_bounds(later := game.after(move))
        least = by_score.lower if later.player == game.player else -by_score.upper
        lowers = [self._move_lowers.get(move, least), least]
        if move == bounds.move:
            lowers.append(bounds.lower)
        with self._budget.at_most(0):  # The network's first impression takes no search.
            opinion = self._last_opinion or self._estimator.opinion(game, self._budget)
        lowers += [candidate.lower for candidate in opinion.candidates if candidate.move == move]
        lower, upper = max(lowers), min(bounds.upper, opinion.upper)
        return Choice(move, lower, upper, *within(lower, upper, opinion.expected, opinion.margin))

    def _bounds_of_forced(self, game: GameT, move: Move) -> Bounds:
        """Only a move that is sure to be best is chosen without a search, so it keeps any bound
        that a short one finds."""
        budget = self._budget
        bounds = self._prover.first_bounds(game, budget)
        budget.nodes, budget.threads = min(budget.nodes, _FORCED_NODES), 1
        with suppress(OutOfBudgetError):
            self._prover.narrow(game, bounds, budget)
        return replace(bounds, move=move)

    def quick_move(self, game: GameT) -> Move | None:
        """Chosen in a few milliseconds, whatever the budget. None on a board too large to play."""
        return self.plain_move(game)

    @abstractmethod
    def _gains(self, game: GameT) -> Collection[Move]:
        """The moves that take a box, or win."""

    def _likely_moves(self, game: GameT) -> Collection[Move]:
        """Those that people choose among."""
        return ()

    @abstractmethod
    def plain_move(self, game: GameT) -> Move:
        """By rule of thumb, as `casual` plays."""

    @abstractmethod
    def _searched_move(self, game: GameT, is_expert: bool) -> Move: ...

    def _beginner_move(self, game: GameT) -> Move:
        """Usually sees a box or a win, but often not what a move gives away."""
        careless = self._rng.random() < (_MISSES_A_GAIN if self._gains(game) else _MISSES_A_DANGER)
        return self._rng.choice(list(game.legal_moves())) if careless else self.plain_move(game)

    def _achieves(self, game: GameT, move: Move, value: int) -> bool:
        """As `Prover.achieves`, keeping the bound that it proves."""
        if is_proven := self._prover.achieves(game, move, value, self._budget):
            self._move_lowers[move] = max(value, self._move_lowers.get(move, value))
        return is_proven

    def _make_hard_to_answer(self, game: GameT, bounds: Bounds) -> None:
        """Change `bounds.move` to the best move after which the fewest replies keep the opponent's
        result. Likely replies count most."""
        prover, budget = self._prover, self._budget
        result_to_keep = min(1, -bounds.lower)
        fewest = math.inf
        for move in game.legal_moves():
            position = game.after(move)
            if position.is_over or position.player == game.player:
                continue
            if not prover.achieves(game, move, bounds.lower, budget):
                continue
            likely = self._likely_moves(position)
            weights = {reply: 10 if reply in likely else 1 for reply in position.legal_moves()}
            good = sum(
                weight
                for reply, weight in weights.items()
                if prover.achieves(position, reply, result_to_keep, budget)
            )
            if (share := good / sum(weights.values())) < fewest:
                fewest, bounds.move = share, move

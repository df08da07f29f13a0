"""One call of `analyse`: a proof if one looks within reach, and otherwise a tree search."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from doublecross.engine import book
from doublecross.engine.estimate.analysis import Analysis, Candidate, within
from doublecross.engine.estimate.estimator import Evaluation
from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.play.opponent import Opponent
from doublecross.engine.proof.prover import value_for
from doublecross.games import Game
from doublecross.games.moves import Move

# The pause between two reports starts at the first figure, and doubles up to the second.
_FIRST_SECONDS, _LONGEST_SECONDS = 0.02, 0.5
# Expected results this near to a half are within the network's noise.
_EVEN_WITHIN = 0.08


def _no_better_than(expected: float, margin: float, move: Candidate) -> Candidate:
    """A move that was searched less than the best can look better by chance, but no move is worth
    more than its position."""
    estimates = min(move.expected, expected), min(move.margin, margin)
    expected, margin = within(move.lower, move.upper, *estimates)
    return replace(move, expected=expected, margin=margin)


def _are_all_even(candidates: list[Candidate]) -> bool:
    return all(abs(candidate.expected - 0.5) < _EVEN_WITHIN for candidate in candidates)


class AnalysisRun:
    def __init__(self, game: Game, opponent: Opponent[Any]) -> None:
        prover, limit = opponent.prover, opponent.limit
        self._game, self._limit, self._seed = game.copy(), limit, opponent.rng.getrandbits(63)
        self._prover, self._opponent = prover, opponent
        self._bounds = book.look_up(game) or prover.first_bounds(game, limit)
        self._sure = {} if game.is_over else prover.sure_margins(game)
        self._evaluation = Evaluation(0.5, game.lead, self._bounds.lower, self._bounds.upper, [])
        self._values: dict[Move, int] = {}

    def analyses(self) -> Iterator[Analysis]:
        for _ in self._steps(_FIRST_SECONDS):
            yield self._so_far()
        yield self._so_far()

    def run(self) -> Analysis:
        for _ in self._steps(math.inf):
            pass
        return self._so_far()

    def _steps(self, pause: float) -> Iterator[None]:
        game, limit, bounds = self._game, self._limit, self._bounds
        if game.is_over:
            return
        # Under a limit that is already reached, this only collects what the engine remembers.
        with suppress(LimitReachedError):
            self._prover.solve(game, bounds, Limit(is_stopped=lambda: True))
        self._think(0)
        yield
        with suppress(LimitReachedError):
            if share := self._prover.share_for_proof(game, limit):
                with limit.at_most(share * limit.seconds_left):
                    yield from self._prover.solve_steps(game, bounds, limit)
        if bounds.exact and bounds.move:
            yield from self._value_moves(bounds.move)
            return
        while self._think(pause) and limit.nodes is None:
            pause = min(2 * pause, _LONGEST_SECONDS)
            yield

    def _think(self, seconds: float) -> bool:
        """Search for this long, and return whether there is more to find and time to find it."""
        limit, started = self._limit, self._limit.elapsed
        with limit.at_most(seconds if limit.nodes is None or not seconds else math.inf):
            self._evaluation = self._opponent.estimator.evaluate(self._game, limit, self._seed)
        return limit.elapsed - started >= seconds and not limit.is_reached()

    def _value_moves(self, best: Move) -> Iterator[None]:
        game, value = self._game, self._bounds.lower
        self._values[best] = value
        if book.look_up(game):
            for move in game.legal_moves():
                if known := book.look_up(later := game.after(move)):
                    self._values[move] = value_for(game.player, later.player, known.lower)
        likeliest = [candidate.move for candidate in self._evaluation.candidates]
        with suppress(LimitReachedError):
            for move in dict.fromkeys([*likeliest, *game.legal_moves()]):
                if move not in self._values:
                    yield
                    self._limit.check()
                    self._values[move] = self._prover.move_value(game, move, value, self._limit)

    def _so_far(self) -> Analysis:
        game, evaluation = self._game, self._evaluation
        bounds = replace(
            self._bounds,
            lower=max(self._bounds.lower, evaluation.lower),
            upper=min(self._bounds.upper, evaluation.upper),
        )
        candidates = [] if game.is_over else self._candidates(bounds.upper)
        best = candidates[0] if candidates else evaluation
        if candidates:
            # The move with the best chances need not be the one that proved the lower bound.
            bounds.lower = min(bounds.lower, candidates[0].lower)
        expected, margin = within(bounds.lower, bounds.upper, best.expected, best.margin)
        return Analysis(
            exact=bounds.exact,
            value=bounds.lower if bounds.exact else None,
            lower=bounds.lower,
            upper=bounds.upper,
            winner=bounds.winner(game.player),
            expected=expected,
            margin=margin,
            move=candidates[0].move if candidates else None,
            candidates=[_no_better_than(expected, margin, each) for each in candidates],
            has_opinion=bounds.winner(game.player) is not None
            or (evaluation.uses_network and not _are_all_even(candidates)),
            seconds=self._limit.elapsed,
        )

    def _candidates(self, most: int) -> list[Candidate]:
        game, bounds, evaluation = self._game, self._bounds, self._evaluation
        sure = self._sure | self._values
        if bounds.move:
            sure[bounds.move] = max(bounds.lower, sure.get(bounds.move, bounds.lower))
        found = {candidate.move: candidate for candidate in evaluation.candidates}
        unrated = [*self._values, *filter(None, [bounds.move])]
        for move in unrated or ([] if found else [self._opponent.casual_move(game)]):
            least = self._prover.trivial_bounds(game).lower
            guess = Candidate(
                move=move,
                expected=evaluation.expected,
                margin=evaluation.margin,
                lower=least,
                upper=most,
            )
            found.setdefault(move, guess)

        def with_proofs(candidate: Candidate) -> Candidate:
            move = candidate.move
            lower = max(candidate.lower, sure.get(move, candidate.lower))
            upper = min(candidate.upper, self._values.get(move, most))
            expected, margin = within(lower, upper, candidate.expected, candidate.margin)
            return Candidate(move=move, expected=expected, margin=margin, lower=lower, upper=upper)

        def rank(candidate: Candidate) -> tuple[int, int]:
            """A proof outranks any estimate. Among the rest, the search's order stands."""
            if bounds.exact or candidate.lower > 0:
                return (candidate.lower, candidate.upper)
            gives_up_a_tie = bounds.lower == 0 > candidate.lower
            return (-1, 0) if gives_up_a_tie or candidate.upper < 0 else (0, 0)

        return sorted(map(with_proofs, found.values()), key=rank, reverse=True)

"""Carries a review on past its proofs, with estimates for the moves that they left unsolved."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from doublecross.engine.estimate.analysis import within
from doublecross.engine.estimate.estimator import Estimator, Evaluation
from doublecross.engine.limits import REVIEW_SECONDS, Limit
from doublecross.engine.review.model import Verdict
from doublecross.games import Game

_MOST_SECONDS_A_MOVE = 0.5
_SPARE_TURNS = 3  # Searches overrun a little, which must not use up the first moves' time.
_DOUBTFUL_DROP = 0.2
_DOUBT = "?!"


class _Estimate(NamedTuple):
    expected: float
    margin: float

    def for_opponent(self) -> "_Estimate":
        return _Estimate(1 - self.expected, -self.margin)

    def held(self, lower: int | None, upper: int | None) -> "_Estimate":
        return self if lower is None or upper is None else _Estimate(*within(lower, upper, *self))


def with_estimates(
    prove: Callable[[Limit], Iterator[Verdict]],
    estimator: Estimator[Any],
    game: Game,
    limit: Limit,
) -> Iterator[Verdict]:
    """Yield the verdicts that `prove` solves, and then the others with estimates added."""
    kept = _kept_from_proofs(limit.seconds_left)
    unsolved, bounded = game.ply, {}
    for verdict in prove(replace(limit, time=limit.time - kept)):
        if verdict.best_value is None or verdict.number != unsolved:
            bounded[verdict.number] = verdict
        else:
            unsolved = verdict.number - 1
            yield verdict
    # Reasons may have made the proofs end late, which must not leave the estimates nothing.
    limit.time = max(limit.time, limit.elapsed + kept / 2)
    if unsolved and not limit.is_reached():
        for verdict in _estimated(estimator, game.at(unsolved), bounded, limit):
            bounded.pop(verdict.number, None)
            yield verdict
    yield from bounded.values()


def _kept_from_proofs(seconds: float) -> float:
    """The time kept for estimates: a twentieth, or in a short review enough to see every move."""
    return max(seconds / 20, min(seconds / 4, 0.4)) if seconds < math.inf else 0


def _estimated(
    estimator: Estimator[Any], position: Game, bounded: dict[int, Verdict], limit: Limit
) -> Iterator[Verdict]:
    longest = _MOST_SECONDS_A_MOVE
    if limit.time == math.inf:
        longest = min(longest, REVIEW_SECONDS / position.ply)

    def think() -> Evaluation:
        with limit.at_most(min(longest, limit.seconds_left / (position.ply + 1 + _SPARE_TURNS))):
            return estimator.evaluate(position, limit)

    last = bounded.get(position.ply)
    if position.is_over or (last and last.value is not None):
        later = _Estimate(0.5, 0.0)  # Its exact value will replace this.
    else:
        later = _Estimate(*think()[:2])
    while position.ply and not limit.is_reached():
        next_player, move = position.player, position.undo()
        number, player = position.ply + 1, position.player
        verdict = bounded.get(number) or Verdict(number=number, player=player, move=move)
        if verdict.best_value is not None:  # The opening book has solved it.
            later = later.held(verdict.best_value, verdict.best_value)
            yield verdict
            continue
        # The position after the move was searched with all that followed it already known.
        played = later if player == next_player else later.for_opponent()
        verdict, later = _weigh(verdict, played.held(verdict.lower, verdict.upper), think())
        yield verdict


def _weigh(
    verdict: Verdict, played: _Estimate, evaluation: Evaluation
) -> tuple[Verdict, _Estimate]:
    """The verdict with its estimates, and the estimate of the position before the move."""
    bounds = verdict.best_lower, verdict.best_upper
    verdict = replace(verdict, expected=_short(played.expected), margin=_short(played.margin))
    if not evaluation.candidates:
        return verdict, _Estimate(evaluation.expected, evaluation.margin).held(*bounds)
    best, best_move = played, verdict.move
    if rival := next((c for c in evaluation.candidates if c.move != verdict.move), None):
        other = _Estimate(rival.expected, rival.margin).held(*bounds)
        if other > played:
            best, best_move = other, rival.move
    best = best.held(*bounds)
    is_doubtful = best_move != verdict.move and best.expected - played.expected >= _DOUBTFUL_DROP
    return replace(
        verdict,
        best_expected=_short(best.expected),
        likely_best_move=verdict.best_move or best_move,
        doubt=_DOUBT if is_doubtful and not verdict.is_mistake else None,
    ), best


def _short(estimate: float) -> float:
    return round(estimate, 3) + 0.0  # Adding 0.0 turns -0.0 into 0.0.

"""Match statistics: Wilson score intervals, logistic Elo, and the pentanomial SPRT.

Each opening is played twice, with sides swapped, so those two results are not independent. The
pentanomial model therefore takes the pair as one trial, with five outcomes: 0 to 2 points. The
sequential probability ratio test (SPRT) stops a match once the pairs so far tell two Elo
differences apart. Ours is the generalised SPRT, solved exactly and not by a normal approximation.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from doublecross.games.errors import brief

Pairs = Sequence[int]
"""How many pairs of games brought 0, 0.5, 1, 1.5 and 2 points: the pentanomial counts."""

_Z_95 = 1.96
_PAIR_SCORES = (0, 0.25, 0.5, 0.75, 1)
_MOST_ELO = 1000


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
        """The share of the points that were won, with a tie as half a point."""
        return (self.wins + self.ties / 2) / self.games

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the score. With ties, it is wider than it needs to be."""
        return _wilson(self.score, self.games)

    def __str__(self) -> str:
        low, high = self.interval()
        return (
            f"{self.score:.1%} (+{self.wins} ={self.ties} -{self.losses}), "
            f"95% interval {low:.0%} to {high:.0%}"
        )


def _wilson(score: float, trials: int) -> tuple[float, float]:
    weight = _Z_95**2 / trials
    spread = math.sqrt(weight * score * (1 - score) + weight**2 / 4)
    low, high = ((score + weight / 2 + side * spread) / (1 + weight) for side in (-1, 1))
    return (low if score > 0 else 0.0, high if score < 1 else 1.0)


class Elo(NamedTuple):
    """A difference in Elo rating and its 95% interval. A score of 0% or 100% gives infinity."""

    difference: float
    low: float
    high: float


def elo_of(pairs: Pairs) -> Elo | None:
    if not (count := sum(pairs)):
        return None
    seen = list(zip(pairs, _PAIR_SCORES, strict=True))
    mean = sum(n * score for n, score in seen) / count
    spread = _Z_95 * math.sqrt(sum(n * (score - mean) ** 2 for n, score in seen)) / count
    # If all pairs ended alike, the variance is 0, and the normal interval would have no width.
    low, high = (mean - spread, mean + spread) if spread else _wilson(mean, count)
    return Elo(_elo(mean), _elo(low), _elo(high))


def _elo(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


class Sprt(NamedTuple):
    """A test between two hypotheses: that the Elo difference is `elo0` (H0), or `elo1` (H1)."""

    elo0: float
    elo1: float
    alpha: float = 0.05
    """The chance of accepting H1 where H0 is true; `beta` is the reverse."""
    beta: float = 0.05

    @staticmethod
    def parse(text: str) -> "Sprt":
        try:
            numbers = [float(word) for word in text.split(",")]
        except ValueError:
            numbers = []
        if len(numbers) not in (2, 4):
            raise ValueError(f"expected ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, not {brief(text)}")
        test = Sprt(*numbers)
        if not -_MOST_ELO <= test.elo0 < test.elo1 <= _MOST_ELO:
            raise ValueError(f"ELO0 must be below ELO1, and both within {_MOST_ELO} of 0")
        if not (0 < test.alpha < 0.5 and 0 < test.beta < 0.5):
            raise ValueError("ALPHA and BETA must be between 0 and 0.5")
        return test

    @property
    def bounds(self) -> tuple[float, float]:
        """Wald's bounds: the test ends when the log-likelihood ratio reaches either."""
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def llr(self, pairs: Pairs) -> float:
        """The log-likelihood ratio of H1 to H0, each with the outcome chances that fit best."""
        return _likelihood_loss(pairs, self.elo0) - _likelihood_loss(pairs, self.elo1)

    def accepted(self, pairs: Pairs) -> Literal["H0", "H1"] | None:
        llr, (lower, upper) = self.llr(pairs), self.bounds
        return "H1" if llr >= upper else "H0" if llr <= lower else None


def _likelihood_loss(pairs: Pairs, elo: float) -> float:
    """The log-likelihood that is lost by holding the mean score to that of `elo`.

    By Lagrange duality it is the maximum over t of the sum of n log(1 + t (score - mean)), where
    t keeps that argument from being negative for any possible score. The sum is concave, so
    bisection on its slope finds the maximum.
    """
    mean = 1 / (1 + 10 ** (-elo / 400))
    seen = [(n, score - mean) for n, score in zip(pairs, _PAIR_SCORES, strict=True) if n]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(48):
        t = (low + high) / 2
        is_rising = sum(n * gap / (1 + t * gap) for n, gap in seen) > 0
        low, high = (t, high) if is_rising else (low, t)
    return sum(n * math.log1p(t * gap) for n, gap in seen)

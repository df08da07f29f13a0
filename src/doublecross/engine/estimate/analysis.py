"""What `analyse` returns. Pickles name this module."""

from dataclasses import dataclass, field

from doublecross.games.moves import Move


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """A move that `analyse` considered, with values for its player.

    `expected` and `margin` are estimates, as in `Analysis`. `lower` and `upper` are proven.
    """

    move: Move
    expected: float
    margin: float
    lower: int
    upper: int


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """What `analyse` has proven of a position, and what it estimates, for the player to move.

    `exact`, `value`, `lower`, `upper` and `winner` are proven, and mean what they do in a
    `Solution`. `expected` (from 0, a loss, to 1, a win) and `margin` are estimates of the result
    under best play. `candidates` are the moves considered, best first. `move` is the first of them,
    and is proven to be worth at least `lower`. It is None once the game is over.
    """

    exact: bool
    value: int | None
    lower: int
    upper: int
    winner: int | None
    expected: float
    margin: float
    move: Move | None
    candidates: list[Candidate] = field(default_factory=list)
    seconds: float = field(default=0.0, compare=False)


def within(lower: int, upper: int, expected: float, margin: float) -> tuple[float, float]:
    """Clamp the two estimates, so that they cannot contradict the proven bounds."""
    least, most = (((bound > 0) + (bound >= 0)) / 2 for bound in (lower, upper))
    return min(max(expected, least), most), min(max(margin, float(lower)), float(upper))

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
    `Solution`. `expected` (from 0, a loss, to 1, a win) and `margin` are estimates of how the game
    will end. `candidates` are the moves considered, best first, and the position's estimates are
    those of the first. That one is `move`, which is proven to be worth at least `lower`. It is None
    once the game is over. If `has_opinion` is false, the engine cannot tell the moves apart, and
    the estimates say no more than the score does.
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
    has_opinion: bool = True
    seconds: float = field(default=0.0, compare=False)


def within(lower: int, upper: int, expected: float, margin: float) -> tuple[float, float]:
    """Adjust the two estimates, so that they contradict neither the proven bounds nor each other.

    The result is the better estimate of the two, so the margin gives way. A win is by at least one
    box, and by at most what the bounds allow, so the chance of one limits the expected margin.
    """
    least, most = (((bound > 0) + (bound >= 0)) / 2 for bound in (lower, upper))
    expected = min(max(expected, least), most)
    advantage = 2 * expected - 1
    low, high = sorted((advantage, advantage * max(abs(lower), abs(upper))))
    return expected, min(max(min(max(margin, low), high), float(lower)), float(upper))

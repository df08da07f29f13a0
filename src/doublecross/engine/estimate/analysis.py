"""What is proven of a position, and apart from that, what is believed."""

from dataclasses import dataclass, field

from doublecross.games.moves import Move


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """A move, with values for its player."""

    move: Move
    expected: float
    margin: float
    """Estimates, as in `Analysis`."""
    lower: int
    upper: int
    """Proven bounds on the final margin."""


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """Values are for the player to move."""

    exact: bool
    value: int | None
    lower: int
    upper: int
    winner: int | None
    """Proven, as in `Solution`. `move` is worth at least `lower`."""
    expected: float
    """An estimate of the result under best play, from 0 (a loss) through 0.5 (a tie) to 1."""
    margin: float
    """An estimate of the final margin, within the bounds."""
    move: Move | None
    """The best candidate; None once the game is over."""
    candidates: list[Candidate] = field(default_factory=list)
    """The best first."""
    seconds: float = field(default=0.0, compare=False)


def within(lower: int, upper: int, expected: float, margin: float) -> tuple[float, float]:
    """The estimates, held to what is proven."""
    least, most = (((bound > 0) + (bound >= 0)) / 2 for bound in (lower, upper))
    return min(max(expected, least), most), min(max(margin, float(lower)), float(upper))

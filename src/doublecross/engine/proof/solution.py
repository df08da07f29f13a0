"""What is proven about one position."""

from dataclasses import dataclass, field

from doublecross.engine.kernel import MAX_STICKS
from doublecross.games.moves import Move

SEARCHING = "still searching"
OUT_OF_TIME = "out of time"
INTERRUPTED = "interrupted"
OUT_OF_REACH = "the margin is out of reach"
TOO_LARGE = f"past the solver's size: more than {MAX_STICKS} open sticks"


@dataclass(frozen=True, kw_only=True)
class Solution:
    """Values are for the player to move: the final margin in boxes under best play, those already
    taken included, or +1, 0 or -1 in Tomek."""

    exact: bool
    """Whether the value is proven."""
    value: int | None
    """None unless `exact`."""
    lower: int
    upper: int
    move: Move | None
    """A best move if `exact`, and else the engine's choice among those that keep `lower`. None
    once the game is over, or where nothing was chosen."""
    winner: int | None = None
    """With best play: 1, 2 or 0 for a tie, once that is proven, even if the margin is not."""
    line: list[Move] = field(default_factory=list)
    """Best play from here, as far as it is proven."""
    move_values: dict[Move, int] = field(default_factory=dict)
    """With `all_moves`, the value of each move that was proven."""
    reason: str | None = None
    """Why the value is not proven."""
    nodes: int = field(default=0, compare=False)
    seconds: float = field(default=0.0, compare=False)

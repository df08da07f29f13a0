"""What is proven about one position."""

from dataclasses import dataclass, field

from doublecross.engine.kernel import MAX_STICKS
from doublecross.games.moves import Move

SEARCHING = "still searching"
OUT_OF_TIME = "out of time"
INTERRUPTED = "interrupted"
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
    """A best move; only the best known unless `exact`; None once the game is over."""
    line: list[Move] = field(default_factory=list)
    """Best play from here, as far as it is proven."""
    move_values: dict[Move, int] = field(default_factory=dict)
    """With `all_moves`, the value of each move that was proven."""
    reason: str | None = None
    """Why the value is not proven."""
    nodes: int = field(default=0, compare=False)
    seconds: float = field(default=0.0, compare=False)

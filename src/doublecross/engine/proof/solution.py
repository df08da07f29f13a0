"""What `solve` returns. Pickles name this module."""

from dataclasses import dataclass, field

from doublecross.engine.kernel import MAX_STICKS
from doublecross.games.moves import Move

INTERRUPTED = "interrupted"
TOO_LARGE = f"past the solver's size: more than {MAX_STICKS} open sticks"


@dataclass(frozen=True, kw_only=True)
class Solution:
    """What `solve` has proven of a position.

    A value is the final margin of the player to move if both sides play perfectly, with the boxes
    already taken included. In Tomek it is +1 for a win, 0 for a draw and -1 for a loss.

    :ivar exact: Whether the value is proven. If not, `value` is None and `reason` says why.
    :ivar lower, upper: Proven bounds on the value.
    :ivar move: A move worth at least `lower`, so a best move if `exact`. It is None once the game
        is over, or where nothing was chosen.
    :ivar winner: 1, 2, or 0 for a tie, as soon as that is proven, which may be before the margin.
    :ivar line: Both players' best moves from here, as far as they are proven.
    :ivar move_values: With `all_moves`, the value of each move that was proven.
    :ivar nodes, seconds: The positions searched, and the time that it took.
    """

    exact: bool
    value: int | None
    lower: int
    upper: int
    move: Move | None
    winner: int | None = None
    line: list[Move] = field(default_factory=list)
    move_values: dict[Move, int] = field(default_factory=dict)
    reason: str | None = None
    nodes: int = field(default=0, compare=False)
    seconds: float = field(default=0.0, compare=False)

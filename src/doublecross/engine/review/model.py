"""What a review says of each move, and of the game."""

from dataclasses import dataclass
from typing import NamedTuple

from doublecross.games.moves import Move


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """One move. Values are for its player, and what was not proven is None."""

    number: int
    player: int
    move: Move
    value: int | None = None
    best_value: int | None = None
    best_move: Move | None = None
    boxes_lost: int | None = None
    """`best_value - value`; in Tomek, steps from a win to a draw to a loss."""
    changed_result: bool | None = None
    """Whether it turned a win into less, or a tie into a loss."""
    explanation: str | None = None
    lower: int | None = None
    upper: int | None = None
    """Bounds on `value`, where it is proven or a strategy gives any."""
    best_lower: int | None = None
    best_upper: int | None = None
    """Likewise for `best_value`."""
    expected: float | None = None
    margin: float | None = None
    """Estimates for a move that is not solved, as in `Analysis`."""
    best_expected: float | None = None
    likely_best_move: Move | None = None
    """The move that looks best, which may be the one played, and its estimate."""
    doubt: str | None = None
    """ "?!" if the move looks much worse than that one, and is not a proven mistake."""

    @property
    def is_mistake(self) -> bool:
        """Whether another move is proven to be better."""
        if self.upper is None or self.best_lower is None:
            return bool(self.boxes_lost)
        return self.upper < self.best_lower

    @property
    def mark(self) -> str:
        """ "??" for a changed result, "?" for boxes lost, "" for a best move, or "unknown"."""
        if self.is_mistake:
            return "??" if self.changed_result else "?"
        return "unknown" if self.boxes_lost is None else ""


class Forfeit(NamedTuple):
    """A loss off the board, such as a resignation, whatever the position was worth."""

    loser: int
    sentence: str


@dataclass(frozen=True, kw_only=True)
class Review:
    moves: list[Verdict]
    losing_move: int | None
    """The number of the last move that turned the loser's win or tie into a loss, if proven."""
    loser: int | None
    """Who lost or, in an unfinished game, is proven to be losing."""
    proven_from: int | None
    """The number of the first move whose values are exact. All later ones' are too."""
    summary: str
    win_proven_until: int | None = None
    """The number of moves for which the first win to be proven is known to have lasted. It may
    have lasted longer than the search could show."""
    turning_move: int | None = None
    """The number of the unsolved move at which, by the estimates, the game probably turned."""
    estimate_summary: str | None = None
    """What the estimates suggest, if there are any. `summary` holds only what is proven."""

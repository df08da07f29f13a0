"""What `review` returns. Pickles name this module."""

from dataclasses import dataclass

from doublecross.engine.reasons.model import Reason
from doublecross.games.moves import Move


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What a review found of one move. Values are for its player, and are None unless proven.

    :ivar number: The move's place in the game, counted from 1.
    :ivar value, best_value: The final margin with best play after `move`, and after `best_move`.
    :ivar boxes_lost: `best_value - value`. In Tomek it counts steps from a win to a draw to a loss.
    :ivar changed_result: Whether the move threw away a win, or turned a tie into a loss.
    :ivar reason: For a proven mistake, how the game ends after it and after `best_move`.
    :ivar explanation: The reason in sentences.
    :ivar lower, upper, best_lower, best_upper: Proven bounds on `value` and on `best_value`.
    :ivar expected, margin: Estimates, as in `Analysis`, for a move that was not solved.
    :ivar likely_best_move, best_expected: The move that looks best, and its estimate.
    :ivar doubt: "?!" if the move looks much worse than that one, but is not a proven mistake.
    """

    number: int
    player: int
    move: Move
    value: int | None = None
    best_value: int | None = None
    best_move: Move | None = None
    boxes_lost: int | None = None
    changed_result: bool | None = None
    explanation: str | None = None
    lower: int | None = None
    upper: int | None = None
    best_lower: int | None = None
    best_upper: int | None = None
    expected: float | None = None
    margin: float | None = None
    best_expected: float | None = None
    likely_best_move: Move | None = None
    doubt: str | None = None
    reason: Reason | None = None

    @property
    def is_mistake(self) -> bool:
        """Whether another move is proven to be better."""
        if self.upper is None or self.best_lower is None:
            return bool(self.boxes_lost)
        return self.upper < self.best_lower

    @property
    def mark(self) -> str:
        """Its mark: "??" for a changed result, "?" for boxes lost, "" if best, or "unknown"."""
        if self.is_mistake:
            return "??" if self.changed_result else "?"
        return "unknown" if self.boxes_lost is None else ""


@dataclass(frozen=True, kw_only=True)
class Accuracy:
    """How well one player played, counting only what is proven.

    :ivar moves, solved, best: How many moves the player made, how many of those were solved, and
        how many of those were best moves.
    :ivar percent: `best` as a share of `solved`, rounded down. It is None if none was solved.
    :ivar mistakes: The numbers of the moves that are proven mistakes.
    :ivar boxes_lost: What the solved moves lost in all.
    """

    player: int
    moves: int
    solved: int
    best: int
    percent: int | None
    mistakes: list[int]
    boxes_lost: int


@dataclass(frozen=True, kw_only=True)
class Review:
    """What `review` found of a game. Only the last two fields rest on estimates.

    :ivar moves: A `Verdict` for each move, in the order played.
    :ivar losing_move: The number of the last move that turned the loser's win or tie into a loss.
    :ivar loser: Who lost or, in an unfinished game, who is proven to be losing.
    :ivar proven_from: The number of the move from which all values to the end are exact.
    :ivar summary: The story of the game in a sentence or two.
    :ivar win_proven_until: The last move after which the earliest proven win is known to have held.
    :ivar turning_move: The number of the unsolved move at which the game probably turned.
    :ivar estimate_summary: What the estimates suggest, in a sentence.
    """

    moves: list[Verdict]
    losing_move: int | None
    loser: int | None
    proven_from: int | None
    summary: str
    win_proven_until: int | None = None
    turning_move: int | None = None
    estimate_summary: str | None = None

    @property
    def accuracy(self) -> tuple[Accuracy, Accuracy]:
        """How well players 1 and 2 played, by what is proven."""
        return _accuracy(self.moves, 1), _accuracy(self.moves, 2)


def _accuracy(moves: list[Verdict], player: int) -> Accuracy:
    own = [verdict for verdict in moves if verdict.player == player]
    losses = [verdict.boxes_lost for verdict in own if verdict.boxes_lost is not None]
    return Accuracy(
        player=player,
        moves=len(own),
        solved=len(losses),
        best=losses.count(0),
        percent=100 * losses.count(0) // len(losses) if losses else None,
        mistakes=[verdict.number for verdict in own if verdict.is_mistake],
        boxes_lost=sum(losses),
    )

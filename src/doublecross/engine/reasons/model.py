"""Why one move is worse than another. Pickles name this module."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from doublecross.engine.chains import Chain
from doublecross.games.moves import Cell, Move

ReasonKind: TypeAlias = Literal[
    "captures",
    "opens_long_chain",
    "handout",
    "who_opens",
    "which_chains",
    "short_chains",
    "result",
]


@dataclass(frozen=True, kw_only=True)
class Ending:
    """How one line of a classic game goes. "The mover" is the player of its first move.

    :ivar taken: The boxes that the mover takes in the turn that the line begins.
    :ivar given: The boxes that the opponent takes in the turn after that.
    :ivar offered: The chain or loop that the first move opens, if it opens one.
    :ivar chains: The long chains and loops that are opened in the line, in that order.
    :ivar opener: The player who opens the first of them.
    :ivar opened_after: How many of the line's moves come before that.
    :ivar opening_turn: How many whole turns come before it.
    :ivar scores_then: The scores at that moment, player 1's first.
    :ivar is_forced: Whether the opener had nothing left to play but long chains and loops.
    :ivar from_chains: How many of the boxes in `chains` the mover gets.
    :ivar others: The other boxes that are taken in the line.
    :ivar from_others: How many of those the mover gets.
    """

    taken: list[Cell]
    given: list[Cell]
    offered: Chain | None
    chains: list[Chain]
    opener: int | None
    opened_after: int | None
    opening_turn: int | None
    scores_then: tuple[int, int] | None
    is_forced: bool
    from_chains: int
    others: list[Cell]
    from_others: int

    @property
    def gain(self) -> int:
        """What the mover takes in the first turn, less what the opponent takes in reply."""
        return len(self.taken) - len(self.given)

    @property
    def chain_boxes(self) -> list[Cell]:
        """All the boxes of `chains`."""
        return [box for chain in self.chains for box in chain.boxes]


@dataclass(frozen=True, kw_only=True)
class Reason:
    """Why a move is a mistake: how the game ends after it, and how it ends after a better one.

    Each field that begins with `best_` is the same as its namesake, for the better move.

    :ivar kind: The difference between the two endings that matters, such as "who_opens".
    :ivar player: The player who has the choice between the two moves.
    :ivar line: The move, and then an example of best play to the end of the game. It stops short
        only if the search was stopped or ran out of time.
    :ivar scores: The final scores, player 1's first. They are None in Tomek.
    :ivar upper, best_lower: The two moves' values, or bounds on them if the reason is not `exact`.
    :ivar exact: Whether both values are proven. If not, a line is only an example of play that
        keeps within its bound, and its scores are None if it stops short.
    :ivar boxes: The boxes that the explanation speaks of, as (row, column).
    :ivar ending: What happens in the line. It is None if `kind` is "result".
    """

    kind: ReasonKind
    player: int
    line: list[Move]
    scores: tuple[int, int] | None
    best_line: list[Move]
    best_scores: tuple[int, int] | None
    upper: int
    best_lower: int
    exact: bool
    boxes: list[Cell] = field(default_factory=list)
    best_boxes: list[Cell] = field(default_factory=list)
    ending: Ending | None = None
    best_ending: Ending | None = None

"""Sets a good move against the one that a person would naturally play, for hints and puzzles."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from doublecross.engine import book
from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.play.casual import casual_moves
from doublecross.engine.proof.prover import Prover, value_for
from doublecross.engine.reasons.endings import reason_from
from doublecross.engine.reasons.lines import Line, played_out
from doublecross.engine.reasons.model import Reason
from doublecross.games import Game
from doublecross.games.moves import Move


@dataclass(frozen=True, kw_only=True)
class Hint:
    """A move to suggest, with the proven bounds on the position's value.

    :ivar reason: Why a natural move would be worse, if one is proven to be.
    """

    move: Move
    lower: int
    upper: int
    reason: Reason | None = None

    @property
    def is_proven(self) -> bool:
        """Whether no move is better."""
        return self.lower == self.upper


def against_natural(prover: Prover[Any], game: Game, move: Move, limit: Limit) -> Reason | None:
    """Say why a natural move is worse than this one. None if none is proven to be in time."""
    with suppress(LimitReachedError):
        best = _solved_line(prover, game, move, limit)
        natural = [other for other in casual_moves(game) if other != move]
        # A move that changes the result teaches more than one that only loses boxes.
        for target in dict.fromkeys([min(best.lower, 1), best.lower]):
            for other in natural:
                if not prover.achieves(game, other, target, limit):
                    return reason_from(game, _solved_line(prover, game, other, limit), best)
    return None


def against_best(prover: Prover[Any], game: Game, move: Move, limit: Limit) -> Reason | None:
    """Say why this move is a mistake. None if it is not proven to be one in time."""
    with suppress(LimitReachedError):
        played = _solved_line(prover, game, move, limit)
        bounds = book.look_up(game) or prover.bounds_to_start_from(game, limit)
        prover.solve(game, bounds, limit)
        if bounds.move and bounds.lower > played.lower:
            best = Line([bounds.move], bounds.lower, bounds.lower)
            return reason_from(game, played, played_out(prover, game, best, limit))
    return None


def _solved_line(prover: Prover[Any], game: Game, move: Move, limit: Limit) -> Line:
    later = game.after(move)
    bounds = book.look_up(later) or prover.bounds_to_start_from(later, limit)
    prover.solve(later, bounds, limit)
    value = value_for(game.player, later.player, bounds.lower)
    if bounds.move is None:
        return Line([move], value, value)
    rest = played_out(prover, later, Line([bounds.move], bounds.lower, bounds.lower), limit)
    return Line([move, *rest.moves], value, value)

"""Finds the reasons for a review's mistakes, without taking time from its proofs."""

import math
from dataclasses import replace
from typing import Any

from doublecross.engine.limits import Limit
from doublecross.engine.proof.prover import Bounds, Prover
from doublecross.engine.reasons.endings import reason_from
from doublecross.engine.reasons.lines import Line, played_out
from doublecross.engine.reasons.model import Reason
from doublecross.games import Game
from doublecross.games.moves import Move

# The proofs get back this much of the time that reasons take. Reasons may run twice as much over.
_SPARE_SECONDS, _SPARE_SHARE = 0.1, 0.05


class Coach:
    """Follows a review backwards, and keeps a line of best play from the position it has reached.

    After a best move, that line is the move and then the line before. So a mistake needs only one
    new line, the better move's, which is found while the position's proof is still in the tables.
    """

    def __init__(self, prover: Prover[Any], proofs: Limit) -> None:
        self._prover, self._proofs = prover, proofs
        self._spare = _SPARE_SECONDS + _SPARE_SHARE * proofs.time
        # One thread and no count of nodes, so that a review under a node limit repeats itself.
        self._limit = replace(proofs, time=proofs.time + 2 * self._spare, nodes=None, threads=1)
        self._best_play: list[Move] = []
        self._ply = -1

    def reason(self, position: Game, move: Move, played: Bounds, best: Bounds) -> Reason | None:
        """Take in the move before the last one seen, and explain it if it is a proven mistake."""
        is_known = played.exact and self._ply == position.ply + 1
        line = Line([move, *(self._best_play if is_known else ())], played.lower, played.upper)
        self._ply = position.ply
        if played.upper >= best.lower or best.move is None:
            self._best_play = line.moves if best.exact and played.lower == best.lower else []
            return None
        started = self._proofs.elapsed
        better = Line([best.move], best.lower, best.upper)
        better = played_out(self._prover, position, better, self._limit)
        self._best_play = better.moves if best.exact else []
        line = played_out(self._prover, position, line, self._limit)
        reason = reason_from(position, line, better)
        self._give_back(self._proofs.elapsed - started)
        return reason

    def _give_back(self, seconds: float) -> None:
        if self._proofs.time < math.inf:
            seconds = min(seconds, self._spare)
            self._spare -= seconds
            self._proofs.time += seconds

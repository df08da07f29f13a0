"""The solver in plain Python, which stands in for a missing kernel.

It is a fail-soft, null-window alpha-beta search in negamax form, with a transposition table keyed
by the mask of open sticks. Unlike the kernel, it uses no theory of chains and no symmetry.
"""

from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.proof.strings import OUTSIDE, Ends

_BYTES_PER_ENTRY = 300
_POLL_NODES = 256


class PlainSearcher:
    def __init__(self, memory_bytes: int) -> None:
        self.nodes = 0
        self._last_node = 0.0
        self._capacity = memory_bytes // _BYTES_PER_ENTRY
        self._bounds: dict[int, tuple[int, int]] = {}
        self._ends: list[Ends] = []
        self._extra_turn = False
        self._sides: list[list[int]] = []

    def test(self, ends: list[Ends], extra_turn: bool, beta: int, limit: Limit) -> tuple[int, int]:
        """Ask whether the mover's margin over the open boxes is at least `beta`.

        Returns a lower bound of at least `beta` with the index of a stick that achieves it, or
        else an upper bound below `beta`.
        """
        if limit.nodes_left <= 0:
            raise LimitReachedError
        if (ends, extra_turn) != (self._ends, self._extra_turn):
            self._start_afresh(ends, extra_turn)
        self._last_node = self.nodes + limit.nodes_left
        boxes = len({box for pair in ends for box in pair} - {OUTSIDE})
        return self._best_move((1 << len(ends)) - 1, boxes, beta, limit)

    def _start_afresh(self, ends: list[Ends], extra_turn: bool) -> None:
        self._bounds.clear()
        self._ends, self._extra_turn = ends, extra_turn
        sides: dict[int, int] = {}
        for index, pair in enumerate(ends):
            for box in pair:
                sides[box] = sides.get(box, 0) | 1 << index
        self._sides = [[sides[box] for box in pair if box != OUTSIDE] for pair in ends]

    def _value(self, open_sticks: int, boxes: int, beta: int, limit: Limit) -> int:
        lower, upper = self._bounds.get(open_sticks, (-boxes, boxes))
        if lower >= beta or upper < beta:
            return lower if lower >= beta else upper
        value, _ = self._best_move(open_sticks, boxes, beta, limit)
        if len(self._bounds) >= self._capacity:
            self._bounds.clear()
        self._bounds[open_sticks] = (value, upper) if value >= beta else (lower, value)
        return value

    def _best_move(self, open_sticks: int, boxes: int, beta: int, limit: Limit) -> tuple[int, int]:
        if self.nodes % _POLL_NODES == 0:
            limit.check()
            if self.nodes >= self._last_node:
                raise LimitReachedError
        self.nodes += 1

        best = (-boxes - 1, -1)
        for loss, _, index in self._moves(open_sticks):
            gain, rest = -loss, open_sticks ^ 1 << index
            if gain and self._extra_turn:
                value = gain + self._value(rest, boxes - gain, beta - gain, limit)
            else:
                value = gain - self._value(rest, boxes - gain, gain - beta + 1, limit)
            best = max(best, (value, index))
            if value >= beta:
                break
        return best

    def _moves(self, open_sticks: int) -> list[tuple[int, int, int]]:
        """Return (minus the boxes taken, the boxes offered, the index) for each open stick. Sorting
        these puts captures first, and sticks that give a box away last."""
        moves = []
        for index, sides in enumerate(self._sides):
            if open_sticks >> index & 1:
                left = [(open_sticks & box).bit_count() for box in sides]
                moves.append((-left.count(1), left.count(2), index))
        return sorted(moves)

"""The prover for Tic-Tac-Toe-Tomek: a memoised search for a win or a draw, on bit masks.

It cuts off by the Erdos-Selfridge criterion, which shows that a player can complete no line.
"""

from functools import partial

from doublecross.engine.limits import Limit
from doublecross.engine.proof.prover import Bounds, NullWindowSearch, Prover
from doublecross.games.moves import Cell
from doublecross.games.tomek import LINES, Tomek, cells_of

_POLL_NODES = 64

# The lines that a player can still complete, each as the mask of its empty cells.
Needs = frozenset[int]


class TomekProver(Prover[Tomek]):
    """Searches the lines that each player can still complete, and forgets the rest of the board.

    A mark never hurts its owner, so a cell on no such line is never better than one on a line.
    """

    step = 1
    _nodes = 0

    @property
    def nodes(self) -> int:
        return self._nodes

    def trivial_bounds(self, game: Tomek) -> Bounds:
        return Bounds(game.lead, game.lead) if game.is_over else Bounds(-1, 1)

    def _search_of(self, game: Tomek) -> NullWindowSearch:
        return NullWindowSearch(game.code(), partial(self._test, game.copy()))

    def _test(self, game: Tomek, beta: int, limit: Limit) -> tuple[int, Cell]:
        marks = "".join(game.to_rows())
        empty, xs, os = (sum(1 << i for i, mark in enumerate(marks) if mark == m) for m in ".XO")
        needs = [frozenset(line & empty for line in LINES if not line & foe) for foe in (os, xs)]
        mine, theirs = needs if game.player == 1 else needs[::-1]
        cells = _candidates(mine, theirs) or [empty]
        if beta > 1:
            return 1, next(cells_of(empty))
        known: dict[tuple[Needs, Needs, bool], bool] = {}

        def achieves(cell: int, mine: Needs, theirs: Needs, must_win: bool) -> bool:
            if cell in mine:
                return True
            mine = frozenset(line & ~cell for line in mine)
            theirs = frozenset(line for line in theirs if not line & cell)
            return not can_achieve(theirs, mine, not must_win)

        def can_achieve(mine: Needs, theirs: Needs, must_win: bool) -> bool:
            """Whether the mover can win or, if that is not a must, avoid losing."""
            # Weigh a line that needs n marks as 2**-n. A defender on the move who takes the
            # heaviest cell keeps the sum from rising, and a full line weighs 1 (Erdos-Selfridge).
            attacker = mine if must_win else theirs
            if sum(0.5 ** line.bit_count() for line in attacker) < (0.5 if must_win else 1):
                return not must_win
            if (mine, theirs, must_win) not in known:
                self._count_node(limit)
                known[mine, theirs, must_win] = any(
                    achieves(cell, mine, theirs, must_win) for cell in _candidates(mine, theirs)
                )
            return known[mine, theirs, must_win]

        for cell in cells:
            if beta < 0 or achieves(cell, mine, theirs, beta > 0):
                return beta, next(cells_of(cell))
        return beta - 1, next(cells_of(cells[0]))

    def _count_node(self, limit: Limit) -> None:
        if self._nodes % _POLL_NODES == 0:
            limit.check()
        self._nodes += 1


def _candidates(mine: Needs, theirs: Needs) -> list[int]:
    """A win if there is one, else a forced block, else every useful cell, the heaviest first."""
    for needs in (mine, theirs):
        if last_cells := [line for line in needs if line.bit_count() == 1]:
            return [min(last_cells)]
    weights: dict[int, float] = {}
    for line in (*mine, *theirs):
        for bit in range(16):
            if line >> bit & 1:
                weights[1 << bit] = weights.get(1 << bit, 0) + 0.5 ** line.bit_count()
    return sorted(weights, key=lambda cell: (-weights[cell], cell))

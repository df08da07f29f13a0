"""The computer's moves in Tic-Tac-Toe-Tomek."""

from contextlib import suppress
from functools import partial

from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.play.casual import winning_cells
from doublecross.engine.play.levels import Skill
from doublecross.engine.play.opponent import Opponent
from doublecross.games import Tomek
from doublecross.games.moves import Cell, Move
from doublecross.games.tomek import LINES, cells_of


class TomekOpponent(Opponent[Tomek]):
    def _gains(self, game: Tomek) -> list[Cell]:
        return winning_cells(game)

    def _skilled_move(self, game: Tomek, skill: Skill) -> Move:
        """Take a win. Otherwise play the most threatening best move, or in a lapse any move."""
        if wins := winning_cells(game):
            return self.rng.choice(wins)
        moves = list(game.legal_moves())
        self.rng.shuffle(moves)
        if not self._happens(skill.notices_threats):
            return moves[0]
        prover, bounds = self.prover, self.prover.trivial_bounds(game)
        prover.solve(game, bounds, Limit())
        if bounds.lower < 0:
            return self.casual_move(game)
        moves.sort(key=partial(_promise, game), reverse=True)
        return next(m for m in moves if prover.achieves(game, m, bounds.lower, Limit()))

    def _searched_move(self, game: Tomek, is_expert: bool) -> Move:
        # The proof takes milliseconds, so it is not cut short: the expert never loses.
        prover, bounds = self.prover, self.prover.trivial_bounds(game)
        prover.solve(game, bounds, Limit())
        self._bounds = bounds
        if is_expert and bounds.lower <= 0:
            with suppress(LimitReachedError):
                self._make_hard_to_answer(game, bounds)
        elif bounds.lower <= 0:
            moves = list(game.legal_moves())
            self.rng.shuffle(moves)
            return next(m for m in moves if prover.achieves(game, m, bounds.lower, Limit()))
        return bounds.move or self.casual_move(game)


def _promise(game: Tomek, cell: Cell) -> int:
    """How much a mark here would do for the mover's own lines. A nearly full line counts most."""
    rows, foe = game.to_rows(), "OX"[game.player - 1]
    lines = (list(cells_of(line)) for line in LINES)
    marks = ([rows[r][c] for r, c in line] for line in lines if cell in line)
    return sum(4 ** (4 - line.count(".")) for line in marks if foe not in line)

"""The computer's moves in Tic-Tac-Toe-Tomek."""

from contextlib import suppress

from doublecross.engine.limits import Budget, OutOfBudgetError
from doublecross.engine.play.opponent import Opponent
from doublecross.games import Tomek
from doublecross.games.moves import Cell, Move


class TomekOpponent(Opponent[Tomek]):
    def _gains(self, game: Tomek) -> list[Cell]:
        return [cell for cell in game.legal_moves() if game.after(cell).winner()]

    def plain_move(self, game: Tomek) -> Move:
        """A win, else a block, else any cell."""
        cells = list(game.legal_moves())
        return self._rng.choice(
            self._gains(game) or [c for c in cells if not self._gains(game.after(c))] or cells
        )

    def _searched_move(self, game: Tomek, is_expert: bool) -> Move:
        # The proof takes milliseconds, so it is not cut short: the expert never loses.
        prover, bounds = self._prover, self._prover.trivial_bounds(game)
        prover.narrow(game, bounds, Budget())
        self._bounds = bounds
        if is_expert and bounds.lower <= 0:
            with suppress(OutOfBudgetError):
                self._make_hard_to_answer(game, bounds)
        elif bounds.lower <= 0:
            moves = list(game.legal_moves())
            self._rng.shuffle(moves)
            return next(m for m in moves if prover.achieves(game, m, bounds.lower, Budget()))
        return bounds.move or self.plain_move(game)

"""The computer's moves in Tic-Tac-Toe-Tomek."""

from contextlib import suppress

from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.play.casual import winning_cells
from doublecross.engine.play.levels import Skill
from doublecross.engine.play.opponent import Opponent
from doublecross.games import Tomek
from doublecross.games.moves import Cell, Move


class TomekOpponent(Opponent[Tomek]):
    def _gains(self, game: Tomek) -> list[Cell]:
        return winning_cells(game)

    def _skilled_move(self, game: Tomek, skill: Skill) -> Move:
        """Take a win. Otherwise play a best move, or in a lapse any move, even under a threat."""
        if wins := winning_cells(game):
            return self.rng.choice(wins)
        moves = list(game.legal_moves())
        self.rng.shuffle(moves)
        if not self._happens(skill.tomek_reliability):
            return moves[0]
        prover, bounds = self.prover, self.prover.trivial_bounds(game)
        prover.solve(game, bounds, Limit())
        if bounds.lower < 0:
            return self.casual_move(game)
        # The solver's own move lies on the most promising lines, so it tests the opponent most.
        # The first move is left to chance, or every game would be the same.
        if bounds.move and game.ply > 1:
            return bounds.move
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

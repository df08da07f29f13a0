"""What judging a puzzle needs to ask of an engine, all within one time limit."""

from doublecross.engine import (
    Engine,
    LimitReachedError,
    Reason,
    Solution,
    casual_moves,
    proof_limit,
    why_best,
    why_wrong,
)
from doublecross.games import Game
from doublecross.games.moves import Move

LOSS, TIE, WIN = -1, 0, 1
_MOST_SECONDS_A_SEARCH = 1.0


class PuzzleSolver:
    def __init__(self, engine: Engine, time_limit: float | None = None) -> None:
        self._engine, self._limit = engine, proof_limit(time_limit)

    @property
    def _seconds(self) -> float:
        return max(self._limit.seconds_left, 0)

    @property
    def _share(self) -> float:
        """The time for a search that is only good to have, and so must leave time for the rest."""
        return min(self._seconds / 2, _MOST_SECONDS_A_SEARCH)

    def result(self, game: Game, player: int) -> int:
        """Prove this player's result under best play, or raise `LimitReachedError`."""
        for found in self._engine.solutions(game, time_limit=self._seconds):
            if found.winner is not None:
                return TIE if not found.winner else WIN if found.winner == player else LOSS
        raise LimitReachedError

    def keeps(self, game: Game, move: Move, result: int) -> bool:
        self._limit.check()
        return self.result(game.after(move), game.player) >= result

    def is_decision(self, game: Game, result: int) -> bool:
        """Whether some move of the casual policy would throw the mover's result away."""
        return not all(self.keeps(game, move, result) for move in casual_moves(game))

    def best_play(self, game: Game) -> Solution:
        """Solve as far as a short search can."""
        return self._engine.solve(game, time_limit=self._share)

    def why_wrong(self, game: Game, move: Move) -> Reason | None:
        return why_wrong(self._engine, game, move, self._share)

    def why_best(self, game: Game, move: Move) -> Reason | None:
        return why_best(self._engine, game, move, self._share)

    def defence(self, game: Game, player: int) -> list[Move]:
        """The whole turn of this player's opponent, if it is the opponent's. `expert` loses by the
        least, and of such moves plays the one that is hardest to answer."""
        game, start = game.copy(), game.ply
        while not game.is_over and game.player != player:
            game.play(self._engine.best_move(game, time_limit=self._share, seed=0))
        return list(game.history[start:])

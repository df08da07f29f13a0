"""Whether a classic position is a puzzle, of which theme, and how hard. All of it is computed."""

from itertools import islice

from doublecross.engine import (
    Engine,
    Shape,
    can_be_declined,
    casual_sticks,
    handed_over,
    nimstring_after,
)
from doublecross.games import DotsAndBoxes
from doublecross.games.moves import Stick
from doublecross.puzzles.solver import WIN, PuzzleSolver
from doublecross.puzzles.themes import Theme

_MOST_WAYS_TO_WIN = 2
_MOVES_WEIGHED = 8


class Study:
    """Classifies one position, with an engine for the proofs."""

    def __init__(self, engine: Engine, game: DotsAndBoxes) -> None:
        self._engine, self._solver = engine, PuzzleSolver(engine)
        self._game, self._shape = game, Shape(game)

    def theme(self) -> Theme | None:
        game, shape, solver = self._game, self._shape, self._solver
        if solver.result(game, game.player) != WIN:
            return None
        if not solver.is_decision(game, WIN):
            return Theme.double_cross if self._is_wrong_to_decline() else None
        wins = [stick for stick in game.legal_moves() if solver.keeps(game, stick, WIN)]
        if not self._are_few(wins):
            return None
        if shape.captures():
            return self._of_declining(wins)
        return self._of_safe_play(wins) if shape.safe_sticks() else self._of_opening(wins)

    def points(self) -> int:
        """Its difficulty: more for a fuller board, for later chances to err, and a close win."""
        game, shape = self._game.copy(), self._shape
        best = self._engine.solve(game, time_limit=None)
        own_positions = []
        for move in best.line:
            if game.player == self._game.player:
                own_positions.append(game.copy())
            game.play(move)
        weighed = islice(own_positions, _MOVES_WEIGHED)
        decisions = sum(self._solver.is_decision(position, WIN) for position in weighed)
        is_close = best.lower <= 2
        to_read = shape.link_count() + len(shape.safe_sticks()) + self._game.open_boxes // 4
        return to_read + 3 * decisions + 2 * is_close

    def _is_wrong_to_decline(self) -> bool:
        """Whether a double-cross is possible and tempting, but only taking the boxes wins."""
        game, captures = self._game, self._shape.captures()
        others = [stick for stick in game.legal_moves() if stick not in captures]
        return (
            len(captures) == 1
            and bool(self._shape.long_chains())
            and any(handed_over(game, stick) == 2 for stick in others)
            and not any(self._solver.keeps(game, stick, WIN) for stick in others)
        )

    def _are_few(self, wins: list[Stick]) -> bool:
        """The sticks of one chain are one way to win."""
        ways = {
            min(chain.sticks) if (chain := self._shape.chain_at(stick)) else stick for stick in wins
        }
        return len(ways) <= _MOST_WAYS_TO_WIN and 3 * len(wins) <= self._game.open_sticks

    def _of_declining(self, wins: list[Stick]) -> Theme | None:
        if not set(wins).isdisjoint(self._shape.captures()):
            return None
        handed = {handed_over(self._game, stick) for stick in wins}
        return Theme.double_cross if handed == {2} else Theme.loops if handed == {4} else None

    def _of_opening(self, wins: list[Stick]) -> Theme | None:
        natural = casual_sticks(self._game)
        opened = [(stick, chain) for stick in wins if (chain := self._shape.chain_at(stick))]
        if all(len(c.boxes) == 2 and s == c.sticks[1] and s in natural for s, c in opened):
            return Theme.handout
        if all(chain.is_loop and stick not in natural for stick, chain in opened):
            return Theme.loops
        return None

    def _of_safe_play(self, wins: list[Stick]) -> Theme | None:
        safe = self._shape.safe_sticks()
        losses = [stick for stick in safe if stick not in wins]
        if any(can_be_declined(self._shape, stick) for stick in wins):
            return None
        if not self._decide_control(wins, losses):
            return None
        if losses == safe:
            return Theme.sacrifice if len(safe) > 1 else None
        if len(losses) + len(wins) == len(safe) >= 3 * len(wins):
            return Theme.long_chains if self._decide_the_count(wins, losses) else None
        return None

    def _decide_control(self, wins: list[Stick], losses: list[Stick]) -> bool:
        """Whether the winning sticks win the fight for control, and the others lose it."""
        return all(
            (value := nimstring_after(self._game, stick)) is not None
            and (value == 0) == (stick in wins)
            for stick in wins + losses
        )

    def _decide_the_count(self, wins: list[Stick], losses: list[Stick]) -> bool:
        """Whether the wins, and only they, lead to a count of long chains that suits the mover."""
        wanted = (self._game.open_sticks - self._game.open_boxes + 1) % 2
        return all(
            (count := self._long_chains_after(stick)) > 0 and count % 2 == wanted for stick in wins
        ) and all(self._long_chains_after(stick) % 2 != wanted for stick in losses)

    def _long_chains_after(self, stick: Stick) -> int:
        """How many are opened in a line of best play."""
        game, count = self._game.after(stick), 0
        for move in self._engine.solve(game, time_limit=None).line:
            shape = Shape(game)
            game.play(move)
            chain = None if shape.captures() else shape.chain_at(game.history[-1])
            count += bool(chain and chain.is_long and not chain.is_loop)
        return count

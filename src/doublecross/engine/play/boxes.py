"""The computer's moves in Dots and Boxes."""

from contextlib import suppress
from itertools import islice

from doublecross.engine import kernel
from doublecross.engine.chains import Shape
from doublecross.engine.limits import OutOfBudgetError
from doublecross.engine.play.opponent import Opponent
from doublecross.engine.proof.strings import strings_of
from doublecross.games import DotsAndBoxes
from doublecross.games.lattice import boxes_beside, sides_of
from doublecross.games.moves import Move, Stick

_NODES_PER_PLAYOUT = 20  # About the ratio of their costs.
_SHARE_FOR_PROOF = 0.7
# Past this many distinct moves (safe sticks and chains), no search of a few seconds finishes.
_MOST_MOVES_TO_PROVE = 42
# A huge board has too many moves to look at them all.
_GLANCE = 400


class BoxesOpponent(Opponent[DotsAndBoxes]):
    @staticmethod
    def plausible_move(game: DotsAndBoxes) -> Move:
        """A capture, else a stick that offers nothing, else any move."""
        legal = game.legal_moves()

        def appeal(stick: Stick) -> tuple[int, int]:
            boxes = boxes_beside(stick, game.rows, game.cols)
            left = [sum(side in legal for side in sides_of(box)) for box in boxes]
            return (left.count(1), -left.count(2))

        return max(islice(legal, _GLANCE), key=appeal)

    def _gains(self, game: DotsAndBoxes) -> list[Stick]:
        return Shape(game).captures()

    def _likely_moves(self, game: DotsAndBoxes) -> list[Stick]:
        shape = Shape(game)
        return shape.captures() or shape.safe_sticks()

    def _casual_move(self, game: DotsAndBoxes) -> Move:
        """The usual human: any box, else a random safe stick, else the shortest chain."""
        if sticks := self._likely_moves(game):
            return self._rng.choice(sticks)
        chains = Shape(game).chains()
        shortest = min(len(chain.boxes) for chain in chains)
        return self._rng.choice([s for c in chains if len(c.boxes) == shortest for s in c.sticks])

    def _searched_move(self, game: DotsAndBoxes, sets_traps: bool) -> Move:
        strings, budget = strings_of(game), self._budget
        if game.extra_turn and (index := kernel.free_capture(strings.ends)) is not None:
            return strings.sticks[index]

        bounds = self._prover.first_bounds(game)
        if self._may_be_provable(game):
            with suppress(OutOfBudgetError):
                with budget.share_of_time(_SHARE_FOR_PROOF):
                    self._prover.narrow(game, bounds, budget)
                if sets_traps and bounds.lower < 0:
                    self._make_hard_to_answer(game, bounds)
        if bounds.move is not None and (bounds.exact or bounds.lower >= 0):
            return bounds.move

        seed, playouts = self._rng.getrandbits(63), budget.nodes / _NODES_PER_PLAYOUT
        index = kernel.guess_stick(strings.ends, game.extra_turn, game.lead, seed, playouts, budget)
        return self._casual_move(game) if index is None else strings.sticks[index]

    def _may_be_provable(self, game: DotsAndBoxes) -> bool:
        if self._prover.is_too_large(game):
            return False
        if not game.extra_turn:
            return game.open_sticks <= _MOST_MOVES_TO_PROVE
        shape = Shape(game)
        # Long chains are cheap to search: opening one is soon refuted.
        short_chains = sum(not chain.is_long for chain in shape.chains())
        return len(shape.safe_sticks()) + short_chains <= _MOST_MOVES_TO_PROVE

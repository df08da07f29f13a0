"""The computer's moves in Dots and Boxes."""

from collections.abc import Sequence
from contextlib import suppress

from doublecross.engine import book, kernel
from doublecross.engine.chains import Shape
from doublecross.engine.estimate.estimator import Opinion
from doublecross.engine.limits import Budget, OutOfBudgetError, deadline_after
from doublecross.engine.play.opponent import Opponent, is_playable
from doublecross.engine.proof.boxes import bounds_of
from doublecross.engine.proof.prover import Bounds
from doublecross.engine.proof.strategies import Promise, promise_of
from doublecross.engine.proof.strings import strings_of
from doublecross.games import DotsAndBoxes
from doublecross.games.moves import Move, Stick

# Past this many distinct moves (safe sticks and chains), `strong` does not try a proof.
_MOST_MOVES_TO_PROVE = 42
_QUICK_SECONDS, _QUICK_NODES = 0.01, 4000


class BoxesOpponent(Opponent[DotsAndBoxes]):
    def quick_move(self, game: DotsAndBoxes) -> Move | None:
        if not is_playable(game):
            return None
        budget = Budget(deadline_after(_QUICK_SECONDS), _QUICK_NODES)
        return self._best_of(game, self._estimator.opinion(game, budget))

    def _gains(self, game: DotsAndBoxes) -> list[Stick]:
        return Shape(game).captures()

    def _likely_moves(self, game: DotsAndBoxes) -> list[Stick]:
        shape = Shape(game)
        return shape.captures() or shape.safe_sticks()

    def plain_move(self, game: DotsAndBoxes) -> Move:
        """The usual human: any box, else a random safe stick, else the shortest chain."""
        if sticks := self._likely_moves(game):
            return self._rng.choice(sticks)
        chains = Shape(game).chains()
        shortest = min(len(chain.boxes) for chain in chains)
        return self._rng.choice([s for c in chains if len(c.boxes) == shortest for s in c.sticks])

    def _searched_move(self, game: DotsAndBoxes, is_expert: bool) -> Move:
        # Any other move, however good, would leave the book.
        if is_expert and (known := book.look_up(game)) and known.move:
            self._bounds = known
            return known.move
        if game.extra_turn and self._gains(game):
            strings = strings_of(game)
            if (index := kernel.free_capture(strings.ends)) is not None:
                return strings.sticks[index]
        if not is_expert:
            return self._strong_move(game)
        return self._classic_move(game) if game.extra_turn else self._alternate_move(game)

    def _strong_move(self, game: DotsAndBoxes) -> Move:
        bounds = self._prover.trivial_bounds(game)
        if self._distinct_moves(game) <= _MOST_MOVES_TO_PROVE:
            with suppress(OutOfBudgetError):
                self._prover.narrow(game, bounds, self._budget)
        if bounds.move is not None and (bounds.exact or bounds.lower >= 0):
            return bounds.move
        return self._by_playouts(game)

    def _classic_move(self, game: DotsAndBoxes) -> Move:
        bounds = self._bounds = self._prover.trivial_bounds(game)
        self._prove(game, bounds)
        if bounds.exact and bounds.lower < 0:
            with suppress(OutOfBudgetError):
                self._make_hard_to_answer(game, bounds)
        if bounds.move is not None and (bounds.exact or bounds.lower > 0):
            return bounds.move
        return self._likeliest(game, bounds)

    def _alternate_move(self, game: DotsAndBoxes) -> Move:
        promise = promise_of(game, self._budget)
        bounds = self._bounds = bounds_of(game, promise)
        self._move_lowers = promise.after_each(game)
        self._prove(game, bounds)
        if bounds.exact and bounds.move and bounds.lower <= 0:
            return self._most_hopeful(game, bounds.move, bounds.lower)
        if promise.lower > 0:
            return self._keep_the_win(game, promise, bounds)
        if bounds.move and bounds.lower > 0:
            return bounds.move
        if bounds.upper < 0:
            # Only a mistake can save the game, and playouts allow for one.
            return self._by_playouts(game)
        return self._likeliest(game, bounds)

    def _keep_the_win(self, game: DotsAndBoxes, promise: Promise, bounds: Bounds) -> Move:
        """A win that the strategies prove is kept where they prove it, since a search that finds a
        larger one now may have no time to find it again."""
        margins = promise.margins
        winning = [stick for stick, margin in margins.items() if margin > 0]
        if bounds.move and (bounds.exact or bounds.lower > promise.lower):
            if not margins or bounds.move in winning:
                return bounds.move
            with suppress(OutOfBudgetError):
                for value in range(bounds.lower, promise.lower, -2):
                    for stick in winning:
                        if self._achieves(game, stick, value):
                            return stick
        surest = [stick for stick in winning if margins[stick] == promise.lower]
        if len(surest) == 1:
            return surest[0]
        return self._best_of(game, self._opinion(game), surest)

    def _most_hopeful(self, game: DotsAndBoxes, best: Move, value: int) -> Move:
        """The move that does best against ordinary play, if it is as good as `best`."""
        budget = self._budget
        with budget.at_most(budget.seconds / 2):
            hopeful = self._by_playouts(game)
        with suppress(OutOfBudgetError):
            if self._achieves(game, hopeful, value):
                return hopeful
        return best

    def _likeliest(self, game: DotsAndBoxes, bounds: Bounds) -> Move:
        """A proven tie is given up only for a move that is proven to be no worse."""
        opinion = self._opinion(game)
        if bounds.move is None or bounds.lower < 0:
            return self._best_of(game, opinion)
        no_worse = [candidate.move for candidate in opinion.candidates if candidate.lower >= 0]
        no_worse += [stick for stick, margin in self._move_lowers.items() if margin >= 0]
        return self._best_of(game, opinion, [bounds.move, *no_worse])

    def _prove(self, game: DotsAndBoxes, bounds: Bounds) -> None:
        budget = self._budget
        if share := self._prover.share_for_proof(game, budget):
            with suppress(OutOfBudgetError), budget.at_most(share * budget.seconds):
                self._prover.narrow(game, bounds, budget)

    def _opinion(self, game: DotsAndBoxes) -> Opinion:
        self._last_opinion = self._estimator.opinion(game, self._budget, self._rng.getrandbits(63))
        return self._last_opinion

    def _best_of(self, game: DotsAndBoxes, opinion: Opinion, among: Sequence[Move] = ()) -> Move:
        allowed = set(among)
        for candidate in opinion.candidates:
            if not allowed or candidate.move in allowed:
                return candidate.move
        return self._rng.choice(among) if among else self.plain_move(game)

    def _by_playouts(self, game: DotsAndBoxes) -> Move:
        strings, seed = strings_of(game), self._rng.getrandbits(63)
        index = kernel.guess_stick(strings.ends, game.extra_turn, game.lead, seed, self._budget)
        return self.plain_move(game) if index is None else strings.sticks[index]

    def _distinct_moves(self, game: DotsAndBoxes) -> int:
        if not game.extra_turn or self._prover.is_too_large(game):
            return game.open_sticks
        shape = Shape(game)
        # Long chains are cheap to search: opening one is soon refuted.
        return len(shape.safe_sticks()) + sum(not chain.is_long for chain in shape.chains())

"""The moves of the levels that search, in Dots and Boxes.

`expert` tries the book, then the solver, and then the network's tree search. `strong` tries a short
proof, and then Monte Carlo tree search with random playouts. A numbered level solves the
ending once it is near enough, and the highest ones ask the network until then.
"""

from collections.abc import Sequence
from contextlib import suppress

from doublecross.engine import book, kernel
from doublecross.engine.chains import Shape
from doublecross.engine.estimate.estimator import BoxesEstimator, Evaluation
from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.play.endings import best_in_ending
from doublecross.engine.play.levels import Skill
from doublecross.engine.play.opponent import Opponent, is_playable
from doublecross.engine.proof.boxes import bounds_of
from doublecross.engine.proof.prover import Bounds
from doublecross.engine.proof.strategies import StrategyBounds, strategy_bounds
from doublecross.engine.proof.strings import strings_of
from doublecross.games import DotsAndBoxes
from doublecross.games.moves import Move, Stick

# Past this many distinct moves (safe sticks and chains), `strong` does not try a proof.
_MOST_MOVES_TO_PROVE = 42
_QUICK_SECONDS, _QUICK_NODES = 0.01, 4000
_TREE_MB = 96  # A full tree would end the search, so this holds the highest level's.
# A numbered level opens at random until this many safe sticks are left, so that its games differ.
_NETWORK_SIGHT = 48
_USUAL_STICKS = 60  # With more open sticks the network is slower, so it is given fewer nodes.


class BoxesOpponent(Opponent[DotsAndBoxes]):
    def quick_move(self, game: DotsAndBoxes) -> Move | None:
        if not is_playable(game):
            return None
        limit = Limit(_QUICK_SECONDS, _QUICK_NODES)
        return self._best_of(game, self.estimator.evaluate(game, limit))

    def _gains(self, game: DotsAndBoxes) -> list[Stick]:
        return Shape(game).captures()

    def _likely_moves(self, game: DotsAndBoxes) -> list[Stick]:
        shape = Shape(game)
        return shape.captures() or shape.safe_sticks()

    def _skilled_move(self, game: DotsAndBoxes, skill: Skill) -> Move:
        shape = Shape(game)
        if not game.extra_turn and shape.captures() and not self._happens(skill.notices_boxes):
            return self._overlooking_move(game, shape)
        if not self._happens(skill.reliability):
            return self.casual_move(game)
        if (capture := self._free_capture(game)) is not None:
            return capture
        safe = len(shape.safe_sticks())
        if safe <= skill.sight and (move := best_in_ending(game, self.rng, self.limit)):
            return move
        may_search = skill.network_nodes and safe <= _NETWORK_SIGHT
        if not (may_search and self._happens(skill.network_chance)) or self.limit.is_reached():
            return self.casual_move(game)
        nodes = skill.network_nodes * _USUAL_STICKS // max(game.open_sticks, _USUAL_STICKS)
        # A new tree, since one that an earlier call had grown would change the move.
        limit = Limit(self.limit.seconds_left, nodes, is_stopped=self.limit.is_stopped)
        found = BoxesEstimator(_TREE_MB).evaluate(game, limit, self.rng.getrandbits(63))
        return self._best_of(game, found)

    def _overlooking_move(self, game: DotsAndBoxes, shape: Shape) -> Move:
        """Play as if there were no box to take."""
        captures = set(shape.captures())
        others = shape.safe_sticks() or [s for s in game.legal_moves() if s not in captures]
        return self.rng.choice(others) if others else self.casual_move(game)

    def _free_capture(self, game: DotsAndBoxes) -> Stick | None:
        """A capture that is known to be best without a search."""
        if game.extra_turn and self._gains(game):
            strings = strings_of(game)
            if (index := kernel.free_capture(strings.ends)) is not None:
                return strings.sticks[index]
        return None

    def _searched_move(self, game: DotsAndBoxes, is_expert: bool) -> Move:
        # Any other move, however good, would leave the book.
        if is_expert and (known := book.look_up(game)) and known.move:
            self._bounds = known
            return known.move
        if (capture := self._free_capture(game)) is not None:
            return capture
        if not is_expert:
            return self._strong_move(game)
        return self._classic_move(game) if game.extra_turn else self._alternate_move(game)

    def _strong_move(self, game: DotsAndBoxes) -> Move:
        bounds = self.prover.trivial_bounds(game)
        if self._distinct_moves(game) <= _MOST_MOVES_TO_PROVE:
            with suppress(LimitReachedError):
                self.prover.solve(game, bounds, self.limit)
        if bounds.move is not None and (bounds.exact or bounds.lower >= 0):
            return bounds.move
        return self._by_playouts(game)

    def _classic_move(self, game: DotsAndBoxes) -> Move:
        bounds = self._bounds = self.prover.trivial_bounds(game)
        self._prove(game, bounds)
        if bounds.exact and bounds.lower < 0:
            with suppress(LimitReachedError):
                self._make_hard_to_answer(game, bounds)
        if bounds.move is not None and (bounds.exact or bounds.lower > 0):
            return bounds.move
        return self._likeliest(game, bounds)

    def _alternate_move(self, game: DotsAndBoxes) -> Move:
        strategies = strategy_bounds(game, self.limit)
        bounds = self._bounds = bounds_of(game, strategies)
        self._move_lowers = strategies.after_each(game)
        self._prove(game, bounds)
        if bounds.exact and bounds.move and bounds.lower <= 0:
            return self._most_hopeful(game, bounds.move, bounds.lower)
        if strategies.lower > 0:
            return self._keep_the_win(game, strategies, bounds)
        if bounds.move and bounds.lower > 0:
            return bounds.move
        if bounds.upper < 0:
            # Only a mistake can save the game, and playouts allow for one.
            return self._by_playouts(game)
        return self._likeliest(game, bounds)

    def _keep_the_win(self, game: DotsAndBoxes, strategies: StrategyBounds, bounds: Bounds) -> Move:
        """Choose among the moves after which the strategies still prove a win. A search may show a
        larger win elsewhere, but might have no time to find it again at the next move."""
        margins = strategies.margins
        winning = [stick for stick, margin in margins.items() if margin > 0]
        if bounds.move and (bounds.exact or bounds.lower > strategies.lower):
            if not margins or bounds.move in winning:
                return bounds.move
            with suppress(LimitReachedError):
                for value in range(bounds.lower, strategies.lower, -2):
                    for stick in winning:
                        if self._achieves(game, stick, value):
                            return stick
        surest = [stick for stick in winning if margins[stick] == strategies.lower]
        if len(surest) == 1:
            return surest[0]
        return self._best_of(game, self._evaluate(game), surest)

    def _most_hopeful(self, game: DotsAndBoxes, best: Move, value: int) -> Move:
        """Prefer the move that does best in playouts, if it is proven to be as good as `best`."""
        limit = self.limit
        with limit.at_most(limit.seconds_left / 2):
            hopeful = self._by_playouts(game)
        with suppress(LimitReachedError):
            if self._achieves(game, hopeful, value):
                return hopeful
        return best

    def _likeliest(self, game: DotsAndBoxes, bounds: Bounds) -> Move:
        """Follow the tree search, but never to a move that might throw away a proven tie."""
        evaluation = self._evaluate(game)
        if bounds.move is None or bounds.lower < 0:
            return self._best_of(game, evaluation)
        no_worse = [candidate.move for candidate in evaluation.candidates if candidate.lower >= 0]
        no_worse += [stick for stick, margin in self._move_lowers.items() if margin >= 0]
        return self._best_of(game, evaluation, [bounds.move, *no_worse])

    def _prove(self, game: DotsAndBoxes, bounds: Bounds) -> None:
        limit = self.limit
        if share := self.prover.share_for_proof(game, limit):
            with suppress(LimitReachedError), limit.at_most(share * limit.seconds_left):
                self.prover.solve(game, bounds, limit)

    def _evaluate(self, game: DotsAndBoxes) -> Evaluation:
        self._last_evaluation = self.estimator.evaluate(game, self.limit, self.rng.getrandbits(63))
        return self._last_evaluation

    def _best_of(
        self, game: DotsAndBoxes, evaluation: Evaluation, among: Sequence[Move] = ()
    ) -> Move:
        allowed = set(among)
        for candidate in evaluation.candidates:
            if not allowed or candidate.move in allowed:
                return candidate.move
        return self.rng.choice(among) if among else self.casual_move(game)

    def _by_playouts(self, game: DotsAndBoxes) -> Move:
        strings, seed = strings_of(game), self.rng.getrandbits(63)
        index = kernel.stick_by_playouts(strings.ends, game.extra_turn, game.lead, seed, self.limit)
        return self.casual_move(game) if index is None else strings.sticks[index]

    def _distinct_moves(self, game: DotsAndBoxes) -> int:
        if not game.extra_turn or self.prover.is_too_large(game):
            return game.open_sticks
        shape = Shape(game)
        # Long chains are cheap to search: opening one is soon refuted.
        return len(shape.safe_sticks()) + sum(not chain.is_long for chain in shape.chains())

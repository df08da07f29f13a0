"""The computer's moves in Dots and Boxes."""

from collections.abc import Collection
from contextlib import suppress

from doublecross.engine import kernel
from doublecross.engine.chains import Shape
from doublecross.engine.limits import Budget, OutOfBudgetError, deadline_after
from doublecross.engine.play.opponent import Opponent, is_playable
from doublecross.engine.proof.boxes import bounds_of
from doublecross.engine.proof.prover import Bounds
from doublecross.engine.proof.strategies import promise_of
from doublecross.engine.proof.strings import strings_of
from doublecross.games import DotsAndBoxes
from doublecross.games.moves import Move, Stick

_SHARE_FOR_PROOF = 0.7
# Past this many distinct moves (safe sticks and chains), no search of a few seconds finishes.
_MOST_MOVES_TO_PROVE = 42
_QUICK_SECONDS, _QUICK_NODES = 0.01, 4000


class BoxesOpponent(Opponent[DotsAndBoxes]):
    def quick_move(self, game: DotsAndBoxes) -> Move | None:
        if not is_playable(game):
            return None
        return self._guess(game, Budget(deadline_after(_QUICK_SECONDS), _QUICK_NODES))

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

    def _searched_move(self, game: DotsAndBoxes, is_expert: bool) -> Move:
        if is_expert and not game.extra_turn:
            return self._move_by_strategy(game)
        if game.extra_turn:
            strings = strings_of(game)
            if (index := kernel.free_capture(strings.ends)) is not None:
                return strings.sticks[index]
        bounds = self._prover.trivial_bounds(game)
        if self._distinct_moves(game) <= _MOST_MOVES_TO_PROVE:
            self._prove(game, bounds, sets_traps=is_expert)
        if bounds.move is not None and (bounds.exact or bounds.lower >= 0):
            return bounds.move
        return self._guess(game, self._budget)

    def _move_by_strategy(self, game: DotsAndBoxes) -> Move:
        """Under `alternate`. A win that the strategies prove is kept where they prove it, since a
        search that finds a larger one now may have no time to find it again."""
        promise = promise_of(game, self._budget)
        margins, bounds = promise.margins, bounds_of(game, promise)
        if Shape(game).link_count() <= _MOST_MOVES_TO_PROVE:
            self._prove(game, bounds, sets_traps=False)
        if bounds.exact and bounds.move and bounds.lower <= 0:
            return self._most_hopeful(game, bounds.move, bounds.lower)
        winning = [stick for stick, margin in margins.items() if margin > 0]
        if bounds.move and (bounds.exact or bounds.lower > max(promise.lower, -1)):
            if not winning or bounds.move in winning:
                return bounds.move
            with suppress(OutOfBudgetError):
                for value in range(bounds.lower, promise.lower, -2):
                    for stick in winning:
                        if self._prover.achieves(game, stick, value, self._budget):
                            return stick
        # The last stick's strategy is close to best play even where it does not win.
        follows_strategy = promise.lower >= 0 or game.open_sticks % 2 == 1
        surest = [stick for stick, margin in margins.items() if margin == promise.lower]
        return self._guess(game, self._budget, surest if follows_strategy else ())

    def _most_hopeful(self, game: DotsAndBoxes, best: Move, value: int) -> Move:
        """The move that does best against ordinary play, if it is as good as `best`."""
        budget = self._budget
        with budget.at_most(_SHARE_FOR_PROOF * budget.seconds):
            hopeful = self._guess(game, budget)
        with suppress(OutOfBudgetError):
            if self._prover.achieves(game, hopeful, value, budget):
                return hopeful
        return best

    def _prove(self, game: DotsAndBoxes, bounds: Bounds, sets_traps: bool) -> None:
        budget = self._budget
        with suppress(OutOfBudgetError):
            with budget.at_most(_SHARE_FOR_PROOF * budget.seconds):
                self._prover.narrow(game, bounds, budget)
            if sets_traps and bounds.lower < 0:
                self._make_hard_to_answer(game, bounds)

    def _guess(self, game: DotsAndBoxes, budget: Budget, among: Collection[Stick] = ()) -> Move:
        if len(among) == 1:
            return next(iter(among))
        strings, allowed = strings_of(game), set(among)
        options = [index for index, stick in enumerate(strings.sticks) if stick in allowed]
        seed = self._rng.getrandbits(63)
        index = kernel.guess_stick(strings.ends, game.extra_turn, game.lead, options, seed, budget)
        if index is not None:
            return strings.sticks[index]
        return self._rng.choice(list(among)) if among else self._casual_move(game)

    def _distinct_moves(self, game: DotsAndBoxes) -> int:
        if not game.extra_turn or self._prover.is_too_large(game):
            return game.open_sticks
        shape = Shape(game)
        # Long chains are cheap to search: opening one is soon refuted.
        return len(shape.safe_sticks()) + sum(not chain.is_long for chain in shape.chains())

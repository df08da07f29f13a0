"""Exact search for Dots and Boxes, by the kernel or its stand-in."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from doublecross.engine import kernel
from doublecross.engine.chains import Shape
from doublecross.engine.kernel import MAX_STICKS, KernelSearcher, new_searcher
from doublecross.engine.limits import Budget, OutOfBudgetError
from doublecross.engine.proof.plain import PlainSearcher
from doublecross.engine.proof.prover import Bounds, Prover, Question
from doublecross.engine.proof.strategies import Promise, promise_of
from doublecross.engine.proof.strings import strings_of
from doublecross.games import DotsAndBoxes
from doublecross.games.moves import Move, Stick

# Under `alternate`. The empty 4x4 has 40, and each one more about doubles the work.
_MOST_LINKS_IN_REACH = 56
_MOST_FOR_PROOF = 0.8
_NODES_A_SECOND = {True: 4e6, False: 3e5}  # By `extra_turn`.


def bounds_of(game: DotsAndBoxes, promise: Promise) -> Bounds:
    bounds = Bounds(promise.lower, promise.upper)
    if promise.margins and (bounds.exact or bounds.lower > game.lead - game.open_boxes):
        bounds.move = max(promise.margins, key=promise.margins.__getitem__)
    elif bounds.exact:
        bounds.move = next(iter(game.legal_moves()))  # All are as good.
    return bounds


def _key_of(game: DotsAndBoxes, open_sticks: list[Stick]) -> str:
    return repr((game.rows, game.cols, game.extra_turn, game.lead, open_sticks))


class BoxesProver(Prover[DotsAndBoxes]):
    step = 2
    _searcher: KernelSearcher | PlainSearcher | None = None

    @property
    def nodes(self) -> int:
        return self._searcher.nodes if self._searcher else 0

    def after_fork(self) -> None:
        if self._lock.locked():
            self._searcher = None
        super().after_fork()

    def trivial_bounds(self, game: DotsAndBoxes) -> Bounds:
        return Bounds(game.lead - game.open_boxes, game.lead + game.open_boxes)

    def has_strategies(self, game: DotsAndBoxes) -> bool:
        return not game.extra_turn

    def first_bounds(self, game: DotsAndBoxes, budget: Budget) -> Bounds:
        if self.has_strategies(game) and not game.is_over:
            with suppress(OutOfBudgetError):
                return bounds_of(game, promise_of(game, budget))
        return self.trivial_bounds(game)

    def bounds_to_start_from(self, game: DotsAndBoxes, budget: Budget) -> Bounds:
        if isinstance(self._searcher, KernelSearcher) and not self.is_too_large(game):
            return self.trivial_bounds(game)
        return self.first_bounds(game, budget)

    def sure_margins(self, game: DotsAndBoxes) -> dict[Move, int]:
        return promise_of(game, Budget()).after_each(game) if self.has_strategies(game) else {}

    def share_for_proof(self, game: DotsAndBoxes, budget: Budget) -> float:
        if self.is_too_large(game):
            return 0
        module = kernel.load_kernel()
        if module is None:
            return _MOST_FOR_PROOF
        needed = module.proof_seconds(Shape(game).link_count(), game.extra_turn)
        nearness = min(budget.seconds, budget.nodes / _NODES_A_SECOND[game.extra_turn]) / needed
        # Proofs vary tenfold, so one that seems too long is worth a little time all the same.
        return min(_MOST_FOR_PROOF, float(nearness) / 2) if nearness > 0.25 else 0

    def is_out_of_reach(self, game: DotsAndBoxes, bounds: Bounds) -> bool:
        if game.extra_turn or not bounds.winner(game.player) or self.is_too_large(game):
            return False
        return Shape(game).link_count() > _MOST_LINKS_IN_REACH

    def is_too_large(self, game: DotsAndBoxes) -> bool:
        return game.open_sticks > MAX_STICKS

    def valuing_moves(
        self, game: DotsAndBoxes, values: dict[Move, int], budget: Budget
    ) -> Iterator[None]:
        searcher = None if self.is_too_large(game) else self._ready_searcher()
        if not isinstance(searcher, KernelSearcher):
            yield from super().valuing_moves(game, values, budget)
            return
        (sticks, ends), lead = strings_of(game), game.lead
        best = max(values.values()) - lead if values else None
        margins = [values[stick] - lead if stick in values else None for stick in sticks]
        while unknown := margins.count(None):
            yield
            budget.check()
            with self._searching(budget):
                margins = searcher.move_values(ends, game.extra_turn, margins, best, budget)
            if margins.count(None) == unknown:
                raise OutOfBudgetError
            pairs = zip(sticks, margins, strict=True)
            values.update({stick: lead + margin for stick, margin in pairs if margin is not None})

    def _ready_searcher(self) -> KernelSearcher | PlainSearcher:
        self._searcher = self._searcher or new_searcher(self._memory_mb)
        return self._searcher

    def _question(self, game: DotsAndBoxes) -> Question:
        strings, lead, extra_turn = strings_of(game), game.lead, game.extra_turn

        def test(beta: int, budget: Budget) -> tuple[int, Move]:
            bound, index = self._ready_searcher().test(
                strings.ends, extra_turn, beta - lead, budget
            )
            return lead + bound, strings.sticks[index]

        return Question(_key_of(game, strings.sticks), test)

    def _questions_after(self, start: DotsAndBoxes) -> Callable[[DotsAndBoxes], Question]:
        """Under the names of `start`, whose proof holds nearly all the answers."""
        searcher = self._searcher
        if not (start.extra_turn and isinstance(searcher, KernelSearcher)):
            return self._question
        sticks, ends = strings_of(start)

        def question_of(game: DotsAndBoxes) -> Question:
            played, lead = set(game.history[start.ply :]), game.lead
            drawn = [index for index, stick in enumerate(sticks) if stick in played]

            def test(beta: int, budget: Budget) -> tuple[int, Move]:
                bound, index = searcher.test(ends, True, beta - lead, budget, drawn)
                return lead + bound, sticks[index]

            return Question(_key_of(game, [stick for stick in sticks if stick not in played]), test)

        return question_of

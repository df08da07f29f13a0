"""Exact search for Dots and Boxes, by the kernel or its stand-in."""

from doublecross.engine.kernel import MAX_STICKS, KernelSearcher, new_searcher
from doublecross.engine.limits import Budget
from doublecross.engine.proof.plain import PlainSearcher
from doublecross.engine.proof.prover import Bounds, Prover, Question
from doublecross.engine.proof.strings import strings_of
from doublecross.games import DotsAndBoxes
from doublecross.games.moves import Move


class BoxesProver(Prover[DotsAndBoxes]):
    step = 2
    _searcher: KernelSearcher | PlainSearcher | None = None

    @property
    def nodes(self) -> int:
        return self._searcher.nodes if self._searcher else 0

    def first_bounds(self, game: DotsAndBoxes) -> Bounds:
        return Bounds(game.lead - game.open_boxes, game.lead + game.open_boxes)

    def is_too_large(self, game: DotsAndBoxes) -> bool:
        return game.open_sticks > MAX_STICKS

    def _question(self, game: DotsAndBoxes) -> Question:
        strings, lead, extra_turn = strings_of(game), game.lead, game.extra_turn

        def test(beta: int, budget: Budget) -> tuple[int, Move]:
            self._searcher = self._searcher or new_searcher(self._memory_mb)
            bound, index = self._searcher.test(strings.ends, extra_turn, beta - lead, budget)
            return lead + bound, strings.sticks[index]

        return Question(repr((game.rows, game.cols, extra_turn, lead, strings.sticks)), test)

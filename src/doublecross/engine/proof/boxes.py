"""The prover for Dots and Boxes. Its null-window searches run in the kernel, or in `plain`."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from doublecross.engine import kernel
from doublecross.engine.chains import Shape
from doublecross.engine.kernel import MAX_STICKS, KernelSearcher, Searcher, new_searcher
from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.proof.prover import Bounds, NullWindowSearch, Prover
from doublecross.engine.proof.strategies import StrategyBounds, strategy_bounds
from doublecross.engine.proof.strings import strings_of
from doublecross.games import DotsAndBoxes, Game
from doublecross.games.moves import Move, Stick

# This limit is for `alternate`. The empty 4x4 has 40 links, and each one about doubles the work.
_MOST_LINKS_IN_REACH = 56
_MOST_LINKS_WITHOUT_KERNEL = 30
_SECONDS_A_DAY = 86_400
_MOST_FOR_PROOF = 0.8
_NODES_A_SECOND = {True: 4e6, False: 3e5}  # By `extra_turn`.


def bounds_of(game: DotsAndBoxes, strategies: StrategyBounds) -> Bounds:
    bounds = Bounds(strategies.lower, strategies.upper)
    if strategies.margins and (bounds.exact or bounds.lower > game.lead - game.open_boxes):
        bounds.move = max(strategies.margins, key=strategies.margins.__getitem__)
    elif bounds.exact:
        bounds.move = next(iter(game.legal_moves()))  # Every move is equally good.
    return bounds


def is_within_reach(game: Game) -> bool:
    """Whether a proof of this position could be expected to end within a day."""
    if not isinstance(game, DotsAndBoxes):
        return True
    if game.open_sticks > MAX_STICKS:
        return False
    links, module = Shape(game).link_count(), kernel.load_kernel()
    if module is None:
        return links <= _MOST_LINKS_WITHOUT_KERNEL
    return bool(module.proof_seconds(links, game.extra_turn) < _SECONDS_A_DAY)


def _key_of(game: DotsAndBoxes, open_sticks: list[Stick]) -> str:
    return repr((game.rows, game.cols, game.extra_turn, game.lead, open_sticks))


class BoxesProver(Prover[DotsAndBoxes]):
    step = 2
    _searcher: Searcher | None = None

    @property
    def nodes(self) -> int:
        return self._searcher.nodes if self._searcher else 0

    def after_fork(self) -> None:
        if self.lock.locked():
            self._searcher = None
        super().after_fork()

    def trivial_bounds(self, game: DotsAndBoxes) -> Bounds:
        return Bounds(game.lead - game.open_boxes, game.lead + game.open_boxes)

    def has_strategies(self, game: DotsAndBoxes) -> bool:
        return not game.extra_turn

    def first_bounds(self, game: DotsAndBoxes, limit: Limit) -> Bounds:
        if self.has_strategies(game) and not game.is_over:
            with suppress(LimitReachedError):
                return bounds_of(game, strategy_bounds(game, limit))
        return self.trivial_bounds(game)

    def bounds_to_start_from(self, game: DotsAndBoxes, limit: Limit) -> Bounds:
        if isinstance(self._searcher, KernelSearcher) and not self.is_too_large(game):
            return self.trivial_bounds(game)
        return self.first_bounds(game, limit)

    def sure_margins(self, game: DotsAndBoxes) -> dict[Move, int]:
        return strategy_bounds(game, Limit()).after_each(game) if self.has_strategies(game) else {}

    def share_for_proof(self, game: DotsAndBoxes, limit: Limit) -> float:
        if self.is_too_large(game):
            return 0
        module = kernel.load_kernel()
        if module is None:
            return _MOST_FOR_PROOF
        needed = module.proof_seconds(Shape(game).link_count(), game.extra_turn)
        available = min(limit.seconds_left, limit.max_nodes / _NODES_A_SECOND[game.extra_turn])
        nearness = available / needed
        # The forecast can be ten times too long, so a proof that looks too slow gets a short try.
        return min(_MOST_FOR_PROOF, float(nearness) / 2) if nearness > 0.25 else 0

    def is_out_of_reach(self, game: DotsAndBoxes, bounds: Bounds) -> bool:
        if game.extra_turn or not bounds.winner(game.player) or self.is_too_large(game):
            return False
        return Shape(game).link_count() > _MOST_LINKS_IN_REACH

    def is_too_large(self, game: DotsAndBoxes) -> bool:
        return game.open_sticks > MAX_STICKS

    def move_value_steps(
        self, game: DotsAndBoxes, values: dict[Move, int], limit: Limit
    ) -> Iterator[None]:
        searcher = None if self.is_too_large(game) else self.searcher()
        if not isinstance(searcher, KernelSearcher):
            yield from super().move_value_steps(game, values, limit)
            return
        (sticks, ends), lead = strings_of(game), game.lead
        best = max(values.values()) - lead if values else None
        margins = [values[stick] - lead if stick in values else None for stick in sticks]
        while unknown := margins.count(None):
            yield
            limit.check()
            with self._searching(limit):
                margins = searcher.move_values(ends, game.extra_turn, margins, best, limit)
            if margins.count(None) == unknown:
                raise LimitReachedError
            pairs = zip(sticks, margins, strict=True)
            values.update({stick: lead + margin for stick, margin in pairs if margin is not None})

    def searcher(self) -> Searcher:
        self._searcher = self._searcher or new_searcher(self.memory_mb)
        return self._searcher

    def _search_of(self, game: DotsAndBoxes) -> NullWindowSearch:
        strings, lead, extra_turn = strings_of(game), game.lead, game.extra_turn

        def test(beta: int, limit: Limit) -> tuple[int, Move]:
            bound, index = self.searcher().test(strings.ends, extra_turn, beta - lead, limit)
            return lead + bound, strings.sticks[index]

        return NullWindowSearch(_key_of(game, strings.sticks), test)

    def _searches_after(self, start: DotsAndBoxes) -> Callable[[DotsAndBoxes], NullWindowSearch]:
        """Search later positions with the link masks of `start`, whose proof has left nearly all
        that they need in the transposition table."""
        searcher = self._searcher
        if not (start.extra_turn and isinstance(searcher, KernelSearcher)):
            return self._search_of
        sticks, ends = strings_of(start)

        def search_of(game: DotsAndBoxes) -> NullWindowSearch:
            played, lead = set(game.history[start.ply :]), game.lead
            drawn = [index for index, stick in enumerate(sticks) if stick in played]

            def test(beta: int, limit: Limit) -> tuple[int, Move]:
                bound, index = searcher.test(ends, True, beta - lead, limit, drawn)
                return lead + bound, sticks[index]

            still_open = [stick for stick in sticks if stick not in played]
            return NullWindowSearch(_key_of(game, still_open), test)

        return search_of

"""A prover for one position and those that follow from it, which works in time slices."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from doublecross.engine.kernel import MAX_STICKS
from doublecross.engine.limits import Limit
from doublecross.engine.proof.boxes import BoxesProver
from doublecross.engine.proof.long.checkpoint import Checkpoint, open_checkpoint
from doublecross.engine.proof.long.saved_tables import BeforeSaving, SavedTables
from doublecross.engine.proof.long.scheduler import Cluster, ClusterScheduler, Scheduler
from doublecross.engine.proof.long.searchers import KernelSliceSearcher, slice_searcher
from doublecross.engine.proof.long.state import ProofState
from doublecross.engine.proof.long.subproblem import Subproblem
from doublecross.engine.proof.prover import NullWindowSearch, Prover
from doublecross.games import DotsAndBoxes, Game
from doublecross.games.errors import brief
from doublecross.games.moves import Move

# With less than this share done, a guess at the time to go would be wild.
_LEAST_SHARE_TO_ESTIMATE = 0.01


class Progress(NamedTuple):
    """How far the current null-window search has got. `share` and the time are estimates."""

    beta: int
    is_of_the_root: bool
    """If not, the root's value is proven, and this search is of a later position."""
    share: float
    seconds_to_go: float | None


def can_be_split(game: Game) -> bool:
    return isinstance(game, DotsAndBoxes) and game.open_sticks <= MAX_STICKS


@contextmanager
def long_prover(
    owner: Prover[Any],
    game: Game,
    path: str | os.PathLike[str] | None,
    cluster: Cluster | None = None,
    before_saving: BeforeSaving | None = None,
) -> Iterator["LongProver"]:
    """Open the checkpoint, if any, and yield a prover that shares the tables of `owner`."""
    if not (isinstance(game, DotsAndBoxes) and can_be_split(game)):
        raise ValueError(f"a checkpoint is for Dots and Boxes with up to {MAX_STICKS} open sticks")
    if not isinstance(path, str | os.PathLike | None):
        raise ValueError(f"checkpoint must be a path or None, not {brief(path)}")
    assert isinstance(owner, BoxesProver)
    opening = nullcontext(ProofState(game)) if path is None else open_checkpoint(Path(path), game)
    with opening as state, closing(LongProver(owner, state, cluster, before_saving)) as prover:
        yield prover


class LongProver(BoxesProver):
    def __init__(
        self,
        owner: BoxesProver,
        state: ProofState,
        cluster: Cluster | None,
        before_saving: BeforeSaving | None = None,
    ) -> None:
        super().__init__(owner.memory_mb)
        # Suspect bounds must not stay behind in tables that will answer for other positions.
        if not state.is_suspect:
            self._searcher, self.lock = owner.searcher(), owner.lock
        self._sticks, self._state, self._cluster = state.sticks, state, cluster
        self._scheduler: Scheduler | None = None
        self._current: tuple[Subproblem, int] | None = None
        self._speculative: Subproblem | None = None
        self._before_saving = before_saving
        self._saved_tables: SavedTables | None = None
        self._is_finished = False

    @property
    def nodes(self) -> int:
        return self._scheduler.nodes if self._scheduler else 0

    def progress(self) -> Progress | None:
        """Any thread may call this."""
        if (current := self._current) is None:
            return None
        top, lead = current
        share = max(1 - top.weight_left(), 0)
        can_estimate = share >= _LEAST_SHARE_TO_ESTIMATE
        to_go = self._state.seconds * (1 - share) / share if can_estimate else None
        is_root = top.sticks.bit_count() == len(self._sticks)
        return Progress(lead + top.beta, is_root, share, to_go)

    def close(self) -> None:
        if self._scheduler:
            self._scheduler.close()
        if self._saved_tables and self._is_finished:
            self._saved_tables.remove()
        # If another thread has begun to search, the tables are no longer this proof's to read.
        elif self._saved_tables and self.lock.acquire(blocking=False):
            try:
                self._saved_tables.save(self.nodes)
            finally:
                self.lock.release()

    def move_value_steps(
        self, game: DotsAndBoxes, values: dict[Move, int], limit: Limit
    ) -> Iterator[None]:
        """Bypass the kernel's own valuing of moves, whose results no checkpoint would keep."""
        return Prover.move_value_steps(self, game, values, limit)

    def _search_of(self, game: DotsAndBoxes) -> NullWindowSearch:
        still_open, lead = set(game.legal_moves()), game.lead
        sticks = sum(1 << index for index, stick in enumerate(self._sticks) if stick in still_open)

        def test(beta: int, limit: Limit) -> tuple[int, Move]:
            known = self._state.answer_to(sticks, beta - lead)
            bound, index = known or self._prove(sticks, beta - lead, lead, limit)
            return lead + bound, self._sticks[index]

        return NullWindowSearch((sticks, lead), test)

    def _searches_after(self, start: DotsAndBoxes) -> Callable[[DotsAndBoxes], NullWindowSearch]:
        return self._search_of

    def _prove(self, sticks: int, beta: int, lead: int, limit: Limit) -> tuple[int, int]:
        top = self._subproblem(sticks, beta)
        self._current, self._speculative = (top, lead), self._likely_next(top)
        self._is_finished = False
        while top.answer is None:
            limit.check()
            self._scheduler = self._scheduler or self._new_scheduler(limit)
            if self._saved_tables:
                self._saved_tables.save_if_due(self.nodes)
            started = time.monotonic()
            self._scheduler.advance(top, self._speculative, limit)
            self._state.seconds += time.monotonic() - started
            if (speculative := self._speculative) and speculative.answer:
                self._state.add_answer(sticks, speculative.beta, speculative.answer)
                top.answer = top.answer or self._state.answer_to(sticks, beta)
                self._speculative = self._likely_next(top)
        # With time to spare, either the proof is over or its next search begins at once.
        self._state.seconds, self._is_finished = 0, not limit.is_reached()
        self._state.add_answer(sticks, beta, top.answer)
        return top.answer

    def _subproblem(self, sticks: int, beta: int) -> Subproblem:
        begun = self._speculative
        if begun and (begun.sticks, begun.beta) == (sticks, beta):
            return begun
        return Subproblem(sticks, beta)

    def _likely_next(self, top: Subproblem) -> Subproblem | None:
        """Guess the next null-window search. MTD(f) needs at least two, a step apart. They share
        less work than two sibling moves do, so a cluster gains by running both at once."""
        sticks = top.sticks
        if not self._cluster or sticks.bit_count() < len(self._sticks):
            return None
        for beta in (top.beta - self.step, top.beta + self.step):
            if not self._state.answer_to(sticks, beta):
                return self._subproblem(sticks, beta)
        return None

    def _new_scheduler(self, limit: Limit) -> Scheduler:
        state, memory_mb = self._state, self.memory_mb
        searcher = slice_searcher(state.root, memory_mb, self.searcher())
        if self._cluster:
            return ClusterScheduler(state, searcher, self._cluster, memory_mb)
        scheduler = Scheduler(state, searcher)
        if isinstance(state, Checkpoint) and isinstance(searcher, KernelSliceSearcher):
            self._saved_tables = SavedTables(state, searcher, self._before_saving)
            self._saved_tables.load(limit)
        return scheduler

"""Decides which subproblem is searched next and by whom, and when one is split."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, Protocol

from doublecross.engine.limits import Limit
from doublecross.engine.proof.long import worker
from doublecross.engine.proof.long.searchers import Outcome, SliceSearcher, TimeSlice
from doublecross.engine.proof.long.state import ProofState
from doublecross.engine.proof.long.subproblem import Subproblem

# A subproblem is split after this many slices, or after one if it is so large a share of the work
# that the progress shown would stand still.
_LARGEST_WEIGHT, _MOST_SLICES = 0.05, 8
_LIKELY = 0.8  # Each worker should have a subproblem with this chance of being needed.
_TRIAL, _SHORT = 1 / 256, 1 / 8  # Lengths of time slices.
_OTHER_WORKERS_SHARE = 0.7  # Scales the priority of a subproblem that another worker began.
_SPECULATIVE_CHANCE = 0.98  # So only a subproblem that is surely needed goes before that search.
_WAIT_SECONDS = 0.02


class Cluster(Protocol):
    """A cluster's worker processes."""

    def workers(self) -> dict[str, int]:
        """Return the name and number of threads of each worker that can take work."""

    def submit(self, name: str, task: Callable[..., Outcome], *args: Any) -> Future[Outcome]:
        """Run a task on the named worker, or on another if that one dies. The task may be given
        `most_memory_mb` too, which is what the worker that runs it can spare."""

    def tell_all(self, task: Callable[..., None], *args: Any) -> None: ...


class Scheduler:
    """Searches every subproblem in this process, in depth-first order."""

    def __init__(self, state: ProofState, searcher: SliceSearcher) -> None:
        self.nodes = 0
        self._state, self._searcher = state, searcher
        searcher.import_entries(bytes(state.entries))

    def advance(self, top: Subproblem, speculative: Subproblem | None, limit: Limit) -> None:
        """Do a fraction of a second's work on the null-window search `top`. `speculative` is the
        one likely to follow it, on which a cluster's idle workers can start."""
        _, subproblem = next(top.leaves())
        is_large = subproblem.weight > _LARGEST_WEIGHT
        outcome = self._searcher.search(_slice_of(subproblem, _SHORT if is_large else 1), limit)
        self._take(subproblem, outcome)
        if subproblem.is_needed and not limit.is_reached():
            self._after_slice(subproblem, is_large)

    def close(self) -> None:
        pass

    def _take(self, subproblem: Subproblem, outcome: Outcome, source: str | None = None) -> None:
        self.nodes += outcome.nodes
        subproblem.nodes += outcome.nodes
        self._share(outcome.entries, source)
        if outcome.answer and subproblem.is_needed:
            self._settle(subproblem, outcome.answer)

    def _settle(self, subproblem: Subproblem, answer: tuple[int, int]) -> None:
        settled = list(subproblem.settle(answer))
        # The searcher's own entry counts the last slice's nodes alone, so might be thinned out.
        entries = b"".join(
            self._state.root.entry(each.sticks, each.beta, each.answer[0], each.nodes)
            for each in (subproblem, *settled)
            if each.answer and each.slices
        )
        self._searcher.import_entries(entries)
        self._share(entries, None)

    def _share(self, entries: bytes, source: str | None) -> None:
        self._state.add_entries(entries)

    def _after_slice(self, subproblem: Subproblem, must_split: bool) -> None:
        subproblem.slices += 1
        if must_split or subproblem.slices >= _MOST_SLICES:
            moves, ceiling = self._searcher.moves(subproblem.sticks, subproblem.beta)
            subproblem.split(self._state.root, moves, ceiling)
            if not moves:
                self._settle(subproblem, (ceiling, 0))


def _slice_of(subproblem: Subproblem, length: float, export_factor: int = 1) -> TimeSlice:
    is_top = subproblem.parent is None
    return TimeSlice(subproblem.sticks, subproblem.beta, is_top, length, export_factor)


class ClusterScheduler(Scheduler):
    """Gives each worker one time slice at a time, so that work which has become needless soon ends.
    The entries that a worker exports are sent to each other worker with its next slice."""

    def __init__(
        self, state: ProofState, searcher: SliceSearcher, cluster: Cluster, memory_mb: int
    ) -> None:
        super().__init__(state, searcher)
        self._cluster = cluster
        self._key = worker.WorkerKey(state.root, memory_mb, state.is_suspect)
        self._running: dict[str, tuple[Subproblem, Future[Outcome]]] = {}
        self._unsent: dict[str, bytearray] = {}
        self._tops: dict[Subproblem, float] = {}

    def advance(self, top: Subproblem, speculative: Subproblem | None, limit: Limit) -> None:
        workers, self._tops = self._cluster.workers(), {top: 1.0}
        if speculative:
            self._tops[speculative] = _SPECULATIVE_CHANCE
        self._unsent = {name: unsent for name, unsent in self._unsent.items() if name in workers}
        for name in sorted(workers.keys() - self._running.keys()):
            if subproblem := self._subproblem_for(name, limit):
                self._start(name, subproblem, workers, self._is_short_of_work(len(workers)))
        if top.answer:
            return
        if not self._running:
            time.sleep(_WAIT_SECONDS)
        wait([future for _, future in self._running.values()], _WAIT_SECONDS, FIRST_COMPLETED)
        for name, (subproblem, future) in list(self._running.items()):
            if future.done():
                del self._running[name]
                outcome = future.result()
                self._searcher.import_entries(outcome.entries)
                self._take(subproblem, outcome, name)
                if subproblem.is_needed:
                    is_short = self._is_short_of_work(len(workers))
                    self._after_slice(subproblem, is_short or subproblem.weight > _LARGEST_WEIGHT)

    def close(self) -> None:
        for _, future in self._running.values():
            future.cancel()
        self._cluster.tell_all(worker.clear, self._key)

    def _subproblem_for(self, name: str, limit: Limit) -> Subproblem | None:
        """Choose work for a worker. A tiny trial here first settles what is not worth sending."""
        running = [subproblem for subproblem, _ in self._running.values()]
        taken = {(each.sticks, each.beta) for each in running if each.is_needed}
        while not (any(top.answer for top in self._tops) or limit.is_reached()):
            priority = {
                subproblem: chance * (1 if subproblem.worker == name else _OTHER_WORKERS_SHARE)
                for chance, subproblem in self._leaves()
                if (subproblem.sticks, subproblem.beta) not in taken
            }
            subproblem = max(priority, key=priority.__getitem__, default=None)
            if subproblem is None or subproblem.is_tried:
                return subproblem
            subproblem.is_tried = True
            self._take(subproblem, self._searcher.search(_slice_of(subproblem, _TRIAL), Limit()))
        return None

    def _start(
        self, name: str, subproblem: Subproblem, workers: dict[str, int], is_short: bool
    ) -> None:
        unsent = bytes(self._unsent.get(name, self._state.entries))
        self._unsent[name], subproblem.worker = bytearray(), name
        # All entries pass through this process, so a larger cluster sends only costlier ones.
        export_factor = max(sum(workers.values()) // 2, 1)
        time_slice = _slice_of(subproblem, _SHORT if is_short else 1, export_factor)
        task = (worker.work, self._key, unsent, time_slice, workers[name])
        self._running[name] = subproblem, self._cluster.submit(name, *task)

    def _leaves(self) -> Iterator[tuple[float, Subproblem]]:
        for top, chance in self._tops.items():
            if top.answer is None:
                yield from top.leaves(chance)

    def _is_short_of_work(self, workers: int) -> bool:
        return sum(chance >= _LIKELY for chance, _ in self._leaves()) < workers

    def _share(self, entries: bytes, source: str | None) -> None:
        super()._share(entries, source)
        for name, unsent in self._unsent.items():
            if name != source:
                unsent.extend(entries)

"""Searches one time slice of a subproblem, and exports the costly entries that it proves."""

from contextlib import suppress
from typing import NamedTuple

from doublecross.engine.kernel import KernelSearcher, Searcher, bytes_in, new_searcher
from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.proof.long.entries import Root
from doublecross.engine.proof.plain import PlainSearcher

# A time slice is this many nodes for each thread, which take about a quarter of a second.
SLICE_NODES = {"classic": 1_000_000, "alternate": 100_000, "plain": 20_000}
# An entry is exported if it took this many nodes. Lower means a larger file, but less to redo.
LEAST_EXPORTED = {"classic": 128, "alternate": 64, "plain": 16}


class TimeSlice(NamedTuple):
    """A short turn of work on a subproblem. Its length is counted in nodes, not seconds."""

    sticks: int
    beta: int
    needs_stick: bool
    length: float = 1
    """As a share of `SLICE_NODES`."""
    export_factor: int = 1
    """Multiplies `LEAST_EXPORTED`."""


class Outcome(NamedTuple):
    answer: tuple[int, int] | None
    """What `PlainSearcher.test` would return, or None if the slice ended first."""
    entries: bytes
    nodes: int


def _sizes(kind: str, time_slice: TimeSlice, threads: int) -> tuple[float, int]:
    """Return the nodes to search, and the fewest that make an entry worth exporting."""
    nodes = SLICE_NODES[kind]
    return nodes * threads * time_slice.length, LEAST_EXPORTED[kind] * time_slice.export_factor


class KernelSliceSearcher:
    def __init__(self, searcher: KernelSearcher, root: Root) -> None:
        self._searcher, self._root = searcher, root
        self._native = searcher.subproblem_solver(list(root.ends), root.extra_turn)

    def import_entries(self, entries: bytes) -> None:
        self._native.import_entries(entries)

    def saved_size(self) -> int:
        return int(self._native.saved_size())

    def saved_block(self, index: int) -> bytes:
        """Return one part of the transposition tables, or nothing if there are no more."""
        return bytes(self._native.saved_block(index))

    def restore(self, block: bytes) -> None:
        self._native.restore(block)

    def moves(self, sticks: int, beta: int) -> tuple[list[int], int]:
        """Return the sticks to try, in order, and a ceiling. A stick that is left out is no better
        than one of these, or else is worth no more than the ceiling."""
        found: tuple[list[int], int] = self._native.moves(self._root.set_of(sticks), beta)
        return found

    def search(self, time_slice: TimeSlice, limit: Limit) -> Outcome:
        kind = "classic" if self._root.extra_turn else "alternate"
        nodes, least_exported = _sizes(kind, time_slice, limit.threads)
        before = self._searcher.nodes
        top = (self._root.set_of(time_slice.sticks), time_slice.beta, time_slice.needs_stick)
        limits = (limit.seconds_left, before + max(nodes, 1), limit.threads, limit.is_reached)
        answer, entries = self._native.test(*top, least_exported, *limits)
        return Outcome(answer, entries, self._searcher.nodes - before)


class PlainSliceSearcher(PlainSearcher):
    """Does the same in plain Python, where there is no kernel."""

    def __init__(self, memory_bytes: int, root: Root) -> None:
        super().__init__(memory_bytes)
        self._start_afresh(list(root.ends), root.extra_turn)
        self._root, self._entries, self._least_exported = root, bytearray(), 0

    def import_entries(self, entries: bytes) -> None:
        for sticks, lower, upper in self._root.bounds_in(entries):
            known = self._bounds.get(sticks, (lower, upper))
            self._bounds[sticks] = (max(lower, known[0]), min(upper, known[1]))

    def moves(self, sticks: int, beta: int) -> tuple[list[int], int]:
        return [stick for _, _, stick in self._moves(sticks)], -self._root.boxes(sticks)

    def search(self, time_slice: TimeSlice, limit: Limit) -> Outcome:
        nodes, self._least_exported = _sizes("plain", time_slice, 1)
        before, answer, self._entries = self.nodes, None, bytearray()
        self._last_node = before + max(nodes, 1)
        top = (time_slice.sticks, self._root.boxes(time_slice.sticks), time_slice.beta, limit)
        with suppress(LimitReachedError):
            answer = self._best_move(*top) if time_slice.needs_stick else (self._value(*top), 0)
        return Outcome(answer, bytes(self._entries), self.nodes - before)

    def _best_move(self, open_sticks: int, boxes: int, beta: int, limit: Limit) -> tuple[int, int]:
        before = self.nodes
        answer = super()._best_move(open_sticks, boxes, beta, limit)
        if self.nodes - before >= self._least_exported:
            self._entries += self._root.entry(open_sticks, beta, answer[0], self.nodes - before)
        return answer


SliceSearcher = KernelSliceSearcher | PlainSliceSearcher


def slice_searcher(root: Root, memory_mb: int, shared: Searcher | None = None) -> SliceSearcher:
    """With the kernel, it searches in the tables of `shared`, if that is given."""
    searcher = shared or new_searcher(memory_mb)
    if isinstance(searcher, KernelSearcher):
        return KernelSliceSearcher(searcher, root)
    return PlainSliceSearcher(bytes_in(memory_mb), root)

"""Searches of one proof's pieces that keep their tables between them, and take notes."""

from contextlib import suppress
from typing import NamedTuple

from doublecross.engine.kernel import KernelSearcher
from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.proof.long.entries import Whole
from doublecross.engine.proof.plain import PlainSearcher

# A spell of search is this many nodes a thread, which take about a quarter of a second.
SPELL_NODES = {"classic": 1_000_000, "alternate": 100_000, "plain": 20_000}
# A bound is noted if its proof took this many nodes. Fewer make a larger file, and less to redo.
LEAST_NOTED = {"classic": 128, "alternate": 64, "plain": 16}


class Spell(NamedTuple):
    """Some work on "is the margin over the open boxes at least beta?"."""

    sticks: int
    beta: int
    needs_stick: bool
    length: float = 1
    """As a share of the usual."""
    thrift: int = 1
    """How many times costlier than usual a bound must be, to be noted."""


class Outcome(NamedTuple):
    answer: tuple[int, int] | None
    """As from `PlainSearcher.test`, unless the spell or the limit ended first."""
    notes: bytes
    nodes: int


def _sizes(kind: str, spell: Spell, threads: int) -> tuple[float, int]:
    """The nodes to search, and the fewest that are worth a note."""
    nodes = SPELL_NODES[kind]
    return nodes * threads * spell.length, LEAST_NOTED[kind] * spell.thrift


class KernelPieces:
    def __init__(self, searcher: KernelSearcher, whole: Whole) -> None:
        self._searcher, self._whole = searcher, whole
        self._pieces = searcher.pieces(list(whole.ends), whole.extra_turn)

    def learn(self, notes: bytes) -> None:
        self._pieces.learn(notes)

    def moves(self, sticks: int, beta: int) -> tuple[list[int], int]:
        """The sticks to try, in order. Any other is as bad as one, or worth at most the number."""
        found: tuple[list[int], int] = self._pieces.moves(self._whole.set_of(sticks), beta)
        return found

    def search(self, spell: Spell, limit: Limit) -> Outcome:
        kind = "classic" if self._whole.extra_turn else "alternate"
        (nodes, noted), before = _sizes(kind, spell, limit.threads), self._searcher.nodes
        question = (self._whole.set_of(spell.sticks), spell.beta, spell.needs_stick)
        limits = (limit.seconds_left, before + max(nodes, 1), limit.threads, limit.is_reached)
        answer, notes = self._pieces.test(*question, noted, *limits)
        return Outcome(answer, notes, self._searcher.nodes - before)


class PlainPieces(PlainSearcher):
    """As `KernelPieces`."""

    def __init__(self, memory_bytes: int, whole: Whole) -> None:
        super().__init__(memory_bytes)
        self._start_afresh(list(whole.ends), whole.extra_turn)
        self._whole, self._notes, self._least_noted = whole, bytearray(), 0

    def learn(self, notes: bytes) -> None:
        for sticks, lower, upper in self._whole.bounds_in(notes):
            known = self._bounds.get(sticks, (lower, upper))
            self._bounds[sticks] = (max(lower, known[0]), min(upper, known[1]))

    def moves(self, sticks: int, beta: int) -> tuple[list[int], int]:
        return [stick for _, _, stick in self._moves(sticks)], -self._whole.boxes(sticks)

    def search(self, spell: Spell, limit: Limit) -> Outcome:
        nodes, self._least_noted = _sizes("plain", spell, 1)
        before, answer, self._notes = self.nodes, None, bytearray()
        self._last_node = before + max(nodes, 1)
        question = (spell.sticks, self._whole.boxes(spell.sticks), spell.beta, limit)
        with suppress(LimitReachedError):
            answer = (
                self._best_move(*question) if spell.needs_stick else (self._value(*question), 0)
            )
        return Outcome(answer, bytes(self._notes), self.nodes - before)

    def _best_move(self, open_sticks: int, boxes: int, beta: int, limit: Limit) -> tuple[int, int]:
        before = self.nodes
        answer = super()._best_move(open_sticks, boxes, beta, limit)
        if self.nodes - before >= self._least_noted:
            self._notes += self._whole.note(open_sticks, beta, answer[0], self.nodes - before)
        return answer


def pieces_for(
    searcher: KernelSearcher | PlainSearcher, whole: Whole, memory_bytes: int
) -> KernelPieces | PlainPieces:
    if isinstance(searcher, KernelSearcher):
        return KernelPieces(searcher, whole)
    return PlainPieces(memory_bytes, whole)

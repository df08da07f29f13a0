"""Proven bounds as bytes, which pass between searches, machines and runs.

A note is four bytes, and then its position. They are the bit length of the proof's node count, the
open boxes that the mover is sure of, those that the other player is sure of, and a count of links.
Each link is three bytes: its two ends and its length, as in native/graph/position.hpp. With no
links, a little-endian set of bits follows. The first two each add a loose chain, of one box and of
two, and the rest say which of the whole position's sticks are open.

So a note describes its position in full, and depends on no hash, table or order of search.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

from doublecross.engine.proof.strings import OUTSIDE, Ends

_HEAD, _LINK, _LOOSE_CHAINS = 4, 3, 2


@dataclass(frozen=True)
class Whole:
    """The position that a proof is of. One that follows from it is a bit mask of its sticks."""

    ends: tuple[Ends, ...]
    extra_turn: bool

    @cached_property
    def _sides(self) -> list[int]:
        sides: dict[int, int] = {}
        for stick, pair in enumerate(self.ends):
            for box in set(pair) - {OUTSIDE}:
                sides[box] = sides.get(box, 0) | 1 << stick
        return list(sides.values())

    @cached_property
    def _set_size(self) -> int:
        return (_LOOSE_CHAINS + len(self.ends) + 7) // 8

    def boxes(self, sticks: int) -> int:
        return sum(bool(sticks & sides) for sides in self._sides)

    def set_of(self, sticks: int) -> bytes:
        return (sticks << _LOOSE_CHAINS).to_bytes(self._set_size, "little")

    def note(self, sticks: int, beta: int, bound: int, nodes: int) -> bytes:
        """Of a search's answer to "is the margin at least beta?"."""
        boxes = self.boxes(sticks)
        sure = ((boxes + bound) // 2, 0) if bound >= beta else (0, (boxes - bound) // 2)
        return bytes((nodes.bit_length(), *sure, 0)) + self.set_of(sticks)

    def each_of(self, notes: bytes) -> list[bytes]:
        sizes = (_LINK * links or self._set_size for links in range(256))
        bodies = b"|".join(b"\\x%02x.{%d}" % pair for pair in enumerate(sizes))
        return re.findall(b"(?s)...(?:%b)" % bodies, notes)

    def bounds_in(self, notes: bytes) -> Iterator[tuple[int, int, int]]:
        """The sticks, and both bounds on the margin, of the notes that are about sticks alone."""
        for note in self.each_of(notes):
            if not note[_HEAD - 1] and not note[_HEAD] % (1 << _LOOSE_CHAINS):
                sticks = int.from_bytes(note[_HEAD:], "little") >> _LOOSE_CHAINS
                boxes = self.boxes(sticks)
                yield sticks, 2 * note[1] - boxes, boxes - 2 * note[2]

    def thinned(self, notes: bytes, size: int) -> bytes:
        """About `size` bytes of them: the costliest, and an eighth for the newest, which are of the
        work in hand."""
        each = self.each_of(notes)
        count = len(each) * min(size, len(notes)) // max(len(notes), 1)
        old = len(each) - count // 8
        # The sort is stable, so the newer of two equally costly ones is kept.
        return b"".join((sorted(each[:old], key=itemgetter(0)) + each[old:])[len(each) - count :])

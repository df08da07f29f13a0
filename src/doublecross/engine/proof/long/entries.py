"""Exported entries: proven bounds as bytes, which pass between searches, machines and runs.

An entry begins with four bytes: the bit length of the number of nodes that its proof took; the open
boxes that the mover is sure to get; those that the other player is sure to get; and a count of
links. Its position follows. Each link is three bytes: its two ends and its length, as in
native/graph/position.hpp. If the count is 0, a little-endian set of bits follows instead. The first
two bits each add a loose chain, of one box and of two, and the rest say which of the root's sticks
are open. So an entry describes its position in full, and depends on no hash or order of search.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

from doublecross.engine.proof.strings import OUTSIDE, Ends

_HEAD, _LINK, _LOOSE_CHAINS = 4, 3, 2


@dataclass(frozen=True)
class Root:
    """The position being proven. A later position is a bit mask of the sticks still open."""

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

    def entry(self, sticks: int, beta: int, bound: int, nodes: int) -> bytes:
        """Encode the `bound` that a null-window search with this `beta` returned."""
        boxes = self.boxes(sticks)
        sure = ((boxes + bound) // 2, 0) if bound >= beta else (0, (boxes - bound) // 2)
        return bytes((nodes.bit_length(), *sure, 0)) + self.set_of(sticks)

    def split(self, entries: bytes) -> list[bytes]:
        sizes = (_LINK * links or self._set_size for links in range(256))
        bodies = b"|".join(b"\\x%02x.{%d}" % pair for pair in enumerate(sizes))
        return re.findall(b"(?s)...(?:%b)" % bodies, entries)

    def bounds_in(self, entries: bytes) -> Iterator[tuple[int, int, int]]:
        """Yield the mask, lower bound and upper bound of each entry that is a plain mask."""
        for entry in self.split(entries):
            if not entry[_HEAD - 1] and not entry[_HEAD] % (1 << _LOOSE_CHAINS):
                sticks = int.from_bytes(entry[_HEAD:], "little") >> _LOOSE_CHAINS
                boxes = self.boxes(sticks)
                yield sticks, 2 * entry[1] - boxes, boxes - 2 * entry[2]

    def thinned(self, entries: bytes, size: int) -> bytes:
        """Keep about `size` bytes: the costliest entries, and an eighth for the newest, which the
        subproblem now being searched is likeliest to need."""
        each = self.split(entries)
        count = len(each) * min(size, len(entries)) // max(len(entries), 1)
        old = len(each) - count // 8
        # The sort is stable, so the newer of two equally costly ones is kept.
        return b"".join((sorted(each[:old], key=itemgetter(0)) + each[old:])[len(each) - count :])

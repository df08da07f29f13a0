"""What a long proof has proven so far."""

from typing import NamedTuple

from doublecross.engine.proof.long.entries import Root
from doublecross.engine.proof.strings import strings_of
from doublecross.games import DotsAndBoxes

MOST_ENTRY_BYTES = 16_000_000


class KnownBounds(NamedTuple):
    """Bounds on the mover's margin over the open boxes."""

    lower: int
    upper: int
    stick: int | None = None
    """A stick that achieves `lower`."""


class ProofState:
    def __init__(self, game: DotsAndBoxes) -> None:
        self.sticks, ends = strings_of(game)
        self.root = Root(tuple(ends), game.extra_turn)
        self.entries = bytearray()
        """The exported entries, end to end."""
        self.known: dict[int, KnownBounds] = {}
        """The results of finished null-window searches, by the mask of the open sticks."""
        self.seconds = 0.0
        """The time spent so far on the unfinished null-window search."""
        self.is_suspect = False
        """Whether some of its bounds come from a release that could prove a wrong one."""

    def answer_to(self, sticks: int, beta: int) -> tuple[int, int] | None:
        known = self.known.get(sticks)
        if known and known.lower >= beta and known.stick is not None:
            return known.lower, known.stick
        return (known.upper, 0) if known and known.upper < beta else None

    def add_answer(self, sticks: int, beta: int, answer: tuple[int, int]) -> None:
        (bound, stick), boxes = answer, self.root.boxes(sticks)
        old = self.known.get(sticks, KnownBounds(-boxes, boxes))
        if bound < beta:
            self.known[sticks] = old._replace(upper=min(bound, old.upper))
        elif bound >= old.lower:
            self.known[sticks] = KnownBounds(bound, old.upper, stick)

    def add_entries(self, entries: bytes) -> None:
        self.entries += entries
        if len(self.entries) > MOST_ENTRY_BYTES:
            self._thin()

    def _thin(self) -> None:
        self.entries = bytearray(self.root.thinned(bytes(self.entries), MOST_ENTRY_BYTES // 2))

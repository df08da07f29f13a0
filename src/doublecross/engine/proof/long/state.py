"""What a long proof has found so far."""

from typing import NamedTuple

from doublecross.engine.proof.long.entries import Whole

MOST_NOTE_BYTES = 16_000_000


class Known(NamedTuple):
    """Of the mover's margin over the open boxes."""

    lower: int
    upper: int
    stick: int | None = None
    """One that achieves `lower`."""


class Findings:
    def __init__(self, whole: Whole) -> None:
        self.whole = whole
        self.notes = bytearray()
        """The costliest of the bounds found on the way."""
        self.known: dict[int, Known] = {}
        """By their sticks, the positions that were asked about: the whole, and its best play."""
        self.seconds = 0.0
        """Spent on the question in hand."""
        self.is_suspect = False
        """Whether some of its bounds come from a release that could prove a wrong one."""

    def answer_to(self, sticks: int, beta: int) -> tuple[int, int] | None:
        known = self.known.get(sticks)
        if known and known.lower >= beta and known.stick is not None:
            return known.lower, known.stick
        return (known.upper, 0) if known and known.upper < beta else None

    def add_answer(self, sticks: int, beta: int, answer: tuple[int, int]) -> None:
        (bound, stick), boxes = answer, self.whole.boxes(sticks)
        old = self.known.get(sticks, Known(-boxes, boxes))
        if bound < beta:
            self.known[sticks] = old._replace(upper=min(bound, old.upper))
        elif bound >= old.lower:
            self.known[sticks] = Known(bound, old.upper, stick)

    def add_notes(self, notes: bytes) -> None:
        self.notes += notes
        if len(self.notes) > MOST_NOTE_BYTES:
            self._thin()

    def _thin(self) -> None:
        self.notes = bytearray(self.whole.thinned(bytes(self.notes), MOST_NOTE_BYTES // 2))

"""The top of a proof: a question, split into one for each move, and so on as far as is needed."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from doublecross.engine.proof.long.entries import Whole

_HARDLY_NEEDED = 0.02


@dataclass(eq=False)
class Piece:
    """Is the mover's margin over the open boxes at least `beta`?"""

    sticks: int
    beta: int
    parent: "Piece | None" = None
    stick: int = 0
    """The move from the parent, which is worth `gain + sign * margin`."""
    gain: int = 0
    sign: int = 1
    weight: float = 1
    """A guess at its share of the whole question's work."""
    doubt: float = 0.5
    """A guess at the chance that no move is enough, so that all must be searched."""
    worker: str | None = None
    """Whose tables know most about it."""
    spells: int = 0
    nodes: int = 0
    is_probed: bool = False
    answer: tuple[int, int] | None = None
    """As from `PlainSearcher.test`."""
    parts: "list[Piece]" = field(default_factory=list)
    """Once it is split, those that have no answer yet."""
    _ceiling: int = 0

    def split(self, whole: Whole, moves: list[int], ceiling: int) -> None:
        """No move that is left out is worth more than `ceiling` and all of these."""
        self._ceiling, boxes = ceiling, whole.boxes(self.sticks)
        # Later moves cost less, as they meet what the earlier ones have proven.
        costs = [place**-1.5 for place in range(1, len(moves) + 1)]
        for stick, cost in zip(moves, costs, strict=True):
            left = self.sticks ^ 1 << stick
            gain = boxes - whole.boxes(left)
            part = Piece(left, self.beta - gain, self, stick, gain, worker=self.worker)
            part.weight, part.doubt = self.weight * cost / sum(costs), self.doubt
            if not (gain and whole.extra_turn):
                part.beta, part.sign, part.doubt = 1 - part.beta, -1, 1 - self.doubt
            self.parts.append(part)

    def settle(self, answer: tuple[int, int]) -> "Iterator[Piece]":
        """Gives it its answer. Yields the pieces above it that thereby get theirs."""
        piece, self.answer, self.parts = self, answer, []
        while (above := piece.parent) and above.answer is None:
            above.nodes += piece.nodes
            above.parts = [part for part in above.parts if part is not piece]
            worth = piece.gain + piece.sign * answer[0]
            if worth < above.beta:
                above._ceiling = worth = max(above._ceiling, worth)
                above.doubt = 2 * above.doubt / (1 + above.doubt)
                if above.parts:
                    return
            above.answer = answer = (worth, piece.stick)
            above.parts = []
            yield (piece := above)

    @property
    def is_needed(self) -> bool:
        return self.answer is None and (self.parent is None or self.parent.is_needed)

    def leaves(self, chance: float = 1) -> "Iterator[tuple[float, Piece]]":
        """The unsplit pieces in the order of a lone search, each with a guess at the chance that it
        would come to them: it does only if the moves before them all fall short."""
        if not self.parts:
            yield chance, self
        doubt = self.doubt
        for part in self.parts:
            if chance < _HARDLY_NEEDED:
                return
            yield from part.leaves(chance)
            chance, doubt = chance * (1 + doubt) / 2, 2 * doubt / (1 + doubt)

    def weight_left(self) -> float:
        if self.answer is not None:
            return 0
        parts = self.parts  # Another thread may be settling them.
        return sum(part.weight_left() for part in parts) if parts else self.weight

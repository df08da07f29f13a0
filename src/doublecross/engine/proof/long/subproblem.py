"""The top of a long proof's tree: a null-window search, split move by move into subproblems.

As in Young Brothers Wait, a first move is searched before its siblings, since it often makes them
needless. Here that is a priority and not a rule: an idle worker may start on a sibling at once.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from doublecross.engine.proof.long.entries import Root

_HARDLY_NEEDED = 0.02


@dataclass(eq=False)
class Subproblem:
    """A null-window search: is the mover's margin over the open boxes at least `beta`?"""

    sticks: int
    beta: int
    parent: "Subproblem | None" = None
    stick: int = 0
    """The move that leads here. To the parent it is worth `gain + sign *` the margin here."""
    gain: int = 0
    sign: int = 1
    weight: float = 1
    """A guess at its share of the whole search's work."""
    fail_low_chance: float = 0.5
    """A guess at the chance that no move reaches `beta`, so that all must be searched."""
    worker: str | None = None
    """The worker that searched it last, whose transposition table will help most."""
    slices: int = 0
    nodes: int = 0
    is_tried: bool = False
    answer: tuple[int, int] | None = None
    """The bound and the stick, as `PlainSearcher.test` returns them."""
    children: "list[Subproblem]" = field(default_factory=list)
    """Once it is split, the children that have no answer yet."""
    ceiling: int = 0

    def split(self, root: Root, moves: list[int], ceiling: int) -> None:
        """Make a child for each move. `moves` and `ceiling` come from `SliceSearcher.moves`."""
        self.ceiling, boxes = ceiling, root.boxes(self.sticks)
        # Later moves cost less, as they find the earlier ones' results in the table.
        costs = [place**-1.5 for place in range(1, len(moves) + 1)]
        for stick, cost in zip(moves, costs, strict=True):
            left = self.sticks ^ 1 << stick
            gain = boxes - root.boxes(left)
            child = Subproblem(left, self.beta - gain, self, stick, gain, worker=self.worker)
            child.weight = self.weight * cost / sum(costs)
            child.fail_low_chance = self.fail_low_chance
            if not (gain and root.extra_turn):  # The other player moves next.
                child.beta, child.sign = 1 - child.beta, -1
                child.fail_low_chance = 1 - self.fail_low_chance
            self.children.append(child)

    def settle(self, answer: tuple[int, int]) -> "Iterator[Subproblem]":
        """Record its answer, back it up, and yield each ancestor that this answers too."""
        subproblem, self.answer, self.children = self, answer, []
        while (parent := subproblem.parent) and parent.answer is None:
            parent.nodes += subproblem.nodes
            parent.children = [child for child in parent.children if child is not subproblem]
            worth = subproblem.gain + subproblem.sign * answer[0]
            if worth < parent.beta:
                parent.ceiling = worth = max(parent.ceiling, worth)
                parent.fail_low_chance = 2 * parent.fail_low_chance / (1 + parent.fail_low_chance)
                if parent.children:
                    return
            parent.answer = answer = (worth, subproblem.stick)
            parent.children = []
            yield (subproblem := parent)

    @property
    def is_needed(self) -> bool:
        return self.answer is None and (self.parent is None or self.parent.is_needed)

    def leaves(self, chance: float = 1) -> "Iterator[tuple[float, Subproblem]]":
        """Yield the unsplit subproblems in depth-first order, each with a guess at the chance that
        it is needed. A move is needed only if all the moves before it fail low."""
        if not self.children:
            yield chance, self
        fail_low_chance = self.fail_low_chance
        for child in self.children:
            if chance < _HARDLY_NEEDED:
                return
            yield from child.leaves(chance)
            chance = chance * (1 + fail_low_chance) / 2
            fail_low_chance = 2 * fail_low_chance / (1 + fail_low_chance)

    def weight_left(self) -> float:
        if self.answer is not None:
            return 0
        children = self.children  # Another thread may be settling them.
        return sum(child.weight_left() for child in children) if children else self.weight

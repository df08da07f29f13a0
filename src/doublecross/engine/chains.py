"""The chains and loops of a Dots and Boxes position, as players speak of them."""

from typing import NamedTuple

from doublecross.games import DotsAndBoxes
from doublecross.games.lattice import boxes_beside
from doublecross.games.moves import Cell, Stick

LONG_CHAIN = 3


class Chain(NamedTuple):
    """A run of boxes with two open sides each. Drawing any of its sticks offers them all."""

    boxes: list[Cell]
    sticks: list[Stick]
    is_loop: bool

    @property
    def is_long(self) -> bool:
        return len(self.boxes) >= LONG_CHAIN


class Shape:
    """Sorts the open sticks: a capture closes a box, and a safe stick gives none a third side."""

    def __init__(self, game: DotsAndBoxes) -> None:
        self._beside = {s: boxes_beside(s, game.rows, game.cols) for s in game.legal_moves()}
        self._open_sides: dict[Cell, list[Stick]] = {}
        for stick, boxes in self._beside.items():
            for box in boxes:
                self._open_sides.setdefault(box, []).append(stick)

    def sides_left(self, stick: Stick) -> list[int]:
        return [len(self._open_sides[box]) for box in self._beside[stick]]

    def captures(self) -> list[Stick]:
        return [stick for stick in self._beside if 1 in self.sides_left(stick)]

    def safe_sticks(self) -> list[Stick]:
        return [stick for stick in self._beside if min(self.sides_left(stick)) > 2]

    def link_count(self) -> int:
        """Count the open sticks, but each chain's as one. This measures how hard a proof is."""
        return len(self._beside) - sum(len(sides) == 2 for sides in self._open_sides.values())

    def chains(self) -> list[Chain]:
        found: list[Chain] = []
        seen: set[Stick] = set()
        for stick in self._beside:
            if stick not in seen and (chain := self.chain_at(stick)):
                found.append(chain)
                seen.update(chain.sticks)
        return found

    def long_chains(self) -> list[Chain]:
        """The long chains and the loops that nobody has opened, the shortest chain first."""
        captures = set(self.captures())
        closed = [c for c in self.chains() if c.is_long and captures.isdisjoint(c.sticks)]
        return sorted(closed, key=lambda chain: (chain.is_loop, len(chain.boxes)))

    def unopened_chain_at(self, stick: Stick) -> Chain | None:
        """The chain that this stick would open. None if its boxes are on offer already."""
        chain = self.chain_at(stick)
        return None if not chain or any(1 in self.sides_left(s) for s in chain.sticks) else chain

    def chain_at(self, stick: Stick) -> Chain | None:
        """The chain that this open stick lies on, with its boxes and sticks in order."""
        boxes: list[Cell] = []
        sticks = [stick]
        for start in self._beside[stick]:
            boxes.reverse()
            sticks.reverse()
            box: Cell | None = start
            while box is not None and len(self._open_sides[box]) == 2:
                boxes.append(box)
                (onward,) = (side for side in self._open_sides[box] if side != sticks[-1])
                if onward == stick:
                    return Chain(boxes, sticks, is_loop=True)
                sticks.append(onward)
                box = next((other for other in self._beside[onward] if other != box), None)
        return Chain(boxes, sticks, is_loop=False) if boxes else None


def handed_over(position: DotsAndBoxes, stick: Stick) -> int:
    """Count the boxes that a stick newly leaves in pairs, for the opponent to double-cross."""

    def double_crosses(game: DotsAndBoxes) -> int:
        shape = Shape(game)
        return sum(shape.sides_left(capture) == [1, 1] for capture in shape.captures())

    return 2 * (double_crosses(position.after(stick)) - double_crosses(position))

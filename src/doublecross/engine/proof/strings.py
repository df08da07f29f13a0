"""A position as the searches see it: Berlekamp's strings (open sticks) and coins (boxes)."""

from typing import NamedTuple, TypeAlias

from doublecross.games import DotsAndBoxes
from doublecross.games.lattice import boxes_beside
from doublecross.games.moves import Cell, Stick

OUTSIDE = 0
Ends: TypeAlias = tuple[int, int]


class Strings(NamedTuple):
    sticks: list[Stick]
    ends: list[Ends]
    """The two boxes beside each stick. Boxes are numbered from 1."""


def strings_of(game: DotsAndBoxes) -> Strings:
    """Boxes are numbered from the centre outwards, and sticks start with those that cut the board
    in half. The kernel searches in these orders, which make the smallest proofs."""
    rows, cols = game.rows, game.cols

    def priority(stick: Stick) -> tuple[bool, int, int]:
        r1, c1, r2, c2 = stick
        on_rim = (r1 == r2 and r1 in (0, rows - 1)) or (c1 == c2 and c1 in (0, cols - 1))
        down, across = r1 + r2 + 1 - rows, c1 + c2 + 1 - cols
        # Where the longer side has an odd number of boxes, two lines are as near its middle.
        is_cross, offset = (c1 == c2, across) if cols >= rows else (r1 == r2, down)
        halving = (1, 0, 0)[offset + 1] if is_cross and abs(offset) <= 1 else 2
        return (on_rim, halving, down**2 + across**2)

    sticks = sorted(game.legal_moves(), key=priority)
    beside = [boxes_beside(stick, rows, cols) for stick in sticks]

    def distance(box: Cell) -> tuple[int, Cell]:
        return ((2 * box[0] + 2 - rows) ** 2 + (2 * box[1] + 2 - cols) ** 2, box)

    boxes = sorted({box for pair in beside for box in pair}, key=distance)
    numbers = {box: number for number, box in enumerate(boxes, 1)}
    return Strings(
        sticks,
        [(numbers[pair[0]], numbers[pair[1]] if len(pair) == 2 else OUTSIDE) for pair in beside],
    )

"""A pairing strategy for the player with the last stick, who claims boxes that share no open side.

Those boxes are called *dark*. Each one's open sides form a *group*, and so do all the other open
sticks. A stick is *lit* if it borders a box that is not dark. docs/method/alternate.md proves it.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple, Self

from doublecross.engine.proof.strategies.board import Board
from doublecross.games.moves import Cell, Stick


class _Group(NamedTuple):
    lit: int
    unlit: int


class DarkBoxes:
    def __init__(
        self,
        board: Board,
        is_dark: Callable[[Cell], bool],
        groups: Counter[_Group],
        takes_light: bool,
    ) -> None:
        del groups[_Group(0, 0)]
        self._board, self._is_dark, self._groups = board, is_dark, +groups
        self._rest = board.open_sticks - sum(sum(group) * count for group, count in groups.items())
        self._light, self._takes_light = board.open_boxes - groups.total(), takes_light

    @classmethod
    def of_set(cls, board: Board, dark: set[Cell], takes_light: bool = False) -> Self:
        """Make this set dark. One chosen anew at each move must not claim a light box as well."""
        groups = Counter(_Group(*board.sides[box]) for box in dark)
        return cls(board, dark.__contains__, groups, takes_light)

    @classmethod
    def of_colour(cls, board: Board, colour: int) -> Self:
        """Colour the boxes like a chessboard, and make one colour dark."""
        touched = [box for box in board.paced(board.sides) if (box[0] + box[1]) % 2 == colour]
        if board.is_listed:
            return cls.of_set(board, set(touched), takes_light=True)
        groups: Counter[_Group] = Counter()
        for rows, cols in product(_alike(board.down), _alike(board.across)):
            if (rows.start + cols.start) % 2 == colour:
                sides = board.untouched_sides((rows.start, cols.start))
                groups[_Group(*sides)] += len(rows) * len(cols)
        for box in board.paced(touched):
            groups[_Group(*board.untouched_sides(box))] -= 1
            groups[_Group(*board.sides[box])] += 1
        return cls(board, lambda box: (box[0] + box[1]) % 2 == colour, groups, True)

    def sure(self) -> int:
        """The boxes that the strategy gets if the other player is to move."""
        return _sure(self._groups, self._rest, self._takes_light and self._light > 0)

    def sure_after_each(self) -> Iterator[tuple[Stick, int]]:
        """Yield each stick that the strategy's player could draw, with the boxes then sure."""
        board, known = self._board, {}
        for stick, boxes in board.paced(board.beside.items()):
            group, lit, closed_light = None, False, 0
            for box in boxes:
                inner, on_rim = board.sides.get(box) or board.untouched_sides(box)
                if self._is_dark(box):
                    group = (inner, on_rim)
                else:
                    lit, closed_light = True, closed_light + (inner + on_rim == 1)
            if (kind := (group, lit, closed_light)) not in known:
                known[kind] = self._sure_after(*kind)
            yield stick, known[kind]

    def _sure_after(self, sides: tuple[int, int] | None, lit: bool, closed_light: int) -> int:
        groups, taken = self._groups.copy(), closed_light
        if sides is not None:
            groups[_Group(*sides)] -= 1
            left = _Group(sides[0] - lit, sides[1] - (not lit))
            taken += not any(left)
            groups[left] += any(left)
        seeks_light = self._takes_light and self._light > closed_light
        return taken + _sure(+groups, self._rest - (sides is None), seeks_light)


def _alike(count: int) -> list[range]:
    """Rows or columns, in runs whose boxes have one colour and lie alike to the rim."""
    inner = [range(1, count - 1, 2), range(2, count - 1, 2)]
    return [run for run in (range(1), *inner, range(max(count - 1, 1), count)) if run]


def _sure(groups: Counter[_Group], rest: int, seeks_light: bool) -> int:
    dark = groups.total()
    tips = sum(count for group, count in groups.items() if sum(group) == 1)
    every_dark_box = dark - tips + tips // 2

    # To take a light box too, the odd groups are merged two by two, which may cost dark boxes. No
    # group may then have exactly one lit stick.
    odd = [(group.lit, count) for group, count in groups.items() if sum(group) % 2]
    odd_boxes = sum(count for _, count in odd)
    odd += [(rest, 1)] * (rest % 2)
    has_one_unpaired = sum(count for lit, count in odd if lit == 1) % 2
    if (
        not seeks_light
        or any(group.lit == 1 and sum(group) % 2 == 0 for group in groups)
        or (has_one_unpaired and all(lit < 2 for lit, _ in odd))
    ):
        return every_dark_box
    return max(every_dark_box, dark - odd_boxes + odd_boxes // 2 + 1)

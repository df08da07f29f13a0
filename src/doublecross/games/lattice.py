"""The sticks on a Dots and Boxes board, in memory proportional to how many are drawn.

Dots, sticks and boxes all lie on one lattice of twice the board's resolution:

        x 0 1 2
    y 0   + - +     a dot (r, c) is at (2r, 2c)
      1   | # |     a stick is at the sum of its two dots
      2   + - +     a box (r, c) is at (2r + 1, 2c + 1)

A *place* is a lattice point as one integer, `y * width + x`. A box's sides are then its
place plus or minus 1 and plus or minus `width`.
"""

from collections.abc import Iterable, Iterator
from itertools import filterfalse

from doublecross.games.errors import IllegalMoveError, MalformedMoveError, brief
from doublecross.games.moves import Cell, Stick, as_integer, coordinates

DEFAULT_DOTS = 9
MAX_DOTS = 10**18
# On a large board that is nearly full, the open sticks are cached, to save scanning the board.
_FEW_STICKS, _MANY_STICKS = 256, 2048


def check_dots(value: object, name: str) -> int:
    """Return a caller's number of dots as an `int`, or raise a `ValueError` that names it."""
    dots = as_integer(value)
    if dots is None or not 2 <= dots <= MAX_DOTS:
        raise ValueError(
            f"{name} counts dots and must be an integer from 2 to 10**18, not {brief(value)}"
        )
    return dots


def stick_at(y: int, x: int) -> Stick:
    """The stick whose middle is at this lattice point."""
    return (y // 2, x // 2, (y + 1) // 2, (x + 1) // 2)


def all_sticks(rows: int, cols: int) -> Iterator[Stick]:
    """Every stick of a board, in sorted order."""
    for r in range(rows):
        for c in range(cols):
            if c + 1 < cols:
                yield (r, c, r, c + 1)
            if r + 1 < rows:
                yield (r, c, r + 1, c)


def boxes_beside(stick: Stick, rows: int, cols: int) -> list[Cell]:
    """The one or two boxes that have this stick as a side."""
    r, c, r2, _ = stick
    before = (r - 1, c) if r == r2 else (r, c - 1)
    return [(y, x) for y, x in (before, (r, c)) if 0 <= y < rows - 1 and 0 <= x < cols - 1]


def sides_of(box: Cell) -> tuple[Stick, Stick, Stick, Stick]:
    """The four sticks around a box: top, left, right and bottom."""
    r, c = box
    return ((r, c, r, c + 1), (r, c, r + 1, c), (r, c + 1, r + 1, c + 1), (r + 1, c, r + 1, c + 1))


def mirrored(
    stick: Stick, rows: int, cols: int, flips_rows: bool, flips_cols: bool, transposes: bool
) -> Stick:
    """The stick's image when its board is flipped, and then has rows and columns swapped."""
    dots = [
        (rows - 1 - r if flips_rows else r, cols - 1 - c if flips_cols else c)
        for r, c in (stick[:2], stick[2:])
    ]
    (r1, c1), (r2, c2) = sorted((c, r) if transposes else (r, c) for r, c in dots)
    return (r1, c1, r2, c2)


class Lattice:
    """Checks sticks, draws them, and finds the boxes that they close."""

    __slots__ = ("_shortlist", "cols", "drawn", "rows", "stick_count", "width")

    def __init__(self, rows: int, cols: int) -> None:
        self.rows = rows
        self.cols = cols
        self.stick_count = rows * (cols - 1) + cols * (rows - 1)
        # Without two spare columns, a place just off one edge would be a stick at the other edge.
        self.width = 2 * cols + 1
        self.drawn: set[int] = set()
        self._shortlist: frozenset[int] | None = None
        """A cache of every open place, which may also hold some that have been drawn since."""

    def copy(self) -> "Lattice":
        twin = Lattice(self.rows, self.cols)
        twin.drawn, twin._shortlist = self.drawn.copy(), self._shortlist
        return twin

    def check(self, r1: int, c1: int, r2: int, c2: int, *, may_be_drawn: bool = False) -> int:
        """Return the place of an open stick of the board, or raise. Changes nothing."""
        if not type(r1) is type(c1) is type(r2) is type(c2) is int:
            r1, c1, r2, c2 = coordinates((r1, c1, r2, c2), 4)
        if abs(r1 - r2) + abs(c1 - c2) != 1:
            raise MalformedMoveError(_why_not_a_stick((r1, c1), (r2, c2)))
        rows, cols = self.rows, self.cols
        is_first_on = 0 <= r1 < rows and 0 <= c1 < cols
        if not (is_first_on and 0 <= r2 < rows and 0 <= c2 < cols):
            raise IllegalMoveError(
                f"dot {brief((r2, c2) if is_first_on else (r1, c1))} is off the board of "
                f"{rows}x{cols} dots (rows 0 to {rows - 1}, columns 0 to {cols - 1})"
            )
        place = (r1 + r2) * self.width + c1 + c2
        if place in self.drawn and not may_be_drawn:
            raise IllegalMoveError(f"the stick from {(r1, c1)} to {(r2, c2)} is already drawn")
        return place

    def draw(self, place: int) -> list[int]:
        """Draw a checked stick, and return the places of the boxes that it closes."""
        self.drawn.add(place)
        return self.closed_beside(place)

    def erase(self, place: int) -> None:
        """Take a drawn stick off the board."""
        self.drawn.remove(place)
        if (listed := self._shortlist) is not None and place not in listed:
            self._shortlist = listed | {place} if len(listed) < _FEW_STICKS else None

    def maybe_open(self) -> Iterable[Stick]:
        """Return sticks in sorted order, which include all open ones and may include others."""
        if self.stick_count < _MANY_STICKS or self.stick_count - len(self.drawn) > _FEW_STICKS:
            return all_sticks(self.rows, self.cols)
        if self._shortlist is None:
            # Every odd place is a stick, except in the two spare columns.
            odd = range(1, (2 * self.rows - 1) * self.width, 2)
            undrawn = filterfalse(self.drawn.__contains__, odd)
            self._shortlist = frozenset(p for p in undrawn if p % self.width < self.width - 2)
        return sorted(map(self.stick, self._shortlist))

    def closed_beside(self, place: int) -> list[int]:
        """Return the places of the closed boxes on either side of a drawn stick."""
        drawn = self.drawn
        vertical = place // self.width % 2
        across, along = (1, self.width) if vertical else (self.width, 1)
        closed = []
        for step in (-across, across):
            box = place + step
            if box + step in drawn and box - along in drawn and box + along in drawn:
                closed.append(box)
        return closed

    def is_open(self, stick: Stick) -> bool:
        r1, c1, r2, c2 = stick
        return (r1 + r2) * self.width + c1 + c2 not in self.drawn

    def stick(self, place: int) -> Stick:
        """Return the stick that is at a place."""
        return stick_at(*divmod(place, self.width))

    def box(self, place: int) -> Cell:
        """Return the box that is at a place."""
        y, x = divmod(place, self.width)
        return (y // 2, x // 2)

    def place_of_box(self, box: object) -> int:
        """Return the place of a box, or raise if it is not on the board."""
        r, c = coordinates(box, 2)
        if not (0 <= r < self.rows - 1 and 0 <= c < self.cols - 1):
            raise IllegalMoveError(
                f"box {brief((r, c))} is off the board of {self.rows - 1}x{self.cols - 1} boxes"
            )
        return (2 * r + 1) * self.width + 2 * c + 1


def _why_not_a_stick(first: Cell, second: Cell) -> str:
    if first == second:
        return f"both ends are the same dot, {brief(first)}"
    dots = f"dots {brief(first)} and {brief(second)}"
    if abs(first[0] - second[0]) == abs(first[1] - second[1]):
        return f"{dots} are diagonal; a stick is horizontal or vertical"
    return f"{dots} are not adjacent"

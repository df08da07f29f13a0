"""The two smallest ways to referee Dots and Boxes: `DotGrid` and `find_winner`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from doublecross.games.boxes import DotsAndBoxes, check_extra_turn
from doublecross.games.errors import MalformedMoveError, brief
from doublecross.games.lattice import DEFAULT_DOTS, all_sticks, boxes_beside, check_dots
from doublecross.games.moves import MoveLike

# Up to this size find_winner looks moves up in a table of all the board's sticks.
MAX_TABULATED_DOTS = 32


class _Table(NamedTuple):
    numbers: list[Any]
    """numbers[r1][c1][r2][c2] is (r1, c1, r2, c2, the stick's number), or missing."""
    boxes: list[tuple[int, int]]
    """The two boxes beside each stick; n * n stands for the outside."""


class DotGrid:
    """A board of n x n dots that knows nothing of players."""

    def __init__(self, n: int = DEFAULT_DOTS) -> None:
        dots = check_dots(n, "n")
        self._game = DotsAndBoxes(dots, dots)

    def place(self, r1: int, c1: int, r2: int, c2: int) -> int:
        """Draw the stick between two dots, and return how many boxes it closes."""
        return self._game.move(r1, c1, r2, c2)

    def __repr__(self) -> str:
        return f"<DotGrid {self._game.rows}x{self._game.cols} dots>"


def find_winner(moves: Iterable[MoveLike], n: int = DEFAULT_DOTS, extra_turn: bool = False) -> int:
    """Return who owns more boxes after `moves` on n x n dots: 1, 2, or 0 for neither.

    Every move is checked, also once the winner is certain. The game need not be finished.
    """
    n, extra_turn = check_dots(n, "n"), check_extra_turn(extra_turn)
    if n <= MAX_TABULATED_DOTS and type(moves) in (list, tuple):
        sticks = _check_by_table(moves, n)
        if sticks is not None:
            return _score(sticks, n, extra_turn)
    # The live game takes any board and any kind of sequence, and words the refusals.
    if not isinstance(moves, Iterable) or isinstance(moves, str | bytes):
        raise MalformedMoveError(f"expected a list of moves, not {brief(moves)}")
    game = DotsAndBoxes(n, n, extra_turn)
    for move in moves:
        game.play(move)
    return game.winner()


@lru_cache(maxsize=8)
def _stick_table(n: int) -> _Table:
    numbers: list[Any] = [[[[] for _ in range(n)] for _ in range(n)] for _ in range(n)]
    boxes = []
    for number, stick in enumerate(all_sticks(n, n)):
        first, second, *_ = [r * n + c for r, c in boxes_beside(stick, n, n)] + [n * n]
        boxes.append((first, second))
        for r1, c1, r2, c2 in (stick, stick[2:] + stick[:2]):
            ends = numbers[r1][c1][r2] = numbers[r1][c1][r2] or [None] * n
            ends[c2] = (r1, c1, r2, c2, number)
    return _Table(numbers, boxes)


def _check_by_table(moves: Iterable[Any], n: int) -> list[int] | None:
    """Return the sticks' numbers, or None unless all are legal and lists or tuples of `int`."""
    if not set(map(type, moves)) <= {list, tuple}:
        return None
    numbers = _stick_table(n).numbers
    sticks = []
    try:
        for r1, c1, r2, c2 in moves:
            y1, x1, y2, x2, number = numbers[r1][c1][r2][c2]
            # True and negative numbers also index a list. Small ints are shared objects, so
            # `is` is the quickest way to send those to the live game instead.
            if not (r1 is y1 and c1 is x1 and r2 is y2 and c2 is x2):
                return None
            sticks.append(number)
    except (IndexError, TypeError, ValueError):
        return None
    return sticks if len(set(sticks)) == len(sticks) else None


def _score(sticks: list[int], n: int, extra_turn: bool) -> int:
    boxes = _stick_table(n).boxes
    open_sides = [4] * (n * n) + [len(sticks) + 1]  # The outside never closes.
    lead = 0  # Of the player to move.
    first_to_move = True
    for stick in sticks:
        first, second = boxes[stick]
        open_sides[first] = left_in_first = open_sides[first] - 1
        open_sides[second] = left_in_second = open_sides[second] - 1
        if not (left_in_first and left_in_second):
            lead += 1 if left_in_first or left_in_second else 2
            if extra_turn:
                continue
        lead = -lead
        first_to_move = not first_to_move
    return 0 if lead == 0 else 1 if (lead > 0) == first_to_move else 2

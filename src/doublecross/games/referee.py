"""The two smallest ways to referee Dots and Boxes: `DotGrid` and `find_winner`."""

from collections.abc import Iterable

from doublecross.games.boxes import DotsAndBoxes, check_extra_turn
from doublecross.games.errors import MalformedMoveError, brief
from doublecross.games.lattice import DEFAULT_DOTS, check_dots
from doublecross.games.moves import MoveLike
from doublecross.games.stick_table import StickTable, stick_table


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
    if type(moves) in (list, tuple) and (table := stick_table(n, n)):
        places = table.places_of(moves)
        if places is not None:
            return _score(places, table, extra_turn)
    # The live game takes any board and any kind of sequence, and words the refusals.
    if not isinstance(moves, Iterable) or isinstance(moves, str | bytes):
        raise MalformedMoveError(f"expected a list of moves, not {brief(moves)}")
    game = DotsAndBoxes(n, n, extra_turn)
    for move in moves:
        game.play(move)
    return game.winner()


def _score(places: list[int], table: StickTable, extra_turn: bool) -> int:
    boxes, open_sides = table.boxes, table.open_sides.copy()
    lead = 0  # Of the player to move.
    first_to_move = True
    for place in places:
        first, second = boxes[place]
        open_sides[first] = left_in_first = open_sides[first] - 1
        open_sides[second] = left_in_second = open_sides[second] - 1
        if not (left_in_first and left_in_second):
            lead += 1 if left_in_first or left_in_second else 2
            if extra_turn:
                continue
        lead = -lead
        first_to_move = not first_to_move
    return 0 if lead == 0 else 1 if (lead > 0) == first_to_move else 2

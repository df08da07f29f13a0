"""The two smallest ways to referee Dots and Boxes: `DotGrid` and `find_winner`."""

from collections.abc import Iterable

from doublecross.games.boxes import DotsAndBoxes, check_extra_turn
from doublecross.games.errors import MalformedMoveError, brief
from doublecross.games.lattice import DEFAULT_DOTS, check_dots
from doublecross.games.moves import MoveLike
from doublecross.games.stick_table import StickTable, stick_table


class DotGrid:
    """A Dots and Boxes board of `n` x `n` dots that has no players, turns or scores.

    It only says how many boxes each stick closes. Use `DotsAndBoxes` for a whole game.

    >>> grid = DotGrid(2)
    >>> grid.place(0, 0, 0, 1), grid.place(0, 0, 1, 0), grid.place(1, 0, 1, 1)
    (0, 0, 0)
    >>> grid.place(0, 1, 1, 1)
    1
    """

    def __init__(self, n: int = DEFAULT_DOTS) -> None:
        dots = check_dots(n, "n")
        self._game = DotsAndBoxes(dots, dots)

    def place(self, r1: int, c1: int, r2: int, c2: int) -> int:
        """Draw the stick between the dots `(r1, c1)` and `(r2, c2)`, in either order.

        Return how many boxes it closes: 0, 1 or 2. A dot is `(row, column)`, counted from `(0, 0)`
        at the top left.

        :raises MalformedMoveError: if the two dots are not neighbours.
        :raises IllegalMoveError: if the stick is off the board or already drawn.
        """
        return self._game.move(r1, c1, r2, c2)

    def __repr__(self) -> str:
        return f"<DotGrid {self._game.rows}x{self._game.cols} dots>"


def find_winner(moves: Iterable[MoveLike], n: int = DEFAULT_DOTS, extra_turn: bool = False) -> int:
    """Play a game of Dots and Boxes, and return who owns more boxes: 1, 2, or 0 for neither.

    Player 1 moves first. The game need not be finished. Every move is checked, even after the
    winner is certain.

    :param moves: The sticks in the order played. Each is `(r1, c1, r2, c2)`, the row and column of
        two neighbouring dots counted from 0, or notation such as "b1".
    :param n: The number of dots along each side of the board.
    :param extra_turn: If true, a player who closes a box moves again. By default the turn passes
        after every move.
    :raises MalformedMoveError: if a move is not a stick at all.
    :raises IllegalMoveError: if a stick is off the board or already drawn.

    >>> find_winner([(0, 0, 0, 1), (0, 0, 1, 0), (1, 0, 1, 1), (0, 1, 1, 1)], n=2)
    2
    """
    n, extra_turn = check_dots(n, "n"), check_extra_turn(extra_turn)
    if type(moves) in (list, tuple) and (table := stick_table(n, n)):
        places = table.places_of(moves)
        if places is not None:
            return _score(places, table, extra_turn)
    # The slow path takes any board and any kind of sequence, and says why a move is refused.
    if not isinstance(moves, Iterable) or isinstance(moves, str | bytes):
        raise MalformedMoveError(f"expected a list of moves, not {brief(moves)}")
    game = DotsAndBoxes(n, n, extra_turn)
    for move in moves:
        game.play(move)
    return game.winner()


def _score(places: list[int], table: StickTable, extra_turn: bool) -> int:
    boxes, open_sides = table.boxes, table.open_sides.copy()
    lead = 0  # This is the lead of the player to move, as in negamax.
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

"""A move that costs next to nothing, for a player whose clock leaves no time to search.

Even `casual` takes milliseconds on a large board, since it visits every stick. Here the board is
one integer, with a byte for each place of the lattice, so that one addition counts the sides of
all boxes.
"""

import random
from functools import lru_cache

from doublecross.engine.play.casual import casual_moves
from doublecross.games import DotsAndBoxes, Game
from doublecross.games.boxes import lattice_of
from doublecross.games.moves import Move, Stick

# An open stick is rated 1, and 2 more for each box to which it would give a third side.
_RATINGS = (1, 3, 5)


def instant_move(game: Game, rng: random.Random) -> Move:
    if isinstance(game, DotsAndBoxes):
        return _instant_stick(game, rng)
    return rng.choice(casual_moves(game))


def _instant_stick(game: DotsAndBoxes, rng: random.Random) -> Stick:
    """Take a box if possible. Otherwise draw a safe stick, or else open a chain at its end."""
    lattice = lattice_of(game)
    width, size = lattice.width, (2 * game.rows - 1) * lattice.width
    marks = bytearray(size)
    for place in lattice.drawn:
        marks[place] = 1

    def sum_of_neighbours(board: int) -> int:
        return (board << 8) + (board >> 8) + (board << 8 * width) + (board >> 8 * width)

    drawn, (sticks, boxes) = int.from_bytes(marks, "little"), _masks(game.rows, game.cols, width)
    sides = sum_of_neighbours(drawn) & (0xFF * boxes)
    if (box := sides.to_bytes(size, "little").find(3)) >= 0:
        around = (box - width, box - 1, box + 1, box + width)
        return lattice.stick(next(place for place in around if not marks[place]))
    rated = sticks - drawn + sum_of_neighbours(sides & (2 * boxes))
    # The board is doubled, so that a search from a random place wraps round.
    ratings, start = 2 * rated.to_bytes(size, "little"), rng.randrange(size)
    found = (ratings.find(rating, start) for rating in _RATINGS)
    return lattice.stick(next(place for place in found if place >= 0) % size)


@lru_cache(maxsize=16)
def _masks(rows: int, cols: int, width: int) -> tuple[int, int]:
    """Return a board with a 1 at each stick, and one with a 1 at each box."""

    def board(row_of_dots: bytes, row_of_boxes: bytes) -> int:
        dots, boxes = row_of_dots.ljust(width, b"\0"), row_of_boxes.ljust(width, b"\0")
        return int.from_bytes((dots + boxes) * (rows - 1) + dots, "little")

    between_dots = b"\0\1" * (cols - 1)
    return board(between_dots, b"\1\0" * cols), board(b"", between_dots)

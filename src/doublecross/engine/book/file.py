"""A book file: one board's entries, sorted so that a binary search needs no unpacking.

An entry is seven bytes: the canonical key, big-endian; the mover's margin over the open boxes,
signed; and the number of a best stick, as the key numbers them.
"""

from bisect import bisect_left
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from doublecross.engine.book.keys import keys_for
from doublecross.engine.proof.prover import Bounds
from doublecross.games import DotsAndBoxes, Game

BOOK_FOLDER = Path(__file__).parent
# Dots, and the same size in boxes. A smaller board is solved within the time for one move.
BOOK_BOARDS = {(4, 5): "3x4", (4, 6): "3x5", (5, 5): "4x4"}
_KEY_BYTES, ENTRY_BYTES = 5, 7


class BookEntry(NamedTuple):
    key: int
    margin: int
    stick: int

    @classmethod
    def at(cls, data: bytes, number: int) -> Self:
        own = data[number * ENTRY_BYTES : (number + 1) * ENTRY_BYTES]
        key, margin = own[:_KEY_BYTES], own[_KEY_BYTES:-1]
        return cls(int.from_bytes(key), int.from_bytes(margin, signed=True), own[-1])

    def __bytes__(self) -> bytes:
        margin = self.margin.to_bytes(signed=True)
        return self.key.to_bytes(_KEY_BYTES) + margin + self.stick.to_bytes()


def entries_in(data: bytes) -> list[BookEntry]:
    return [BookEntry.at(data, number) for number in range(len(data) // ENTRY_BYTES)]


@cache
def shipped(board: str) -> bytes:
    return (BOOK_FOLDER / f"{board}.book").read_bytes()


def _board_of(game: Game) -> str | None:
    if isinstance(game, DotsAndBoxes) and game.extra_turn:
        return BOOK_BOARDS.get((min(game.rows, game.cols), max(game.rows, game.cols)))
    return None


def has_book(game: Game) -> bool:
    return _board_of(game) is not None


def look_up_each(game: Game) -> dict[int, Bounds]:
    """Look up every position that the game went through, keyed by the number of moves played."""
    plies = range(game.ply + 1) if _board_of(game) else ()
    return {ply: bounds for ply in plies if (bounds := look_up(game.at(ply)))}


def look_up(game: Game) -> Bounds | None:
    """The exact value and a best move, if the book has them."""
    if not (isinstance(game, DotsAndBoxes) and (board := _board_of(game))):
        return None
    data, keys, drawn = shipped(board), keys_for(game.rows, game.cols), set(game.sticks())
    key, before_last = keys.key_of(drawn), range(len(data) // ENTRY_BYTES - 1)
    number = bisect_left(before_last, key, key=lambda n: BookEntry.at(data, n).key)
    entry = BookEntry.at(data, number)
    if entry.key != key:
        return None
    value = game.lead + entry.margin
    return Bounds(value, value, keys.stick_for(entry.stick, drawn))

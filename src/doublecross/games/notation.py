"""The notation of moves, the players' letters, and how numbers are worded.

A stick's notation is the lattice point of its middle, with letters across and numbers down from the
top left: `b1` is the first horizontal stick and `a2` the first vertical one. Tomek's cells run from
`a1` to `d4`.
"""

import re

from doublecross.games.base import Game, Kind
from doublecross.games.errors import MalformedMoveError, brief
from doublecross.games.lattice import stick_at
from doublecross.games.moves import Move, MoveLike, coordinates

Names = tuple[str, str]
"""What sentences call the two players."""

LETTERS = {Kind.boxes: "AB", Kind.tomek: "XO"}
_NAME = re.compile(r"([a-z]{1,14})([0-9]{1,19})")


def column_letters(index: int) -> str:
    """Return the letters of a column counted from 0: a to z, then aa, ab and so on."""
    letters = ""
    while index >= 0:
        index, last = divmod(index, 26)
        letters = chr(ord("a") + last) + letters
        index -= 1
    return letters


def move_name(move: Move) -> str:
    """Return the notation of a stick or a cell, without checking it against any board."""
    y, x = move if len(move) == 2 else (move[0] + move[2], move[1] + move[3])
    return f"{column_letters(x)}{y + 1}"


def as_cell(move: object) -> tuple[int, ...]:
    """The two integers of a cell, however it is given."""
    if not isinstance(move, str):
        return coordinates(move, 2)
    match = _NAME.fullmatch(move.strip().lower())
    if not match:
        raise MalformedMoveError(f"{brief(move)} is not a move's name, such as b1")
    column = 0
    for letter in match[1]:
        column = 26 * column + ord(letter) - ord("a") + 1
    return (int(match[2]) - 1, column - 1)


def as_stick(move: object) -> tuple[int, ...]:
    """The four integers of a stick, however it is given."""
    if not isinstance(move, str):
        return coordinates(move, 4)
    y, x = as_cell(move)
    if y % 2 == x % 2:
        raise MalformedMoveError(f"{move.strip()} names a {'box' if y % 2 else 'dot'}, not a stick")
    return stick_at(y, x)


def parse_move(text: str) -> MoveLike:
    """Read a move as a person types it: its notation, or its integers."""
    words = re.sub(r"[,;()\[\]]", " ", text).split()
    if words and all(re.fullmatch(r"-?[0-9]{1,19}", word) for word in words):
        return tuple(map(int, words))
    return "".join(words)


def player_letter(game: Game, player: int) -> str:
    """Return a player's letter on the board: A or B in Dots and Boxes, X or O in Tomek."""
    return LETTERS[game.kind][player - 1]


def letters_of(game: Game) -> Names:
    """Return both players' letters, for sentences about players who have no names."""
    return player_letter(game, 1), player_letter(game, 2)


def count_of(number: int, noun: str) -> str:
    """Return a number with its noun, such as "1 box" or "2 boxes"."""
    plural = "" if number == 1 else "es" if noun.endswith("x") else "s"
    return f"{number:,} {noun}{plural}"


def signed(value: int) -> str:
    """Return a margin as "+2", "-2" or "0"."""
    return f"{value:+}" if value else "0"

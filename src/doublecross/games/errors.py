"""The ways in which input is refused."""

import reprlib
from typing import Literal, TypeAlias

Missing: TypeAlias = Literal["size", "turn", "format", "encoding", "input"]


class MalformedMoveError(ValueError):
    """Raised for something that would not be a move on any board.

    >>> DotsAndBoxes().move(0, 0, 1, 1)
    Traceback (most recent call last):
    doublecross.games.errors.MalformedMoveError: move 1: dots (0, 0) and (1, 1) are diagonal; ...
    """


class IllegalMoveError(ValueError):
    """Raised for a move that is off this board, already played, or after the end of the game.

    >>> Tomek().after("a1").play("a1")
    Traceback (most recent call last):
    doublecross.games.errors.IllegalMoveError: move 2: cell (0, 0) is already taken
    """


class FormatError(ValueError):
    """Raised for a file that cannot be read, or for a game that a format cannot hold.

    The message gives the file, the line and the cause. If an argument of `read_games` would settle
    the matter, `missing` says what was lacking: "size", "turn", "format" or "encoding". It is
    "input" if the file is Code Jam's answers rather than its boards. `line` is the line at fault.
    Either may be None.
    """

    missing: Missing | None = None
    """What the caller could supply to make the file readable, if anything."""
    line: int | None = None
    """The line at fault, counted from 1, if the fault is in one line."""


def brief(value: object) -> str:
    """Quote a user's value in a message: short, and with control characters escaped."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"

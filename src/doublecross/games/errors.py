"""The ways in which input is refused."""

import reprlib
from typing import Literal, TypeAlias

Missing: TypeAlias = Literal["size", "turn", "format", "encoding", "input"]


class MalformedMoveError(ValueError):
    """Not a move at all, on any board."""


class IllegalMoveError(ValueError):
    """A well-formed move that cannot be played here and now."""


class FormatError(ValueError):
    """A file that cannot be read, or a game that a format cannot hold."""

    missing: Missing | None = None
    """What the caller could state to settle it."""
    line: int | None = None
    """Where in its file the fault is, if at one line."""


def brief(value: object) -> str:
    """Quote a user's value in a message: short, and with control characters escaped."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"

"""What moves have in common in both games: their shape, and the view of the legal ones."""

import operator
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from doublecross.games.errors import IllegalMoveError, MalformedMoveError, brief

Cell: TypeAlias = tuple[int, int]
Stick: TypeAlias = tuple[int, int, int, int]
Move: TypeAlias = Cell | Stick
MoveLike: TypeAlias = Sequence[int] | str
"""A move as a caller may give it: its integers, or its notation."""
MoveT = TypeVar("MoveT", Cell, Stick)

MOVE_ERRORS = (MalformedMoveError, IllegalMoveError)


def as_integer(value: Any) -> int | None:
    """Return a Python or NumPy integer as an `int`, and None for anything else, `True` too."""
    if type(value).__name__ in ("bool", "bool_"):
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def as_player(value: object, name: str) -> int:
    """Return a caller's player as 1 or 2, or raise a `ValueError` that names the argument."""
    player = as_integer(value)
    if player is None or player not in (1, 2):
        raise ValueError(f"{name} must be 1 or 2, not {brief(value)}")
    return player


def coordinates(move: Any, count: int) -> tuple[int, ...]:
    """Return the `count` integers that make up `move`."""
    unordered_or_text = isinstance(move, str | bytes | bytearray | Mapping | Set)
    try:
        length = None if unordered_or_text else len(move)
    except TypeError:
        length = None
    if length is None:
        raise MalformedMoveError(f"expected a list of {count} integers, not {brief(move)}")
    if length != count:
        raise MalformedMoveError(f"expected {count} integers, but {brief(move)} has {length}")
    numbers = []
    for value in move:
        number = as_integer(value)
        if number is None:
            raise MalformedMoveError(f"{brief(value)} is not an integer, in {brief(move)}")
        numbers.append(number)
    return tuple(numbers)


def numbered(error: ValueError, number: int) -> ValueError:
    """Return an error of the same type, whose message starts with the move's number."""
    return type(error)(f"move {number}: {error}")


class LegalMoves(Collection[MoveT]):
    """A live view of a game's legal moves, which never lists them unless it is iterated."""

    def __init__(
        self,
        generate: Callable[[], Iterator[MoveT]],
        count: Callable[[], int],
        check: Callable[[object], object],
    ) -> None:
        self._generate: Callable[[], Iterator[MoveT]] = generate
        self._count = count
        self._check = check

    def __iter__(self) -> Iterator[MoveT]:
        return self._generate()

    def __len__(self) -> int:
        return self._count()

    def __bool__(self) -> bool:  # `len` would overflow on the largest boards.
        return self._count() > 0

    def __contains__(self, move: object) -> bool:
        try:
            self._check(move)
        except MOVE_ERRORS:
            return False
        return True

    def __repr__(self) -> str:
        shown = [str(move) for move in islice(self, 4)]
        if self._count() > len(shown):
            shown.append("...")
        return f"<{self._count()} legal moves: {', '.join(shown)}>"

"""The ways in which a list spells a stick."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from doublecross.games.notation import as_cell

NUMBER = re.compile(r"'?([+-]?\d{1,38}(?:[.,]\d{0,38})?(?:[eE][+-]?\d\d?)?)")

_LINK = r"[ \t]*+(?:-?->|--?|[\u2010-\u2015\u2212\u2192]|to\b)[ \t]*+"
_DECIMAL = r"[+-]?\d{1,38}+(?:\.\d{0,38}+)?+(?:e[+-]?\d\d?)?+"
_VALUE = rf"(?:{_DECIMAL}|np\.[a-z]{{3,5}}\d\d?\({_DECIMAL}\))"
_APART = r"(?:\s*+,\s*+|\s++)"
_DOT = rf"[(\[]\s*+{_VALUE}{_APART}{_VALUE}\s*+[)\]]"
_BARE_DOT = r"\d{1,19}+,[ ]?\d{1,19}+"
# The digits of `np.int64` are no value, and the dash that links two dots is no sign.
_VALUES = re.compile(rf"np\.\w++|(?<=\d)-(?=\d++,)|({_DECIMAL})", re.I)

FOUR_VALUES = rf"[(\[]\s*+{_VALUE}(?:{_APART}{_VALUE}){{3}}\s*+[)\]]"
WRAPPED_DOTS = rf"[(\[]\s*+{_DOT}(?:{_LINK}|\s*+,?\s*+){_DOT}\s*+[)\]]"
LINKED_DOTS = rf"{_DOT}(?:{_LINK}|[ \t]*+,?[ \t]*+){_DOT}|{_BARE_DOT}{_LINK}{_BARE_DOT}"
# Two dots with only a space between them, as in `0,0 0,1`.
SPACED_DOTS = r"\d{1,19}+,\d{1,19}+[ \t]++\d{1,19}+,\d{1,19}+(?![,.]\d)"
# Four values need no brackets after their player, as in `A: 0,0,0,1`.
AFTER_MOVER = r"(?<=\w:[ ])\d{1,19}+(?:[ ,]++\d{1,19}+){3}"
# Horizontal or vertical, and then the row and column of the top left dot, as in `h 0 0`.
DIRECTED = rf"\b[hv](?:[ \t]*+{_DOT}|[ \t,;]*+\d{{1,19}}+[ \t,;]++\d{{1,19}}+(?![.):]))"


class Spelling(NamedTuple):
    pattern: str
    stick: Callable[[str], Sequence[Any] | str]
    example: str
    bracketed: bool = False
    """Whether brackets around the sticks enclose a game."""


def whole_number(cell: str) -> Any:
    """Anything but a whole number is left as it is, for the game to refuse."""
    match = NUMBER.fullmatch(cell.replace("\u2212", "-"))
    value = Decimal(match[1].replace(",", ".")) if match else None
    return int(value) if value is not None and value == int(value) else cell


def values_of(text: str) -> list[Any]:
    return [whole_number(value) for value in _VALUES.findall(text) if value]


def _row_first(text: str) -> list[Any]:
    values = values_of(text)
    if len(values) == 2:
        is_vertical = text[0] in "vV"
        r, c = values
        values += [r + is_vertical, c + (not is_vertical)] if type(r) is type(c) is int else values
    return values


def _x_across(text: str) -> list[Any]:
    x1, y1, x2, y2 = values_of(text)
    return [y1, x1, y2, x2]


def _named(text: str) -> Sequence[int] | str:
    names = re.findall(r"[a-z]++[0-9]++", text, re.I)
    return text if len(names) != 2 else (*as_cell(names[0]), *as_cell(names[1]))


def names(letters: int = 2) -> Spelling:
    """A stick's own name, or those of its dots. A word with more letters is no move."""
    name = rf"(?a:[a-z]{{1,{letters}}}+[0-9]{{1,19}}+)(?!\d)"
    return Spelling(rf"{name}(?:{_LINK}{name})?", _named, "b1 or a1-b1")


NAMES = names()
_ANY_STICK = f"{WRAPPED_DOTS}|{LINKED_DOTS}|{FOUR_VALUES}|{SPACED_DOTS}|{AFTER_MOVER}|{DIRECTED}"
ROW_FIRST = Spelling(_ANY_STICK, _row_first, "(0,0,0,1) or (0,0)-(0,1)", bracketed=True)
X_FIRST = Spelling(f"{WRAPPED_DOTS}|{LINKED_DOTS}", _x_across, "(0, 0) - (1, 0)")

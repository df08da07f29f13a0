"""How a record's two players are told apart: by name, by the mark in a box, and by colour."""

import re
from typing import NamedTuple

from doublecross.games import Kind
from doublecross.games.notation import Names, letters_of
from doublecross.records.model import Record
from doublecross.render.escaping import printable

# Blue and orange stay apart under every common kind of colour blindness.
_USUAL_COLOURS = ("blue", "orange")
_LONGEST_NAME = 40
_NOT_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


class Sides(NamedTuple):
    names: Names
    """The names, which are safe to print and always differ. A nameless player gets their letter.
    If a name is the other player's letter, both players go by their colours."""
    marks: Names
    """The letter that is written in each player's boxes."""
    colours: tuple[str, str]


def has_misleading_name(record: Record) -> bool:
    """A team called B that moves first would be taken for the second player."""
    others = reversed(letters_of(record.game))
    names = record.players or ("", "")
    return any(name.strip().upper() == other for name, other in zip(names, others, strict=True))


def sides_of(record: Record) -> Sides:
    letters = letters_of(record.game)
    first, second = (
        _shown(name) or letter
        for name, letter in zip(record.players or letters, letters, strict=True)
    )
    colours = record.colours or _USUAL_COLOURS
    if has_misleading_name(record):
        return Sides((colours[0].title(), colours[1].title()), letters, colours)
    # Boxes show initials if they can, so that Bob's boxes are not marked A.
    initials = (first[0].upper()[0], second[0].upper()[0])
    has_initials = record.game.kind is Kind.boxes and len(set(filter(str.isalnum, initials))) == 2
    marks = initials if has_initials else letters
    if first.casefold() == second.casefold():
        first, second = f"{first} ({marks[0]})", f"{second} ({marks[1]})"
    return Sides((first, second), marks, colours)


def _shown(name: str) -> str:
    name = name.strip()
    short = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
    return printable(_NOT_IN_XML.sub("\ufffd", short))

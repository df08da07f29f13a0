"""Speaks of the two players with verbs that agree, since one of them may be "you"."""

import re
from typing import NamedTuple

from doublecross.games.notation import Names

_IRREGULAR = {"have": "has", "be": "is", "were": "was"}


def addressing(player: int) -> Names:
    """Return the names with which to speak to this player."""
    return ("you", "your opponent") if player == 1 else ("your opponent", "you")


class Person(NamedTuple):
    name: str

    @property
    def _is_you(self) -> bool:
        return self.name.casefold() == "you"

    @property
    def whose(self) -> str:
        return "your" if self._is_you else f"{self.name}'s"

    def verb(self, verb: str) -> str:
        """Return a verb's form for this person: "win" or "wins"."""
        if self._is_you:
            return "are" if verb == "be" else verb
        return _IRREGULAR.get(verb, f"{verb}s")

    def does(self, verb: str) -> str:
        """Return "you win" or "Ann wins"."""
        return f"{self} {self.verb(verb)}"

    def __str__(self) -> str:
        return "you" if self._is_you else self.name


def as_sentence(words: str) -> str:
    """Capitalise a "you" or "your" that opens a sentence. A name stays as its owner spells it."""
    return re.sub(r"^you(?=r? )", "You", words)


def people(names: Names, player: int) -> tuple[Person, Person]:
    """Return this player and the opponent."""
    return Person(names[player - 1]), Person(names[2 - player])


def listed(items: list[str]) -> str:
    """Return "a", "a and b" or "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))

"""Typed access to the fields of a JSON object, whatever the case of its keys."""

import re
from collections.abc import Collection
from typing import Any

from doublecross.games import Game
from doublecross.games.errors import FormatError, brief
from doublecross.games.setup import describe_board
from doublecross.records.statements import statements_in

# In a key that may be meant, even if misspelt, to state the size, rule, turn, start or result.
_BEARING_KEY = (
    "rul|extra|turn|variant|mode|size|row|col|width|height|dot|box|board|grid|dim|^n$|wild"
    "|first|^st|start|beg[aiu]n|open|next|play|move|^res|result|outcome|win|won|los[et]|sco"
)
_COMMENTS = {"comment", "comments", "_comment", "#", "//"}
_NAMED_KEYS = 20


class Fields:
    """A null field counts as absent."""

    def __init__(self, value: object, name: str) -> None:
        if not isinstance(value, dict):
            raise FormatError(f"{name} must be a JSON object, not {brief(value)}")
        self._values: dict[str, Any] = {}
        self._spellings = value.keys()
        for key, field in value.items():
            known = self._values.setdefault(key.strip().lower(), field)
            if known is not field and known != field:
                raise FormatError(f"the key {brief(key)} is given twice, with different values")
        self.names = self._values.keys()

    def get(self, key: str) -> Any:
        return self._values.get(key.lower())

    def unknown(self, known: Collection[str]) -> list[str]:
        """The other keys, as the file spells them. A comment is not one."""
        expected = {key.lower() for key in known} | _COMMENTS
        return [key for key in self._spellings if key.strip().lower() not in expected]

    def warnings(self, known: tuple[str, ...], game: Game, is_assumed: bool = False) -> list[str]:
        """Name the other keys that may bear on the game, and read their text as comments.

        Where a default `is_assumed`, any of them may have been meant to replace it.
        """
        if self.names <= set(known):
            return []
        keys = [key for key in self.unknown(known) if is_assumed or self._bears(key)]
        rest = self.names - {key.strip().lower() for key in (*known, *keys)}
        texts = [text for key in sorted(rest) if isinstance(text := self.get(key), str)]
        said = statements_in(((0, f"# {text}") for text in texts), game.kind == "tomek")
        reading = f", and the game was read as {describe_board(game)}"
        return [warning + reading for warning in unknown_keys(keys)] + [*said.warnings(game)]

    def _bears(self, key: str) -> bool:
        # The settings of a match, under "tournament", only repeat what the record says.
        inner = self.get(key.strip()) if key != "tournament" else None
        names = [key, *inner] if isinstance(inner, dict) else [key]
        return any(re.search(_BEARING_KEY, name.lower()) for name in names)

    def integer(self, key: str) -> int | None:
        value = self.get(key)
        if isinstance(value, str) and (digits := re.fullmatch(r"\s*(\d{1,19})(\.0*)?\s*", value)):
            return int(digits[1])
        if value is not None and type(value) is not int:
            raise FormatError(f'"{key}" must be an integer, not {brief(value)}')
        return value

    def text(self, key: str) -> str | None:
        value = self.get(key)
        return None if value is None else as_text(value, f'"{key}"')

    def choice(self, key: str, choices: tuple[str, ...]) -> str | None:
        value = self.text(key)
        choice = {each.lower(): each for each in choices}.get((value or "").strip().lower())
        if value is not None and choice is None:
            raise FormatError(f'"{key}" must be {" or ".join(choices)}, not {brief(value)}')
        return choice

    def items(self, key: str) -> list[Any] | None:
        value = self.get(key)
        if value is not None and not isinstance(value, list):
            raise FormatError(f'"{key}" must be a list, not {brief(value)}')
        return value


def unknown_keys(keys: list[str], within: str = "") -> list[str]:
    """A warning that names keys which were not understood, if there are any."""
    names = ", ".join(map(brief, keys[:_NAMED_KEYS])) + " and others" * (len(keys) > _NAMED_KEYS)
    subject = f"the key {names}{within} is" if len(keys) == 1 else f"the keys {names}{within} are"
    return [f"{subject} unknown"] if keys else []


def as_text(value: object, name: str) -> str:
    if type(value) not in (str, int, float):
        raise FormatError(f"{name} must be text, not {brief(value)}")
    # JSON can spell half a surrogate pair, which no encoding can then write.
    return str(value).encode(errors="replace").decode()

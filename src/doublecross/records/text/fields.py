"""Typed access to the fields of a JSON object, whatever the case of its keys."""

import re
from collections.abc import Collection
from typing import Any

from doublecross.games.errors import FormatError, brief

SETUP_WORD = re.compile(
    "rul|extra|turn|variant|mode|size|row|col|width|height|dot|box|board|grid|dim", re.IGNORECASE
)
"""In a key that may be meant to state the size or the rule."""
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

    def get(self, key: str) -> Any:
        return self._values.get(key.lower())

    def absent(self, *keys: str) -> list[str]:
        """Those of the keys that are not there at all. A null was put there on purpose."""
        return [key for key in keys if key.lower() not in self._values]

    def unknown(self, known: Collection[str]) -> list[str]:
        """The other keys, as the file spells them. A comment is not one."""
        expected = {key.lower() for key in known} | _COMMENTS
        return [key for key in self._spellings if key.strip().lower() not in expected]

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
        if value is None:
            return None
        for choice in choices:
            if choice.lower() == value.strip().lower():
                return choice
        raise FormatError(f'"{key}" must be {" or ".join(choices)}, not {brief(value)}')

    def items(self, key: str) -> list[Any] | None:
        value = self.get(key)
        if value is not None and not isinstance(value, list):
            raise FormatError(f'"{key}" must be a list, not {brief(value)}')
        return value


def unread(keys: list[str], consequence: str, within: str = "") -> list[str]:
    """A warning that names keys which were not understood, if there are any."""
    if not keys:
        return []
    names = ", ".join(map(brief, keys[:_NAMED_KEYS]))
    if len(keys) > _NAMED_KEYS:
        names += f" and {len(keys) - _NAMED_KEYS:,} more"
    subject = f"the key {names}{within} is" if len(keys) == 1 else f"the keys {names}{within} are"
    return [f"{subject} unknown, and {consequence}"]


def not_stated(keys: list[str]) -> str:
    return "there is no " + " or ".join(f'"{key}"' for key in keys)


def as_text(value: object, name: str) -> str:
    if type(value) not in (str, int, float):
        raise FormatError(f"{name} must be text, not {brief(value)}")
    # JSON can spell half a surrogate pair, which no encoding can then write.
    return str(value).encode(errors="replace").decode()

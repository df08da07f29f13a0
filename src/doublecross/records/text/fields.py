"""Typed access to the fields of a JSON object, whatever the case of its keys."""

import re
from typing import Any

from doublecross.games.errors import FormatError, brief


class Fields:
    """A null field counts as absent."""

    def __init__(self, value: object, name: str) -> None:
        if not isinstance(value, dict):
            raise FormatError(f"{name} must be a JSON object, not {brief(value)}")
        self._values: dict[str, Any] = {}
        for key, field in value.items():
            if self._values.setdefault(key.strip().lower(), field) != field:
                raise FormatError(f"the key {brief(key)} is given twice, with different values")

    def get(self, key: str) -> Any:
        return self._values.get(key.lower())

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


def as_text(value: object, name: str) -> str:
    if type(value) not in (str, int, float):
        raise FormatError(f"{name} must be text, not {brief(value)}")
    # JSON can spell half a surrogate pair, which no encoding can then write.
    return str(value).encode(errors="replace").decode()

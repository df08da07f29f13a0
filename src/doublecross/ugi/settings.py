"""The options that `setoption` changes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from doublecross.engine import MAX_THREADS, Level, check_playable
from doublecross.games import DotsAndBoxes, Game, Kind
from doublecross.games.boxes import Rule
from doublecross.games.errors import brief
from doublecross.games.setup import Setup, parse_size


def whole_number(text: str, name: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,18}", text):
        raise ValueError(f"{name} takes a whole number, not {brief(text)}")
    return int(text)


class _Combo(NamedTuple):
    choices: type[StrEnum]

    def declare(self, default: object) -> str:
        return f"combo default {default} " + " ".join(f"var {each}" for each in self.choices)

    def read(self, text: str, name: str) -> object:
        if text.lower() not in tuple(self.choices):
            raise ValueError(f"{name} is one of {', '.join(self.choices)}, not {brief(text)}")
        return self.choices(text.lower())


class _Spin(NamedTuple):
    most: int

    def declare(self, default: object) -> str:
        return f"spin default {default} min 1 max {self.most}"

    def read(self, text: str, name: str) -> object:
        if not 1 <= (number := whole_number(text, name)) <= self.most:
            raise ValueError(f"{name} is from 1 to {self.most}, not {number}")
        return number


class _Size:
    def declare(self, default: object) -> str:
        return f"string default {default}"

    def read(self, text: str, name: str) -> object:
        try:
            dots = parse_size(text, 1)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        check_playable(DotsAndBoxes(*dots))
        return text


_OPTIONS: dict[str, _Combo | _Spin | _Size] = {
    "game": _Combo(Kind),
    "boxes": _Size(),
    "rules": _Combo(Rule),
    "level": _Combo(Level),
    "threads": _Spin(MAX_THREADS),
    "hash": _Spin(2**20),
}


@dataclass(frozen=True)
class Settings:
    game: Kind
    boxes: str
    rules: Rule
    level: Level
    threads: int
    hash: int
    seed: int | None

    def declarations(self) -> Iterator[str]:
        for name, option in _OPTIONS.items():
            yield f"option name {name.title()} type {option.declare(getattr(self, name))}"

    def changed(self, name: str, value: str) -> "Settings":
        if (key := name.lower()) not in _OPTIONS:
            known = ", ".join(each.title() for each in _OPTIONS)
            raise ValueError(f"there is no option {brief(name)}, only {known}")
        change: dict[str, Any] = {key: _OPTIONS[key].read(value, key.title())}
        return replace(self, **change)

    def new_game(self) -> Game:
        if self.game is Kind.tomek:
            return Setup(game=self.game).new_game()
        return DotsAndBoxes(*parse_size(self.boxes, 1), self.rules == Rule.classic)

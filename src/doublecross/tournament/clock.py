"""Time controls: a fixed time for each move, or a game's total with a Fischer increment."""

import math
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from doublecross.games.errors import brief

_NUMBER = r"(?:[0-9]{1,7}(?:\.[0-9]*)?|\.[0-9]+)"
_UNITS = {"h": 3600, "min": 60, "ms": 0.001, "m": 60, "sec": 1, "s": 1}
_WITH_UNIT = re.compile(rf"({_NUMBER})({'|'.join(_UNITS)})")
_WITH_COLONS = r"[0-9]{1,5}(?::[0-5][0-9]){1,2}(?:\.[0-9]*)?"
_TIME = rf"{_NUMBER}|{_WITH_COLONS}|(?:{_NUMBER}(?:{'|'.join(_UNITS)})){{1,3}}"
_CLOCK = re.compile(rf"({_TIME})(?:\+({_TIME})|(/move))?")


def _seconds_in(time: str) -> float:
    """Read a time such as 90, 1:30 or 1m30s."""
    if parts := _WITH_UNIT.findall(time):
        return sum(float(number) * _UNITS[unit] for number, unit in parts)
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(time.split(":"))))


@dataclass(frozen=True)
class Clock:
    seconds: float = math.inf
    increment: float = 0.0
    is_total: bool = False
    """True if `seconds` is for the whole game, and false if it is for each move."""
    margin: float = 0.0
    """How many seconds a player may go over its time before it forfeits the game."""
    is_told: bool = True
    """Whether the player is told of this clock. If not, it only stops a player that has hung."""

    @staticmethod
    def parse(text: str, margin: float) -> "Clock":
        if (plain := "".join(text.lower().split())) == "none":
            return NO_CLOCK
        if not (found := _CLOCK.fullmatch(plain)) or not _seconds_in(found[1]):
            raise ValueError(
                "expected a time for the game (10, 15:00 or 15m), with an increment (10+0.1), "
                f"for each move (0.5/move), or none; not {brief(text)}"
            )
        return Clock(_seconds_in(found[1]), _seconds_in(found[2] or "0"), not found[3], margin)

    def __str__(self) -> str:
        if self.seconds == math.inf:
            return "none"
        return f"{self.seconds:g}" + (f"+{self.increment:g}" if self.is_total else "/move")

    def after(self, spent: float) -> "Clock":
        """The clock after a move. A total may go below zero, so a game has its margin only once."""
        if not self.is_total:
            return self
        return replace(self, seconds=self.seconds - spent + self.increment)


NO_CLOCK = Clock(is_told=False)


class Turn(NamedTuple):
    """What a player knows besides the position."""

    mine: Clock
    theirs: Clock
    seed: int

    @property
    def allowed(self) -> float:
        return self.mine.seconds + self.mine.margin

    @property
    def timeout_message(self) -> str:
        return f"it ran out of time, with no move in {max(self.allowed, 0):.3g} s"

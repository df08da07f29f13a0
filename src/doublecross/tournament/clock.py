"""Time controls, and what a player is told of them."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from doublecross.games.errors import brief

_NUMBER = r"([0-9]{1,7}(?:\.[0-9]*)?|\.[0-9]+)s?"
_CLOCK = re.compile(rf"{_NUMBER}(?:\+{_NUMBER}|(/move))?")


@dataclass(frozen=True)
class Clock:
    seconds: float = math.inf
    increment: float = 0.0
    is_total: bool = False
    """Whether the seconds are for the whole game, or for each move."""
    margin: float = 0.0
    """How far a move, or a total, may be overrun."""
    is_told: bool = True
    """If not, the player keeps to its own limits, and this clock only ends a hang."""

    @staticmethod
    def parse(text: str, margin: float) -> "Clock":
        if (plain := "".join(text.lower().split())) == "none":
            return NO_CLOCK
        if not (found := _CLOCK.fullmatch(plain)) or not float(found[1]):
            raise ValueError(
                "expected seconds for the game (10), with an increment (10+0.1), "
                f"for each move (0.5/move), or none; not {brief(text)}"
            )
        return Clock(float(found[1]), float(found[2] or 0), not found[3], margin)

    def __str__(self) -> str:
        if self.seconds == math.inf:
            return "none"
        return f"{self.seconds:g}" + (f"+{self.increment:g}" if self.is_total else "/move")

    def after(self, spent: float) -> "Clock":
        """A total that dips into its margin stays in debt, or each move could use it anew."""
        if not self.is_total:
            return self
        return Clock(self.seconds - spent + self.increment, self.increment, True, self.margin)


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
    def lateness(self) -> str:
        return f"it ran out of time, with no move in {max(self.allowed, 0):.3g} s"


class Effort(NamedTuple):
    """The limits that an engine keeps to where it has no clock."""

    seconds: float
    nodes: int | None = None
    threads: int | None = None

"""The computer's levels: their names, and the table of what each numbered level can do."""

from enum import StrEnum
from typing import NamedTuple

from doublecross.games.errors import brief
from doublecross.games.moves import as_integer


class Level(StrEnum):
    """The four named levels and the twelve numbered ones, each from the weakest."""

    beginner = "beginner"
    casual = "casual"
    strong = "strong"
    expert = "expert"
    one = "1"
    two = "2"
    three = "3"
    four = "4"
    five = "5"
    six = "6"
    seven = "7"
    eight = "8"
    nine = "9"
    ten = "10"
    eleven = "11"
    twelve = "12"

    @property
    def is_expert(self) -> bool:
        """Whether this is the top level, which uses all its time and all that the engine knows."""
        return self in (Level.expert, Level.twelve)

    @property
    def nearest_name(self) -> "Level":
        """The named level that is nearest to this one in strength."""
        if not self.isdigit():
            return self
        return Level.casual if int(self) <= 3 else Level.strong if int(self) <= 9 else Level.expert


LEVEL_CHOICES = "a number from 1 to 12, beginner, casual, strong or expert"


def level_of(given: object) -> Level:
    """Check a user's level, which is a name, a number or a number's text."""
    text = given if isinstance(given, str) else as_integer(given)
    for level in Level:
        if text == level or (level.isdigit() and text == int(level)):
            return level
    raise ValueError(f"the level must be {LEVEL_CHOICES}, not {brief(given)}")


class Skill(NamedTuple):
    """What a numbered level below the top can do. Chances are in percent."""

    sight: int
    """It solves the ending once no more than this many safe sticks are left."""
    reliability: int
    """The chance that it does so on a given move. Otherwise it plays as `casual` does."""
    network_nodes: int
    """How much it searches with the network when it has no proof."""
    tomek_reliability: int
    """The chance that it looks ahead on a given move of Tomek."""


# After a change here, or to the network, measure again with `benchmarks/strength.py --ladder`.
SKILLS = {
    Level.one: Skill(0, 0, 0, 10),
    Level.two: Skill(0, 45, 0, 20),
    Level.three: Skill(0, 80, 0, 30),
    Level.four: Skill(1, 100, 0, 40),
    Level.five: Skill(4, 100, 0, 50),
    Level.six: Skill(7, 100, 0, 58),
    Level.seven: Skill(10, 100, 0, 66),
    Level.eight: Skill(13, 100, 0, 74),
    Level.nine: Skill(16, 100, 0, 81),
    Level.ten: Skill(16, 100, 500, 88),
    Level.eleven: Skill(16, 100, 5000, 94),
}

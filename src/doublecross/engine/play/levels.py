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
    notices_boxes: int
    """Under `alternate`, the chance that it notices a box that it can take."""
    notices_threats: int
    """In Tomek, the chance that it looks ahead on a given move."""
    network_chance: int = 0
    """The chance that it searches with the network on a move for which it has no proof."""
    network_nodes: int = 0
    """The size of that search on 5x5 boxes."""


# After a change here, or to the network, measure again with `benchmarks/strength.py --ladder`.
SKILLS = {
    Level.one: Skill(0, 0, 45, 10),
    Level.two: Skill(0, 80, 50, 24),
    Level.three: Skill(1, 100, 55, 36),
    Level.four: Skill(5, 100, 60, 47),
    Level.five: Skill(8, 100, 66, 57),
    Level.six: Skill(12, 100, 72, 66),
    Level.seven: Skill(17, 100, 78, 74),
    Level.eight: Skill(22, 100, 84, 81),
    Level.nine: Skill(22, 100, 89, 87, 48, 45_000),
    Level.ten: Skill(22, 100, 93, 92, 82, 200_000),
    Level.eleven: Skill(22, 100, 97, 96, 100, 1_000_000),
}

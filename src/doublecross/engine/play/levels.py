"""The computer's levels, from the weakest."""

from enum import StrEnum


class Level(StrEnum):
    beginner = "beginner"
    casual = "casual"
    strong = "strong"
    expert = "expert"

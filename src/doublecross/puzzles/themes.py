"""The themes of puzzles. `tools/puzzles/classify.py` has their definitions."""

from enum import StrEnum


class Theme(StrEnum):
    """In the order to learn them."""

    double_cross = "double-cross"
    handout = "hard-hearted-handout"
    long_chains = "long-chains"
    sacrifice = "early-sacrifice"
    loops = "loops"

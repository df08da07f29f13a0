"""The themes, and what each teaches. `tools/puzzles/classify.py` has their definitions."""

from enum import StrEnum
from typing import NamedTuple


class Theme(StrEnum):
    """In the order to learn them."""

    double_cross = "double-cross"
    handout = "hard-hearted-handout"
    long_chains = "long-chains"
    sacrifice = "early-sacrifice"
    loops = "loops"


class Lesson(NamedTuple):
    title: str
    introduction: str


LESSONS = {
    Theme.double_cross: Lesson(
        "The double-cross",
        "Whoever takes a box must move again, so if you take a whole chain, you have to open the "
        "next one. Instead, stop when two boxes are left, and draw the stick at their far end. "
        "Your opponent gets both with one stick, and must then open the next chain for you. This "
        "is called keeping control. It costs two boxes a chain, so count whether the rest pays "
        "for it, and take the last chain whole.",
    ),
    Theme.handout: Lesson(
        "The hard-hearted handout",
        "There are two ways to give away a chain of two. Draw a stick at its end, and your "
        "opponent may choose: take both boxes, or draw the other end and hand them back, so that "
        "you must move again. Draw the stick between the two boxes, and there is no such choice: "
        "take them or not, your opponent has to make the next move elsewhere. The middle is "
        "never worse than the end.",
    ),
    Theme.long_chains: Lesson(
        "Counting long chains",
        "A chain of three boxes or more is long, and whoever must open the first one usually "
        "loses. Who that is depends on how many there will be. The player who began the game "
        "wants the dots plus the long chains to be even, and the other wants them odd; loops and "
        "short chains do not count. So on 3x3 or 5x5 boxes the first player wants an even number "
        "of long chains, and on 4x4 an odd one. Use the last safe sticks to join two chains, "
        "split one, or make a short one long.",
    ),
    Theme.sacrifice: Lesson(
        "The early sacrifice",
        "When the count of long chains is turning out wrong for you, safe sticks only pass the "
        "time until you lose. Give away a box or two while it can still change the count: cut a "
        "chain before it grows long, or spoil the place where two would join. Your opponent "
        "takes the boxes and must move again, and in the end has to open the first long chain. "
        "That is usually worth far more than you paid.",
    ),
    Theme.loops: Lesson(
        "Loops",
        "A loop has no far end, so to keep control in one you must give back four boxes, not "
        "two: stop when four are left and draw the stick in their middle, leaving two pairs. "
        "That price works both ways. When you have to open something, a loop is often better "
        "than even a shorter chain, because your opponent must either pay four boxes or give up "
        "control.",
    ),
}

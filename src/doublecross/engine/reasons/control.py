"""The fight for control in a classic game, by Berlekamp's nimstring theory.

Whoever must first open a long chain or a loop loses control. Nimstring values say exactly who that
is, but say nothing of the score.
"""

from dataclasses import dataclass
from functools import reduce
from operator import xor

from doublecross.engine.chains import Shape
from doublecross.engine.kernel import MAX_STICKS, nimstring_values
from doublecross.engine.proof.strings import OUTSIDE, strings_of
from doublecross.games import DotsAndBoxes
from doublecross.games.lattice import boxes_beside
from doublecross.games.moves import Cell, Stick

# Each link more doubles the time, and a vast board can have thousands of regions.
_MOST_LINKS, _MOST_LINKS_ON_A_VAST_BOARD = 22, 12

_Neighbours = dict[Cell, list[Cell | None]]
"""For each open box, what lies beyond each of its open sides. None is the outside."""


@dataclass(frozen=True, kw_only=True)
class Region:
    """Open boxes that are joined through open sticks. No move touches two regions.

    :ivar nimstring: Its nimstring value, once any boxes on offer in it are taken. It is None if the
        region is loony or too large to value, and under the `alternate` rule.
    :ivar is_loony: Whether it offers boxes that the mover may either take or hand back by a
        double-cross. That choice gives the mover control, whatever the other regions hold.
    """

    boxes: list[Cell]
    nimstring: int | None
    is_loony: bool = False


def regions_of(game: DotsAndBoxes) -> list[Region]:
    beyond: _Neighbours = {}
    for stick in game.legal_moves():
        pair = boxes_beside(stick, game.rows, game.cols)
        for box in pair:
            beyond.setdefault(box, []).append(next((b for b in pair if b != box), None))
    most_links = _MOST_LINKS if game.open_sticks <= MAX_STICKS else _MOST_LINKS_ON_A_VAST_BOARD
    regions = []
    for first in sorted(beyond):
        part, waiting = {}, [first]
        while waiting:
            if (box := waiting.pop()) in beyond:
                part[box] = beyond.pop(box)
                waiting += filter(None, part[box])
        if part:
            boxes = sorted(part)
            is_loony = game.extra_turn and not _take_all(part)
            value = _value(part, most_links) if game.extra_turn and not is_loony else None
            regions.append(Region(boxes=boxes, nimstring=value, is_loony=is_loony))
    return regions


def _take_all(part: _Neighbours) -> bool:
    """Remove the boxes that can be taken. Stop and return False at any that can be handed back."""
    waiting = [box for box, sides in part.items() if len(sides) == 1]
    while waiting:
        box = waiting.pop()
        sides = part.pop(box)
        if not sides or (second := sides[0]) is None:
            continue
        part[second].remove(box)
        if len(part[second]) == 1:
            (third,) = part[second]
            if third is None or len(part[third]) > 1:
                return False
            waiting.append(second)
    return True


def _value(part: _Neighbours, most_links: int) -> int | None:
    numbers = {box: number for number, box in enumerate(part, 1)}
    ends = [
        (numbers[box], numbers[other] if other else OUTSIDE)
        for box, sides in part.items()
        for other in sides
        if other is None or box < other
    ]
    if not ends:
        return 0
    values = nimstring_values(ends, most_links) if len(ends) <= MAX_STICKS else None
    return None if values is None else reduce(xor, values, 0)


def can_be_declined(shape: Shape, stick: Stick) -> bool:
    """Whether a stick opens something that the opponent may either take whole or double-cross."""
    chain = shape.chain_at(stick)
    return chain is not None and (
        chain.is_long or (len(chain.boxes) == 2 and stick != chain.sticks[1])
    )


def nimstring_after(position: DotsAndBoxes, stick: Stick) -> int | None:
    """Value what remains once the opponent has taken all that a stick offers. A value of 0 wins
    control. Return None if that ends the game, or if a region is too large."""
    if position.open_sticks > MAX_STICKS:
        return None
    game = position.after(stick)
    while captures := Shape(game).captures():
        game.play(captures[0])
    values = None if game.is_over else nimstring_values(strings_of(game).ends, _MOST_LINKS)
    return None if values is None else reduce(xor, values, 0)

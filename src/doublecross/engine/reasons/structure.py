"""What a player would see in a position of Dots and Boxes. Pickles name this module."""

from dataclasses import dataclass
from functools import reduce
from operator import xor

from doublecross.engine.chains import Chain, Shape
from doublecross.engine.reasons.control import Region, regions_of
from doublecross.games import DotsAndBoxes, Game
from doublecross.games.base import check_game
from doublecross.games.moves import Stick

_MOST_OPEN_STICKS = 80_000  # A little more than the largest board that can be drawn has.


@dataclass(frozen=True, kw_only=True)
class Structure:
    """The parts of a position. The last three fields are None under the `alternate` rule.

    :ivar chains: The chains and loops, the shortest first. Each has `boxes` and `sticks` in order,
        `is_loop` and `is_long`.
    :ivar safe_sticks: The open sticks that give no box its third side.
    :ivar captures: The open sticks that take a box.
    :ivar regions: The groups of open boxes that drawn sticks wall off from each other.
    :ivar wants_even: The player who, by the long chain rule, wants an even number of long chains.
        The other wants an odd number. It is None while boxes can be taken.
    :ivar control: The player who can avoid opening the first long chain or loop, if the nimstring
        values show who that is.
    :ivar control_cost: The boxes that keeping control gives back, in the long chains and loops that
        nobody has opened: two for a chain and four for a loop, except for the last of them.
    """

    chains: list[Chain]
    safe_sticks: list[Stick]
    captures: list[Stick]
    regions: list[Region]
    wants_even: int | None = None
    control: int | None = None
    control_cost: int | None = None


def structure(game: Game) -> Structure:
    """Find the chains, loops, safe sticks and regions of a position, and who has control.

    It searches for no move, so it is quick, and says nothing of who wins.

    >>> rows = [(r, c, r, c + 1) for r in range(3) for c in range(3)]
    >>> found = structure(DotsAndBoxes.from_position(3, 4, True, sticks=rows))
    >>> [len(chain.boxes) for chain in found.chains], found.safe_sticks, found.control
    ([3, 3], [], 2)

    :raises ValueError: for Tomek, or for a board with more than 80,000 open sticks.
    """
    check_game(game)
    if not isinstance(game, DotsAndBoxes):
        raise ValueError("only a position of Dots and Boxes has chains and regions")
    if game.open_sticks > _MOST_OPEN_STICKS:
        raise ValueError(f"the board is too large: more than {_MOST_OPEN_STICKS:,} open sticks")
    shape, regions = Shape(game), regions_of(game)
    captures, is_fought = shape.captures(), game.extra_turn and not game.is_over
    return Structure(
        chains=sorted(shape.chains(), key=lambda chain: (len(chain.boxes), chain.is_loop)),
        safe_sticks=shape.safe_sticks(),
        captures=captures,
        regions=regions,
        wants_even=_wants_even(game) if is_fought and not captures else None,
        control=_in_control(game, regions) if is_fought else None,
        control_cost=_cost(shape.long_chains()) if is_fought else None,
    )


def _wants_even(game: DotsAndBoxes) -> int:
    # The turns left are the sticks, less the boxes, plus the double-crosses, plus one. Control
    # brings the last turn, after a double-cross in each long chain but one.
    return game.player if (game.open_sticks - game.open_boxes) % 2 else 3 - game.player


def _in_control(game: DotsAndBoxes, regions: list[Region]) -> int | None:
    if any(region.is_loony for region in regions):
        return game.player
    values = [region.nimstring for region in regions if region.nimstring is not None]
    if len(values) < len(regions):
        return None
    return game.player if reduce(xor, values) else 3 - game.player


def _cost(chains: list[Chain]) -> int:
    # The opponent chooses the order, and keeps the cheapest for last.
    return sum(sorted(4 if chain.is_loop else 2 for chain in chains)[1:])

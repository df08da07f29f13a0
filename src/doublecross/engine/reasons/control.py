"""The fight for control in a classic game, by Berlekamp's nimstring theory.

Whoever must first open a long chain or a loop loses control. Nimstring values say exactly who that
is, but say nothing of the score.
"""

from functools import reduce
from operator import xor
from typing import NamedTuple

from doublecross.engine.chains import Shape
from doublecross.engine.kernel import MAX_STICKS, nimstring_values
from doublecross.engine.proof.strings import strings_of
from doublecross.games import DotsAndBoxes
from doublecross.games.moves import Stick
from doublecross.games.notation import player_letter

_MOST_LINKS = 22  # In one region. Each one more doubles the time.


class Regions(NamedTuple):
    """The nimstring value of each separate region. The player to move loses if the sum is 0."""

    values: list[int]

    @property
    def total(self) -> int:
        return reduce(xor, self.values, 0)

    def __str__(self) -> str:
        *parts, total = (f"*{value}" if value else "0" for value in (*self.values, self.total))
        return f"{' + '.join(parts)} = {total}" if len(parts) > 1 else total


def can_be_declined(shape: Shape, stick: Stick) -> bool:
    """Whether a stick opens something that the opponent may either take whole or double-cross."""
    chain = shape.chain_at(stick)
    return chain is not None and (
        chain.is_long or (len(chain.boxes) == 2 and stick != chain.sticks[1])
    )


def regions_after(position: DotsAndBoxes, stick: Stick) -> Regions | None:
    """Value the regions that remain once the opponent has taken all that a stick offers. Return
    None if that ends the game, or if a region is too large."""
    if position.open_sticks > MAX_STICKS:
        return None
    game = position.after(stick)
    while captures := Shape(game).captures():
        game.play(captures[0])
    if game.is_over:
        return None
    values = nimstring_values(strings_of(game).ends, _MOST_LINKS)
    return None if values is None else Regions(sorted(values, reverse=True))


def long_chain_rule(position: DotsAndBoxes, stick: Stick) -> str | None:
    """State the long chain rule for the mover, if this stick leaves a long chain or a loop. The
    rule is false in a game that never has one."""
    if not Shape(position.after(stick)).long_chains():
        return None
    # The turns left are the sticks, less the boxes, plus the double-crosses, plus one. Control
    # brings the last turn, after a double-cross in each long chain but one.
    parity = "an even" if (position.open_sticks - position.open_boxes) % 2 else "an odd"
    mover = player_letter(position, position.player)
    return f"For control, {mover} needs {parity} number of long chains."


def price_of_control(position: DotsAndBoxes) -> str:
    """The sentence for a mover who must open a long chain or a loop."""
    opponent = player_letter(position, 3 - position.player)
    return f"{opponent} has control, and keeping it costs 2 boxes in a chain and 4 in a loop."

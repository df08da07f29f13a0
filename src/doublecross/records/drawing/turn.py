"""Whose turn it is in a drawing."""

from typing import NamedTuple

from doublecross.games.errors import FormatError
from doublecross.records.drawing.grid import Grid
from doublecross.records.model import lacking
from doublecross.records.statements import Statements

_LETTERS = " AB"


class Turn(NamedTuple):
    player: int
    doubt: str | None = None
    """A warning, where another reading is possible."""
    is_assumed: bool = False


def player_to_move(
    grid: Grid, caption: Statements, extra_turn: bool, given: int | None, is_prsboxes: bool
) -> Turn:
    stated, last, starts = caption.choice("turn"), caption.choice("last"), caption.choice("starts")
    first = caption.choice("started") or starts
    # Every stick passes the turn, but under the classic rule not one that closes a box.
    passes = len(grid.sticks) - extra_turn * len(grid.owners)
    counted = 1 + (passes + (first == 2)) % 2
    if len(grid.sticks) == grid.rows * (grid.cols - 1) + grid.cols * (grid.rows - 1):
        after_last = last and (last if extra_turn else 3 - last)
        return Turn(stated or after_last or given or counted)
    if last and not (extra_turn and {last, 0} & set(grid.owners.values())):
        if stated == last:
            cause = f"the caption has {_LETTERS[last]} move twice in a row"
            raise FormatError(f"{cause}, which takes a closed box and the classic rule")
        return Turn(3 - last)
    if player := stated or given or caption.choice("you"):
        return Turn(player)
    if starts:
        doubt = f"{_LETTERS[starts]} is taken to move first from here, not to have begun the game"
        return Turn(starts, None if starts == counted else doubt)
    if extra_turn and _may_hold_double_cross(grid):
        cause = "under the classic rule, whose turn it is cannot be told from this drawing"
        raise lacking("turn", f'{cause}, and it has no caption such as "classic, B to move"')
    if last == counted:
        doubt = f"{_LETTERS[counted]} moved last, and may or may not have closed a box"
    elif is_prsboxes and not (last or first):
        doubt = "a PRsBoxes file does not say whose turn it is"
    else:
        return Turn(counted, is_assumed=True)
    warning = f"{doubt}; counting the sticks gives {_LETTERS[counted]} to move"
    return Turn(counted, warning, is_assumed=True)


def _may_hold_double_cross(grid: Grid) -> bool:
    """If one stick may have closed two boxes, the boxes no longer count the extra turns."""
    return any(
        other is not None and (owner == other or 0 in (owner, other))
        for (r, c), owner in grid.owners.items()
        for other in (grid.owners.get((r + 1, c)), grid.owners.get((r, c + 1)))
    )

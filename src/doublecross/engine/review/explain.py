"""A proven mistake in a classic game, in players' words. Each sentence states only what the
board shows."""

from collections import Counter

from doublecross.engine.chains import Shape, handed_over
from doublecross.engine.reasons.control import (
    can_be_declined,
    long_chain_rule,
    price_of_control,
    regions_after,
)
from doublecross.games import DotsAndBoxes
from doublecross.games.moves import Stick
from doublecross.games.notation import count_of, move_name

_MOST_SENTENCES = 3


def explain_mistake(position: DotsAndBoxes, played: Stick, best: Stick) -> str | None:
    if not position.extra_turn:
        return None
    shape = Shape(position)
    cause, control = _cause(position, shape, played, best), _control(position, shape, played, best)
    sentences = list(filter(None, (cause, *control, _long_chains(shape))))
    return " ".join(sentences[:_MOST_SENTENCES]) or None


def _cause(position: DotsAndBoxes, shape: Shape, played: Stick, best: Stick) -> str | None:
    captures, better = shape.captures(), move_name(best)
    if played in captures:
        if best in captures:
            return f"Taking that box first spoils the capture that {better} begins."
        if handed := handed_over(position, best):
            return (
                f"A missed double-cross: {better} leaves the last {handed} boxes and keeps control."
            )
        return None
    if best in captures:
        if handed_over(position, played):
            return f"Keeping control was not worth those boxes: {better} takes them."
        return f"There was a box to take at {better}."
    opened, instead = shape.chain_at(played), shape.chain_at(best)
    if opened and opened.is_long and not (instead and instead.is_long):
        return f"It opens {opened} too early: {better} opens nothing long."
    if opened and instead and len(opened.boxes) == 2 and best in opened.sticks:
        return f"Opened at its end, a chain of two can be declined; at {better} it cannot."
    if opened and instead:
        return f"It opens {opened}, where {better} opens {instead}."
    if instead:
        return (
            f"The time had come to sacrifice {count_of(len(instead.boxes), 'box')} with {better}."
        )
    if opened:
        return f"It gives away {count_of(len(opened.boxes), 'box')}, and {better} none."
    return None


def _control(position: DotsAndBoxes, shape: Shape, played: Stick, best: Stick) -> list[str]:
    """What the two moves do to the fight for control, where that is known."""
    if shape.captures():
        return []
    if can_be_declined(shape, best):
        chains = (shape.chain_at(played), shape.chain_at(best))
        are_long = all(chain and chain.is_long for chain in chains)
        return [price_of_control(position)] if are_long and len(shape.long_chains()) > 1 else []
    after_best = regions_after(position, best)
    if after_best is None:
        return []
    better, is_loony = move_name(best), can_be_declined(shape, played)
    after_played = None if is_loony else regions_after(position, played)
    if after_played is None and not is_loony:
        return []
    if after_played and not after_played.total:
        if after_best.total:
            return [f"It wins the fight for control, but {better} gives that up and scores more."]
        return ["Both moves win the fight for control: the difference is in the count of boxes."]
    if after_best.total:
        return ["Neither move wins the fight for control: the difference is in the count of boxes."]
    contrast = f", where {move_name(played)} leaves {after_played}" if after_played else ""
    rule = long_chain_rule(position, best)
    won = (
        f"Playing {better} wins the fight for control: it leaves nimstring {after_best}{contrast}."
    )
    return [rule, won] if rule else [won]


def _long_chains(shape: Shape) -> str | None:
    kinds = Counter(("loop" if c.is_loop else "chain", len(c.boxes)) for c in shape.long_chains())
    names = [
        f"{count_of(count, kind) if count > 1 else 'a ' + kind} of {length}"
        for (kind, length), count in kinds.items()
    ]
    return f"On the board: {', '.join(names)}." if names else None

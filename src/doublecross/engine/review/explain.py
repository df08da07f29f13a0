"""A proven mistake in a classic game, in players' words. Each sentence states only what the
board shows."""

from collections import Counter

from doublecross.engine.chains import Chain, Shape
from doublecross.games import DotsAndBoxes
from doublecross.games.moves import Stick
from doublecross.games.notation import count_of, move_name


def explain_mistake(position: DotsAndBoxes, played: Stick, best: Stick) -> str | None:
    if not position.extra_turn:
        return None
    shape = Shape(position)
    sentences = (_cause(position, shape, played, best), _long_chains(shape))
    return " ".join(filter(None, sentences)) or None


def _cause(position: DotsAndBoxes, shape: Shape, played: Stick, best: Stick) -> str | None:
    captures, better = shape.captures(), move_name(best)
    if played in captures:
        if best in captures:
            return f"Taking that box first spoils the capture that {better} begins."
        if handed := _handed_over(position, best):
            return (
                f"A missed double-cross: {better} leaves the last {handed} boxes and keeps control."
            )
        return None
    if best in captures:
        if _handed_over(position, played):
            return f"Keeping control was not worth those boxes: {better} takes them."
        return f"There was a box to take at {better}."
    opened, instead = shape.chain_at(played), shape.chain_at(best)
    if opened and opened.is_long and not (instead and instead.is_long):
        return f"It opens {_named(opened)} too early: {better} opens nothing long."
    if opened and instead and len(opened.boxes) == 2 and best in opened.sticks:
        return f"Opened at its end, a chain of two can be declined; at {better} it cannot."
    if opened and instead:
        return f"It opens {_named(opened)}, where {better} opens {_named(instead)}."
    if instead:
        return (
            f"The time had come to sacrifice {count_of(len(instead.boxes), 'box')} with {better}."
        )
    return (
        f"It gives away {count_of(len(opened.boxes), 'box')}, and {better} none."
        if opened
        else None
    )


def _handed_over(position: DotsAndBoxes, stick: Stick) -> int:
    """How many boxes a stick leaves to be taken two at a time, beyond those that already were."""

    def double_crosses(game: DotsAndBoxes) -> int:
        return sum(game.copy().play(capture) == 2 for capture in Shape(game).captures())

    return 2 * (double_crosses(position.after(stick)) - double_crosses(position))


def _named(chain: Chain) -> str:
    return f"a {'loop' if chain.is_loop else 'chain'} of {len(chain.boxes)}"


def _long_chains(shape: Shape) -> str | None:
    kinds = Counter(("loop" if c.is_loop else "chain", len(c.boxes)) for c in shape.long_chains())
    names = [
        f"{count_of(count, kind) if count > 1 else 'a ' + kind} of {length}"
        for (kind, length), count in kinds.items()
    ]
    return f"On the board: {', '.join(names)}." if names else None

"""What a suggested move does. Each sentence states what the board shows, and never that the move
is the best."""

from doublecross.engine.chains import Shape, handed_over
from doublecross.engine.reasons.control import (
    can_be_declined,
    long_chain_rule,
    price_of_control,
    regions_after,
)
from doublecross.games import DotsAndBoxes, Game, Tomek
from doublecross.games.moves import Move, Stick
from doublecross.games.notation import as_stick, count_of, move_name, player_letter


def explain_hint(position: Game, move: Move) -> str | None:
    if isinstance(position, DotsAndBoxes):
        r1, c1, r2, c2 = as_stick(move)
        return _of_stick(position, (r1, c1, r2, c2))
    return _of_mark(position, move) if isinstance(position, Tomek) else None


def _of_mark(position: Tomek, cell: Move) -> str | None:
    if position.after(cell).winner():
        return "It completes a line and wins."
    rival = 3 - position.player
    if Tomek.from_rows(position.to_rows(), player=rival).after(cell).winner():
        return f"It blocks a line that {player_letter(position, rival)} could complete."
    again = Tomek.from_rows(position.after(cell).to_rows(), player=position.player)
    threats = [move_name(other) for other in again.legal_moves() if again.after(other).winner()]
    return f"It threatens to complete a line at {' and at '.join(threats)}." if threats else None


def _of_stick(position: DotsAndBoxes, stick: Stick) -> str | None:
    if taken := position.copy().play(stick):
        return f"It takes {count_of(taken, 'box')}."
    shape = Shape(position)
    is_safe = stick in shape.safe_sticks()
    if not position.extra_turn:
        return "It gives no box a third side." if is_safe else None
    if shape.captures():
        return _double_cross(position, stick)
    offer = "It is safe: it gives no box a third side." if is_safe else _opening(shape, stick)
    return " ".join(filter(None, (offer, *_control(position, shape, stick))))


def _double_cross(position: DotsAndBoxes, stick: Stick) -> str | None:
    handed = handed_over(position, stick)
    if handed <= 0:
        return None
    # A double-cross is one stick to two boxes. Anything else on offer might be declined in turn.
    is_all = 2 * len(Shape(position.after(stick)).captures()) == handed
    regions = regions_after(position, stick) if is_all else None
    gain = " and keeps control" if regions and not regions.total else ""
    return f"A double-cross: it gives back {handed} boxes{gain}."


def _opening(shape: Shape, stick: Stick) -> str | None:
    chain = shape.chain_at(stick)
    if chain is None:
        return None
    if shape.safe_sticks():
        return f"It sacrifices {count_of(len(chain.boxes), 'box')}."
    is_shortest = all(len(chain.boxes) <= len(other.boxes) for other in shape.chains())
    return f"No stick is safe, and it opens {chain}{': nothing is shorter' if is_shortest else ''}."


def _control(position: DotsAndBoxes, shape: Shape, stick: Stick) -> list[str | None]:
    if can_be_declined(shape, stick):
        return [price_of_control(position)] if len(shape.long_chains()) > 1 else []
    regions = regions_after(position, stick)
    rule = long_chain_rule(position, stick)
    if regions is None:
        return [rule]
    if regions.total:
        return []
    return [rule, f"It wins the fight for control, leaving a nimstring value of {regions}."]

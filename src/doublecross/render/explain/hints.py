"""A hint in three steps, each of which tells more: the idea, the place and the move."""

from typing import NamedTuple

from doublecross.engine import Hint, Shape, handed_over, winning_cells
from doublecross.games import DotsAndBoxes, Game, Kind, Tomek
from doublecross.games.lattice import boxes_beside
from doublecross.games.moves import Cell, Move, Stick
from doublecross.games.notation import count_of, move_name
from doublecross.games.tomek import SIZE
from doublecross.render.explain.reasons import advice_sentences, chain_words, result_words
from doublecross.render.explain.speaker import Person, addressing, listed

_IDEAS = {
    "who_opens": "Think about who will have to open the first long chain.",
    "which_chains": "Think about which long chains will form.",
    "short_chains": "Count who gets the boxes outside the long chains.",
}


class HintSteps(NamedTuple):
    idea: str
    """What to look for. It names no move."""
    place: str
    boxes: list[Cell]
    """The boxes, or Tomek's cells, that `place` speaks of."""
    move: str
    why: str
    """What the move does and what comes of it, to follow `move`."""


class _Look(NamedTuple):
    """What the board shows of a move, without a search."""

    idea: str
    effect: str


def hint_text(game: Game, hint: Hint) -> str:
    """Return a whole hint, such as "Try c2. It takes 1 box. With best play you win 5-4."."""
    return f"Try {move_name(hint.move)}. {hint_steps(game, hint).why}".rstrip()


def hint_steps(game: Game, hint: Hint) -> HintSteps:
    """Word a hint for the player to move, who is called "you"."""
    look, reason = _look_at(game, hint.move), hint.reason
    lost = "This position is lost against best play." if hint.upper < 0 else ""
    if reason:
        why = [lost, *advice_sentences(game, reason, addressing(game.player))]
    else:
        # The effect calls the move "it", so nothing may come before that sentence.
        why = [look.effect, lost, _outlook(game, hint)]
    idea = [lost, look.idea, _IDEAS.get(reason.kind, "") if reason else ""]
    place, boxes = _place(game, hint.move)
    return HintSteps(
        idea=" ".join(filter(None, idea)),
        place=place,
        boxes=boxes,
        move=f"Play {move_name(hint.move)}.",
        why=" ".join(filter(None, why)),
    )


def _outlook(game: Game, hint: Hint) -> str:
    if game.kind is Kind.tomek and game.after(hint.move).winner():
        return ""
    if not hint.is_proven:
        return "With best play you win." if hint.lower > 0 else ""
    boxes = sum(game.scores() or ()) + getattr(game, "open_boxes", 0)
    result = result_words(game, Person("you"), hint.lower, boxes)
    if hint.lower < 0:
        return f"At best {result}." if boxes else ""
    return f"With best play {result}."


def _look_at(game: Game, move: Move) -> _Look:
    if isinstance(game, Tomek):
        return _of_mark(game, move)
    assert isinstance(game, DotsAndBoxes) and len(move) == 4
    return _of_stick(game, move)


def _of_mark(game: Tomek, cell: Move) -> _Look:
    if cell in winning_cells(game):
        return _Look("You can win at once.", "It completes a line and wins.")
    if cell in winning_cells(Tomek.from_rows(game.to_rows(), player=3 - game.player)):
        blocks = "It blocks a line that your opponent could complete."
        return _Look("See what your opponent threatens.", blocks)
    again = Tomek.from_rows(game.after(cell).to_rows(), player=game.player)
    if threats := [f"at {move_name(other)}" for other in winning_cells(again)]:
        return _Look("Make a threat.", f"It threatens to complete a line {listed(threats)}.")
    return _Look("Look for a cell on lines that can still be completed.", "")


def _of_stick(game: DotsAndBoxes, stick: Stick) -> _Look:
    if taken := game.copy().play(stick):
        return _Look("There is a box to take.", f"It takes {count_of(taken, 'box')}.")
    shape = Shape(game)
    if shape.captures():
        idea = "You do not have to take every box that is on offer."
        if game.extra_turn and (handed := handed_over(game, stick)) > 0:
            effect = f"It leaves {handed} boxes for your opponent, who must then move again."
            return _Look(idea, effect)
        return _Look(idea, "It leaves the boxes that are on offer.")
    chain = shape.chain_at(stick)
    if chain is None:
        return _Look("Look for a safe line.", "It is safe: it gives no box a third side.")
    offer = f"opens {chain_words(chain)} boxes" if len(chain.boxes) > 1 else "gives away 1 box"
    if shape.safe_sticks():
        return _Look("It can pay to give something away early.", f"It {offer} on purpose.")
    idea = "No line is safe, so choose what to give away, and how."
    return _Look(idea, f"No line is safe, and it {offer}.")


def _place(game: Game, move: Move) -> tuple[str, list[Cell]]:
    if not isinstance(game, DotsAndBoxes):
        row = [(move[0], c) for c in range(SIZE)]
        return f"Look at row {move[0] + 1}.", row
    assert len(move) == 4
    chain = Shape(game).chain_at(move)
    boxes = sorted({*boxes_beside(move, game.rows, game.cols), *(chain.boxes if chain else ())})
    if len(boxes) > 2:
        return (
            f"Look at the {len(boxes)} boxes from {box_name(boxes[0])} to {box_name(boxes[-1])}.",
            boxes,
        )
    noun = "boxes" if len(boxes) > 1 else "box"
    return f"Look at the {noun} at {listed([box_name(box) for box in boxes])}.", boxes


def box_name(box: Cell) -> str:
    """Return the notation of a box's middle: `b2` is the top left box."""
    return move_name((2 * box[0] + 1, 2 * box[1] + 1))

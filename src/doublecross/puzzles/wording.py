"""What a puzzle says to its player. No sentence gives the answer away."""

from doublecross.engine import Shape, Solution, can_be_declined, handed_over, regions_after
from doublecross.games import DotsAndBoxes, Game
from doublecross.games.moves import Stick
from doublecross.games.notation import count_of
from doublecross.puzzles.solver import LOSS, TIE, WIN


def progress(goal: int) -> str:
    return f"That {'keeps the win' if goal == WIN else 'holds the tie'}. Go on."


def success(game: Game, result: int, best: Solution) -> str:
    if result == LOSS:
        return "The game was lost already, so no move could change its result."
    return _outcome(game, result, best)


def failure(game: Game, result: int, best: Solution) -> str:
    """Say why the game's last move fails, and how the game then ends."""
    before, outcome = game.at(game.ply - 1), _outcome(game, result, best)
    if isinstance(game, DotsAndBoxes) and isinstance(before, DotsAndBoxes) and game.extra_turn:
        return " ".join(filter(None, (_cause(before, game.history[-1]), outcome)))
    return outcome


def _outcome(game: Game, result: int, best: Solution) -> str:
    words = {WIN: "you win", TIE: "it is a tie", LOSS: "you lose"}[result]
    if best.value and game.scores():
        words += f" by {count_of(abs(best.value), 'box')}"
    return f"{words.capitalize()}." if game.is_over else f"With best play from here, {words}."


def _cause(position: DotsAndBoxes, stick: Stick) -> str | None:
    shape = Shape(position)
    if stick in shape.captures():
        later = position.after(stick)
        return None if later.is_over else "Whoever takes a box must move again."
    if shape.captures():
        handed = handed_over(position, stick)
        if handed > 0:
            return f"Giving back {handed} boxes costs too much here."
        return "That leaves your opponent the boxes on offer."
    if chain := shape.chain_at(stick):
        if can_be_declined(shape, stick) and len(chain.boxes) < position.open_boxes:
            place = "" if chain.is_long else " at its end"
            return f"That opens {chain}{place}, so your opponent may take it all or double-cross."
        return f"That gives away {count_of(len(chain.boxes), 'box')}."
    regions = regions_after(position, stick)
    if regions and regions.total and Shape(position.after(stick)).long_chains():
        return "The stick is safe, but your opponent can now win the fight for control."
    return None

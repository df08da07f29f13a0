"""What a puzzle says to its player. Until it is solved, no sentence gives the answer away."""

from doublecross.engine import Reason
from doublecross.games import Game
from doublecross.games.notation import count_of
from doublecross.render.explain.reasons import advice_sentences, reason_sentences, result_words
from doublecross.render.explain.speaker import Person, addressing

# A result is 1 for a win, 0 for a tie and -1 for a loss.
_RESULTS = {1: "you win", 0: "it is a tie", -1: "you lose"}


def progress(goal: int) -> str:
    return f"That {'keeps the win' if goal > 0 else 'holds the tie'}. Go on."


def success(game: Game, result: int, margin: int | None, reason: Reason | None) -> str:
    """`reason` sets the first move of the answer against a natural one."""
    if result < 0:
        return "The game was lost already, so no move could change its result."
    # If the answer went on to give up some of the margin, the reason's score would be too high.
    if reason and reason.best_lower == margin:
        return " ".join(advice_sentences(game, reason, addressing(reason.player)))
    return _outcome(game, result, margin)


def failure(game: Game, result: int, margin: int | None, reason: Reason | None) -> str:
    """Say how the game ends after its last move, without naming the better one."""
    if reason:
        return reason_sentences(game, reason, addressing(reason.player))[0]
    return _outcome(game, result, margin)


def final_result(game: Game, player: int) -> str:
    """Tell a player how a finished game ended, such as "You win 7-2."."""
    first, second = game.scores() or (game.winner() == 1, game.winner() == 2)
    margin = first - second if player == 1 else second - first
    return f"{result_words(game, Person('you'), margin, first + second).capitalize()}."


def _outcome(game: Game, result: int, margin: int | None) -> str:
    words = _RESULTS[result]
    if margin and game.scores():
        words += f" by {count_of(abs(margin), 'box')}"
    return f"{words.capitalize()}." if game.is_over else f"With best play from here, {words}."

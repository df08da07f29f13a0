"""What the formats other than `record` can hold."""

from doublecross.games import DotsAndBoxes, Game
from doublecross.games.errors import FormatError


def plain_game(game: Game, format: str, *, classic_only: bool) -> DotsAndBoxes:
    """Return the game if it is Dots and Boxes from an empty board, and refuse it otherwise."""
    if not isinstance(game, DotsAndBoxes):
        lacks = "Tic-Tac-Toe-Tomek"
    elif game.at(0) != DotsAndBoxes(game.rows, game.cols, game.extra_turn):
        lacks = "a starting position"
    elif classic_only and not game.extra_turn:
        lacks = "a game under the alternate rule"
    else:
        return game
    raise FormatError(f"the {format} format cannot hold {lacks}; the record format can")

"""A board as text or SVG."""

from doublecross.games import DotsAndBoxes, Game

MAX_DRAWN_DOTS = 200


def can_draw(game: Game) -> bool:
    return not isinstance(game, DotsAndBoxes) or max(game.rows, game.cols) <= MAX_DRAWN_DOTS


def check_drawable(game: DotsAndBoxes) -> None:
    if not can_draw(game):
        raise ValueError(
            f"a board of {game.rows}x{game.cols} dots is too large to draw "
            f"(the limit is {MAX_DRAWN_DOTS} dots a side)"
        )

"""Boards, results and reviews as people see them. `print(game)` loads this, so it stays light."""

from doublecross.games import Game
from doublecross.render.views import view_of
from doublecross.render.views.boxes import MAX_DRAWN_DOTS

__all__ = ["MAX_DRAWN_DOTS", "can_draw"]


def can_draw(game: Game) -> bool:
    return view_of(game).can_draw()

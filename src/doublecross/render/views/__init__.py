"""A `View` for each game, which holds all that differs between the games when they are shown."""

from collections.abc import Callable
from typing import Any

from doublecross.games import Game, Kind
from doublecross.render.views.base import View
from doublecross.render.views.boxes import BoxesView
from doublecross.render.views.tomek import TomekView

_VIEWS: dict[Kind, Callable[[Any], View]] = {Kind.boxes: BoxesView, Kind.tomek: TomekView}


def view_of(game: Game) -> View:
    return _VIEWS[game.kind](game)

"""The rules of both games. Nothing here reads, writes or searches."""

from doublecross.games.base import Game, Kind
from doublecross.games.boxes import DotsAndBoxes
from doublecross.games.tomek import Tomek

__all__ = ["DotsAndBoxes", "Game", "Kind", "Tomek"]

"""The rules of both games. Nothing here reads, writes or searches."""

from typing import TypeAlias

from doublecross.games.boxes import DotsAndBoxes
from doublecross.games.tomek import Tomek

__all__ = ["DotsAndBoxes", "Game", "Tomek"]

Game: TypeAlias = DotsAndBoxes | Tomek

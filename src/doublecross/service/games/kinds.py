"""The parts of the service's answers that differ between Dots and Boxes and Tomek."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from doublecross.engine import Chain, Shape
from doublecross.games import DotsAndBoxes, Game, Kind, Tomek
from doublecross.games.lattice import boxes_beside
from doublecross.games.moves import Cell, Move
from doublecross.games.tomek import MARKS


class Details:
    """The defaults, each of which is right for a game that lacks the feature in question."""

    def winning_line(self) -> list[Cell] | None:
        return None

    def owners(self) -> list[tuple[int, int, int]]:
        return []

    def closed_by(self, last_move: Move) -> list[Cell]:
        return []

    def long_chains(self) -> list[Chain] | None:
        return None

    def rows_of_marks(self) -> list[str] | None:
        return None

    def on_the_board(self) -> list[tuple[Move, int | None]]:
        """Each stick or mark, with its player if the board shows that."""
        return []


@dataclass
class _Boxes(Details):
    game: DotsAndBoxes

    def owners(self) -> list[tuple[int, int, int]]:
        return [(*box, owner) for box, owner in sorted(self.game.owners().items())]

    def closed_by(self, last_move: Move) -> list[Cell]:
        assert len(last_move) == 4
        beside = boxes_beside(last_move, self.game.rows, self.game.cols)
        return [box for box in beside if self.game.owner(*box)]

    def long_chains(self) -> list[Chain]:
        return Shape(self.game).long_chains()

    def on_the_board(self) -> list[tuple[Move, int | None]]:
        return [(stick, None) for stick in self.game.sticks()]


@dataclass
class _Tomek(Details):
    game: Tomek

    def winning_line(self) -> list[Cell] | None:
        line = self.game.winning_line()
        return list(line) if line else None

    def rows_of_marks(self) -> list[str]:
        return self.game.to_rows()

    def on_the_board(self) -> list[tuple[Move, int | None]]:
        return [
            ((r, c), MARKS.index(mark))
            for r, row in enumerate(self.game.to_rows())
            for c, mark in enumerate(row)
            if mark in "XO"
        ]


_DETAILS: dict[Kind, Callable[[Any], Details]] = {Kind.boxes: _Boxes, Kind.tomek: _Tomek}


def details_of(game: Game) -> Details:
    return _DETAILS[game.kind](game)

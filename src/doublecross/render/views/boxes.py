"""How Dots and Boxes is drawn and spoken of."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from doublecross.games import DotsAndBoxes
from doublecross.games.lattice import stick_at
from doublecross.games.moves import Move, Stick
from doublecross.games.notation import Names, player_letter
from doublecross.render.sides import Sides
from doublecross.render.views.base import PLAYER_ROLES, Span, View
from doublecross.render.views.shapes import INK, PALE, STEP, STRONG, coordinates, label, square

MAX_DRAWN_DOTS = 200


@dataclass
class BoxesView(View):
    game: DotsAndBoxes
    tie = "a tie"
    margin_unit = "box"

    def can_draw(self) -> bool:
        return max(self.game.rows, self.game.cols) <= MAX_DRAWN_DOTS

    def unclaimed(self) -> int:
        return self.game.open_boxes

    def ending(self, names: Names) -> str:
        game = self.game
        last = game.player if game.extra_turn else 3 - game.player
        return f"game over, {names[last - 1]} moved last"

    def result_json(self, case: int | None) -> dict[str, Any]:
        return {"scores": self.game.scores(), "decided_at": self.game.decided_at}

    def squares(self) -> tuple[int, int]:
        return self.game.rows - 1, self.game.cols - 1

    def spans(
        self, notes: Mapping[Move, str] | None, marked: Collection[Move]
    ) -> Iterator[list[Span]]:
        self._check_drawable()
        game = self.game
        drawn, owners = set(game.sticks()), game.owners()
        dot_width = max(map(len, notes.values())) | 1 if notes else 1
        for y in range(2 * game.rows - 1):
            line = []
            for x in range(2 * game.cols - 1):
                width = dot_width + 2 if x % 2 else dot_width
                stick = stick_at(y, x)
                if y % 2 and x % 2:
                    owner = owners.get((y // 2, x // 2))
                    letter = player_letter(game, owner) if owner else ""
                    line.append(Span(letter.center(width), PLAYER_ROLES.get(owner, "plain")))
                elif y % 2 == x % 2:
                    line.append(Span("+".center(width)))
                elif stick in drawn:
                    ink = "|".center(width) if y % 2 else "-" * width
                    line.append(Span(ink, "marked" if stick in marked else "plain"))
                else:
                    note = notes.get(stick, "") if notes else ""
                    line.append(Span(note.center(width), "marked" if stick in marked else "note"))
            yield line

    def shapes(self, highlights: Mapping[Move, str], sides: Sides) -> Iterator[str]:
        self._check_drawable()
        game = self.game
        yield from coordinates(2 * game.cols - 1, 2 * game.rows - 1, STEP / 2, 0)
        for (r, c), owner in sorted(game.owners().items()):
            mark, paint = sides.marks[owner - 1], sides.colours[owner - 1]
            yield square(r, c, f'fill="{PALE[paint]}"')
            yield label((c + 0.5) * STEP, (r + 0.5) * STEP, mark, STRONG[paint], 20)
        for stick in game.sticks():
            yield _stroke(stick, highlights.get(stick, INK))
        for move, colour in highlights.items():
            if len(move) == 4 and move in game.legal_moves():
                yield _stroke(move, colour, ' stroke-dasharray="2 8"')
        for r in range(game.rows):
            for c in range(game.cols):
                yield f'<circle cx="{c * STEP}" cy="{r * STEP}" r="4.5" fill="{INK}"/>'

    def _check_drawable(self) -> None:
        if not self.can_draw():
            raise ValueError(
                f"a board of {self.game.rows}x{self.game.cols} dots is too large to draw "
                f"(the limit is {MAX_DRAWN_DOTS} dots a side)"
            )


def _stroke(stick: Stick, colour: str, extra: str = "") -> str:
    y1, x1, y2, x2 = (STEP * value for value in stick)
    return f'<path d="M{x1} {y1}L{x2} {y2}" stroke="{colour}" stroke-width="5"{extra}/>'

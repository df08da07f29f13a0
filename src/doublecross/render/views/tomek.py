"""How Tic-Tac-Toe-Tomek is drawn and spoken of. Its plain text and results are Code Jam's."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from doublecross.games import Tomek
from doublecross.games.moves import Move
from doublecross.games.notation import Names, player_letter
from doublecross.games.setup import describe_board
from doublecross.games.tomek import SIZE
from doublecross.render.sides import Sides
from doublecross.render.views.base import PLAYER_ROLES, Role, Span, View
from doublecross.render.views.shapes import (
    FAINT,
    PALE,
    STEP,
    STRONG,
    WILD,
    coordinates,
    label,
    square,
)


@dataclass
class TomekView(View):
    game: Tomek
    tie = "a draw"

    def status(self) -> str:
        return self.game.status()

    def bare_text(self) -> str:
        game, rows = self.game, self.game.to_rows()
        if game != Tomek.from_rows(rows):  # The marks alone would give the other player the turn.
            rows.append(f"{describe_board(game)}, {player_letter(game, game.player)} to move")
        return "\n".join(rows)

    def ending(self, names: Names) -> str:
        return self.status()

    def result_json(self, case: int | None) -> dict[str, Any]:
        return {"case": case, "status": self.status(), "winning_line": self.game.winning_line()}

    def squares(self) -> tuple[int, int]:
        return SIZE, SIZE

    def spans(
        self, notes: Mapping[Move, str] | None, marked: Collection[Move]
    ) -> Iterator[list[Span]]:
        for r, row in enumerate(self.game.to_rows()):
            line = []
            for c, mark in enumerate(row):
                note = notes.get((r, c)) if notes else None
                role: Role = "note" if note else PLAYER_ROLES.get(".XO".find(mark), "plain")
                line.append(
                    Span(
                        (note or mark).center(5 if notes else 4),
                        "marked" if (r, c) in marked else role,
                    )
                )
            yield line

    def shapes(self, highlights: Mapping[Move, str], sides: Sides) -> Iterator[str]:
        game = self.game
        yield from coordinates(SIZE, SIZE, STEP, STEP / 2)
        winning_line = game.winning_line() or ()
        inks = {"X": STRONG[sides.colours[0]], "O": STRONG[sides.colours[1]], "T": WILD}
        for r, row in enumerate(game.to_rows()):
            for c, mark in enumerate(row):
                fill = PALE[sides.colours[game.winner() - 1]] if (r, c) in winning_line else "none"
                yield square(r, c, f'fill="{fill}" stroke="{FAINT}"')
                x, y = (c + 0.5) * STEP, (r + 0.5) * STEP
                if colour := highlights.get((r, c)):
                    yield (
                        f'<circle cx="{x:g}" cy="{y:g}" r="20" fill="none" stroke="{colour}" '
                        'stroke-width="3"/>'
                    )
                if mark != ".":
                    yield label(x, y, mark, inks[mark], 26)

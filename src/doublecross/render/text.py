"""A board in characters. The plain form reads back as a `diagram` or `codejam` file."""

from collections.abc import Collection, Iterator, Mapping
from math import prod

from doublecross.games import Game
from doublecross.games.moves import Cell, Move
from doublecross.games.notation import Names, column_letters, count_of, letters_of
from doublecross.games.setup import describe_board
from doublecross.render.views import view_of
from doublecross.render.views.base import Span


def board_text(game: Game) -> str:
    if bare := view_of(game).bare_text():
        return bare
    lines = ["".join(span.text for span in line).rstrip() for line in board_spans(game)]
    return "\n".join([*lines, caption(game)])


def caption(game: Game, names: Names | None = None) -> str:
    view, names = view_of(game), names or letters_of(game)
    to_move = f"{names[game.player - 1]} to move"
    parts = [describe_board(game), view.ending(names) if game.is_over else to_move]
    scores = game.scores()
    # Without this note, a closed box that has no letter would look like a typing mistake.
    if scores and (unowned := prod(view.squares()) - view.unclaimed() - sum(scores)):
        parts.append(f"{count_of(unowned, 'box')} unowned")
    return ", ".join(parts)


def board_spans(
    game: Game,
    *,
    labels: bool = False,
    notes: Mapping[Move, str] | None = None,
    marked: Collection[Move] = (),
    inside: Mapping[Cell, str] | None = None,
) -> list[list[Span]]:
    """The lines of a board. `notes` are written on open sticks or empty cells, and `inside` in
    the open boxes of Dots and Boxes."""
    lines = list(view_of(game).spans(notes, marked))
    for (r, c), text in (inside or {}).items():
        line = lines[2 * r + 1]
        line[2 * c + 1] = Span(text.center(len(line[2 * c + 1].text)), "note")
    if not labels:
        return lines
    margin = len(str(len(lines)))
    return [
        *([Span(" " * (margin + 1) + row, "label")] for row in _column_labels(lines[0])),
        *([Span(f"{y:>{margin}} ", "label"), *line] for y, line in enumerate(lines, 1)),
    ]


def _column_labels(columns: list[Span]) -> Iterator[str]:
    """Names of two letters are written downwards, since a column may be one character wide."""
    height = len(column_letters(len(columns) - 1))
    names = [column_letters(x).rjust(height) for x in range(len(columns))]
    for level in range(height):
        yield "".join(names[x][level].center(len(span.text)) for x, span in enumerate(columns))

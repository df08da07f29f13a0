"""A board as a self-contained SVG picture."""

from collections.abc import Mapping, Sequence
from html import escape

from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.records.model import Record
from doublecross.render import can_draw
from doublecross.render.sides import Sides, sides_of
from doublecross.render.text import caption
from doublecross.render.views import view_of
from doublecross.render.views.shapes import FAINT, INK, STEP, label

MARGIN = 34
CAPTION_HEIGHT = 18
CAPTION_LETTER_WIDTH = 6.2
FOOTNOTE_HEIGHT = 16


def notebook_svg(game: Game) -> str | None:
    """Draw a game for a notebook. If it is too large, None makes the notebook show `repr`."""
    return board_svg(game) if can_draw(game) else None


def board_svg(
    game: Game,
    *,
    highlights: Mapping[Move, str] | None = None,
    sides: Sides | None = None,
    underlay: Sequence[str] = (),
    footnotes: Sequence[str] = (),
) -> str:
    """Draw a position. `highlights` gives a colour to moves, played or not. `underlay` is SVG to
    draw beneath the sticks, and `footnotes` are lines of text for below the caption."""
    view, sides = view_of(game), sides or sides_of(Record(game))
    down, across = view.squares()
    title = escape(caption(game, sides.names))
    letters = max(map(len, [title, *footnotes]))
    width = max(across * STEP + 2 * MARGIN, round(letters * CAPTION_LETTER_WIDTH) + 16)
    baseline = down * STEP + 2 * MARGIN
    height = baseline + CAPTION_HEIGHT + (len(footnotes) + bool(footnotes)) * FOOTNOTE_HEIGHT
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" '
            'text-anchor="middle" stroke-linecap="round">',
            f"<title>{title}</title>",
            f'<rect width="{width}" height="{height}" rx="8" fill="#fff"/>',
            f'<g transform="translate({(width - across * STEP) / 2:g} {MARGIN})">',
            *underlay,
            *view.shapes(highlights or {}, sides),
            "</g>",
            label(width / 2, baseline, title, FAINT, 11),
            *(
                f'<text x="{24 if line.startswith(" ") else 12}" font-size="11" fill="{INK}" '
                f'y="{baseline + row * FOOTNOTE_HEIGHT}" text-anchor="start">{escape(line)}</text>'
                for row, line in enumerate(footnotes, 2)
            ),
            "</svg>",
        ]
    )

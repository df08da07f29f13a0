"""A board as a self-contained SVG picture."""

from collections.abc import Mapping
from html import escape

from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.records.model import Record
from doublecross.render import can_draw
from doublecross.render.sides import Sides, sides_of
from doublecross.render.text import caption
from doublecross.render.views import view_of
from doublecross.render.views.shapes import FAINT, STEP, label

MARGIN = 34
CAPTION_HEIGHT = 18
CAPTION_LETTER_WIDTH = 6.2


def notebook_svg(game: Game) -> str | None:
    """Draw a game for a notebook. If it is too large, None makes the notebook show `repr`."""
    return board_svg(game) if can_draw(game) else None


def board_svg(
    game: Game, *, highlights: Mapping[Move, str] | None = None, sides: Sides | None = None
) -> str:
    """Draw a position. `highlights` gives a colour to moves, played or not."""
    view, sides = view_of(game), sides or sides_of(Record(game))
    down, across = view.squares()
    title = escape(caption(game, sides.names))
    width = max(across * STEP + 2 * MARGIN, round(len(title) * CAPTION_LETTER_WIDTH) + 16)
    height = down * STEP + 2 * MARGIN + CAPTION_HEIGHT
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" '
            'text-anchor="middle" stroke-linecap="round">',
            f"<title>{title}</title>",
            f'<rect width="{width}" height="{height}" rx="8" fill="#fff"/>',
            f'<g transform="translate({(width - across * STEP) / 2:g} {MARGIN})">',
            *view.shapes(highlights or {}, sides),
            "</g>",
            label(width / 2, height - CAPTION_HEIGHT, title, FAINT, 11),
            "</svg>",
        ]
    )

"""A board as a self-contained SVG picture."""

from collections.abc import Iterator, Mapping
from html import escape

from doublecross.games import DotsAndBoxes, Game, Tomek
from doublecross.games.moves import Move, Stick
from doublecross.games.notation import column_letters, player_letter
from doublecross.render import can_draw, check_drawable
from doublecross.render.text import caption

STEP = 48
MARGIN = 34
CAPTION_HEIGHT = 18
CAPTION_LETTER_WIDTH = 6.2
INK = "#2b2f36"
FAINT = "#6b7280"
# Blue and orange stay apart under every common kind of colour blindness.
STRONG = {1: "#0b63b6", 2: "#b45309"}
PALE = {1: "#cfe4f8", 2: "#fde0bd"}


def notebook_svg(game: Game) -> str | None:
    """None makes a notebook fall back on `repr`."""
    return board_svg(game) if can_draw(game) else None


def board_svg(game: Game, *, highlights: Mapping[Move, str] | None = None) -> str:
    """Draw a position. `highlights` gives a colour to moves, played or not."""
    if isinstance(game, DotsAndBoxes):
        check_drawable(game)
        across, down = game.cols - 1, game.rows - 1
        shapes = _boxes_shapes(game, highlights or {})
    else:
        across = down = 4
        shapes = _tomek_shapes(game, highlights or {})
    title = escape(caption(game))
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
            *shapes,
            "</g>",
            _text(width / 2, height - CAPTION_HEIGHT, title, FAINT, 11),
            "</svg>",
        ]
    )


def _text(x: float, y: float, text: str, colour: str, size: int) -> str:
    return f'<text x="{x:g}" y="{y:g}" dy=".35em" fill="{colour}" font-size="{size}">{text}</text>'


def _square(r: int, c: int, paint: str) -> str:
    return f'<rect x="{c * STEP}" y="{r * STEP}" width="{STEP}" height="{STEP}" {paint}/>'


def _line(stick: Stick, colour: str, extra: str = "") -> str:
    y1, x1, y2, x2 = (STEP * value for value in stick)
    return f'<path d="M{x1} {y1}L{x2} {y2}" stroke="{colour}" stroke-width="5"{extra}/>'


def _labels(across: int, down: int, spacing: float, offset: float) -> Iterator[str]:
    for x in range(across):
        yield _text(offset + x * spacing, -18, column_letters(x), FAINT, 10)
    for y in range(down):
        yield _text(-18, offset + y * spacing, str(y + 1), FAINT, 10)


def _boxes_shapes(game: DotsAndBoxes, highlights: Mapping[Move, str]) -> Iterator[str]:
    yield from _labels(2 * game.cols - 1, 2 * game.rows - 1, STEP / 2, 0)
    for (r, c), owner in sorted(game.owners().items()):
        yield _square(r, c, f'fill="{PALE[owner]}"')
        letter = player_letter(game, owner)
        yield _text((c + 0.5) * STEP, (r + 0.5) * STEP, letter, STRONG[owner], 20)
    for stick in game.sticks():
        yield _line(stick, highlights.get(stick, INK))
    for move, colour in highlights.items():
        if len(move) == 4 and move in game.legal_moves():
            yield _line(move, colour, ' stroke-dasharray="2 8"')
    for r in range(game.rows):
        for c in range(game.cols):
            yield f'<circle cx="{c * STEP}" cy="{r * STEP}" r="4.5" fill="{INK}"/>'


def _tomek_shapes(game: Tomek, highlights: Mapping[Move, str]) -> Iterator[str]:
    yield from _labels(4, 4, STEP, STEP / 2)
    winning_line = game.winning_line() or ()
    for r, row in enumerate(game.to_rows()):
        for c, mark in enumerate(row):
            fill = PALE[game.winner()] if (r, c) in winning_line else "none"
            yield _square(r, c, f'fill="{fill}" stroke="{FAINT}"')
            x, y = (c + 0.5) * STEP, (r + 0.5) * STEP
            if colour := highlights.get((r, c)):
                yield (
                    f'<circle cx="{x:g}" cy="{y:g}" r="20" fill="none" stroke="{colour}" '
                    'stroke-width="3"/>'
                )
            if mark != ".":
                yield _text(x, y, mark, STRONG.get(".XO".find(mark), INK), 26)

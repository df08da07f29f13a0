"""The measures, colours and SVG shapes that both boards are drawn with."""

from collections.abc import Iterator

from doublecross.games.notation import column_letters

STEP = 48
INK = "#2b2f36"
FAINT = "#6b7280"
WILD = "#0f766e"
STRONG = {"blue": "#0b63b6", "orange": "#b45309", "red": "#c81e1e"}
PALE = {"blue": "#cfe4f8", "orange": "#fde0bd", "red": "#fbd5d5"}


def label(x: float, y: float, text: str, colour: str, size: int) -> str:
    return f'<text x="{x:g}" y="{y:g}" dy=".35em" fill="{colour}" font-size="{size}">{text}</text>'


def square(r: int, c: int, paint: str) -> str:
    return f'<rect x="{c * STEP}" y="{r * STEP}" width="{STEP}" height="{STEP}" {paint}/>'


def coordinates(across: int, down: int, spacing: float, offset: float) -> Iterator[str]:
    for x in range(across):
        yield label(offset + x * spacing, -18, column_letters(x), FAINT, 10)
    for y in range(down):
        yield label(-18, offset + y * spacing, str(y + 1), FAINT, 10)

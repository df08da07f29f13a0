"""The measures, colours and SVG shapes that both boards are drawn with."""

from collections.abc import Iterator

from doublecross.games.notation import column_letters

STEP = 48
INK = "#2b2f36"
FAINT = "#6b7280"
# Blue and orange stay apart under every common kind of colour blindness.
STRONG = {1: "#0b63b6", 2: "#b45309"}
PALE = {1: "#cfe4f8", 2: "#fde0bd"}


def label(x: float, y: float, text: str, colour: str, size: int) -> str:
    return f'<text x="{x:g}" y="{y:g}" dy=".35em" fill="{colour}" font-size="{size}">{text}</text>'


def square(r: int, c: int, paint: str) -> str:
    return f'<rect x="{c * STEP}" y="{r * STEP}" width="{STEP}" height="{STEP}" {paint}/>'


def coordinates(across: int, down: int, spacing: float, offset: float) -> Iterator[str]:
    for x in range(across):
        yield label(offset + x * spacing, -18, column_letters(x), FAINT, 10)
    for y in range(down):
        yield label(-18, offset + y * spacing, str(y + 1), FAINT, 10)

"""`diagram`: positions drawn in text. Its parts are in `records.drawing`."""

import re
from collections.abc import Iterator
from functools import partial

from doublecross.games.errors import FormatError
from doublecross.records.drawing import rows
from doublecross.records.drawing.position import build
from doublecross.records.drawing.stack import figures
from doublecross.records.format import Format
from doublecross.records.lists.columns import count_known
from doublecross.records.model import Entry, Line, Options
from doublecross.records.statements import topics

_SNIFFED_CHARS = 2000
_TOMEK_ROW = re.compile(r"[\s\d]*+(?:[XOT.] *+){4}|[\s\d]*+(?=.*[XT])[XOT. ]{3,}+", re.IGNORECASE)


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    figure = None
    for figure in figures(lines):
        yield Entry((figure.above or figure.dot_rows)[0][0], partial(build, figure, options))
    if figure is None:
        raise FormatError("a drawing needs at least two rows of dots, such as + + + or o-o o")


def resemblance(texts: list[str]) -> float:
    texts = [text[:_SNIFFED_CHARS].expandtabs() for text in texts if not rows.is_comment(text)]
    dot_rows = [row for text in texts if (row := rows.dot_row(0, text))]
    has_ink = any(map(rows.is_ink, texts))
    if any(count_known(re.split("[|│]", text)[1:]) > 1 for text in texts):  # A table in a frame.
        return 0.3 * bool(dot_rows)
    if not dot_rows:
        return 0.3 * any(rows.JOINED_DOTS.search(t) for t in texts if not rows.has_words(t))
    if has_ink or any(row.dot not in ".oO" or row.touches_comment for row in dot_rows):
        if len(dot_rows) > 1:
            return 0.85
        return 0.75 if dot_rows[0].dot in "+┼" or rows.is_ink(dot_rows[0].text) else 0.3
    # Bare rows of . or o are an empty board, or else Tomek's.
    marks = {mark for text in texts if not text.strip("XOTxot. ") for mark in text}
    if any(map(_TOMEK_ROW.fullmatch, texts)) and not any(topics(t) - {"heading"} for t in texts):
        return 0.05
    return 0.75 if len(dot_rows) > 1 and marks <= {" ", dot_rows[0].dot} else 0.05


FORMAT = Format(name="diagram", resemblance=resemblance, from_lines=read)

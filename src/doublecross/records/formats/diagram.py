"""`diagram`: positions drawn in text. Its parts are in `records.drawing`."""

import re
from collections.abc import Iterator
from functools import partial

from doublecross.games.errors import FormatError
from doublecross.records.drawing import rows
from doublecross.records.drawing.caption import topics
from doublecross.records.drawing.position import build
from doublecross.records.drawing.stack import figures
from doublecross.records.format import Format
from doublecross.records.model import Entry, Line, Options

_SNIFFED_CHARS = 2000
_TOMEK_ROW = re.compile(r"[\s\d]*+(?:[XOT.] *+){4}|[\s\d]*+(?=.*[XT])[XOT. ]{3,}+", re.IGNORECASE)
_HEADER_CELL = re.compile(r"[|│] *+(?![IHC]++\W)[a-z]\w++ *+[|│]", re.IGNORECASE)


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    figure = None
    for figure in figures(lines):
        yield Entry((figure.above or figure.dot_rows)[0][0], partial(build, figure, options))
    if figure is None:
        raise FormatError(
            "a drawing needs at least two rows of dots, each starting its line with +, ., o, * or •"
        )


def resemblance(texts: list[str]) -> float:
    texts = [text[:_SNIFFED_CHARS].expandtabs() for text in texts if not rows.is_comment(text)]
    dot_rows = [row for text in texts if (row := rows.dot_row(0, text))]
    has_ink = any(map(rows.is_ink, texts))
    if any(map(_HEADER_CELL.search, texts)):  # A table in a frame.
        return 0.3 * bool(dot_rows)
    if not dot_rows:
        return 0.3 * any(rows.joins_dots(text) for text in texts if not rows.has_words(text))
    if has_ink or any(row.dot not in ".oO" or row.touches_comment for row in dot_rows):
        if len(dot_rows) > 1:
            return 0.85
        return 0.75 if dot_rows[0].dot in "+┼" or dot_rows[0].has_stick else 0.3
    # Bare rows of . or o are an empty board, or else Tomek's.
    if any(map(_TOMEK_ROW.fullmatch, texts)):
        return 0.75 if any(map(topics, texts)) and _are_bare(dot_rows, texts) else 0.05
    return 0.75 if len(dot_rows) > 1 and _are_bare(dot_rows, texts) else 0.05


def _are_bare(dot_rows: list[rows.DotRow], texts: list[str]) -> bool:
    """Whether no row mixes its dots with Tomek's other marks."""
    marks = {mark for text in texts if not text.strip("XOTxot. ") for mark in text}
    return marks <= {" ", dot_rows[0].dot}


FORMAT = Format(name="diagram", resemblance=resemblance, from_lines=read)

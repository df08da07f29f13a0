"""Splits a file into its drawings, each with the text above and below it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, dropwhile, pairwise
from typing import NamedTuple

from doublecross.games.boxes import Rule
from doublecross.records.drawing import rows
from doublecross.records.drawing.rows import DotRow
from doublecross.records.model import Line, LineError
from doublecross.records.phrases import HEADING
from doublecross.records.statements import statements_in, topics
from doublecross.records.text import lines as limits

_MAX_CHARS = 4 * 2**20
_TOO_LARGE = (
    f"a drawing may have at most {rows.MAX_DOTS:,} dots, 4 MiB and "
    f"{limits.MAX_DOCUMENT_LINES:,} lines, and this is larger"
)
_HEADING = rf"(?i).*:|\s*+(?:#.*|\W?\d++\W|(?:{HEADING}|(?:board|\w++ #) ?\d).*)"


@dataclass
class Figure:
    """The lines of one drawing."""

    above: list[Line]
    dot_rows: list[DotRow]
    box_rows: list[list[Line]] = field(default_factory=list)
    """What stands between each two rows of dots, but for comments and empty lines."""
    below: list[Line] = field(default_factory=list)
    comments: list[Line] = field(default_factory=list)
    """The lines from the first row of dots to the last that have a comment."""
    title_rule: Rule | None = None
    """A rule stated at the head of the file, which holds for a drawing that states none."""


class _Step(NamedTuple):
    """A row of dots with the lines that lead to it. At the file's end there is no row."""

    before: list[Line]
    row: DotRow | None


class _Size:
    def __init__(self) -> None:
        self._lines = self._chars = self._dots = self._start = 0

    def add(self, line: int, text: str, dots: int = 0) -> None:
        self._start = self._start or line
        self._lines += 1
        self._chars += len(text) + 7 * text.count("\t") + 1
        self._dots += dots
        is_long = self._chars > _MAX_CHARS or self._lines > limits.MAX_DOCUMENT_LINES
        if is_long or self._dots > rows.MAX_DOTS:
            raise LineError(self._start, _TOO_LARGE)


class _Growing:
    """A figure whose last row may be yet to come."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        first = figure.dot_rows[0]
        self._size = _Size()
        self._size.add(first.line, first.text, len(first.columns))
        self._inked_height = self._empty_height = 0
        self._marks_open_sticks = first.marks_open_sticks
        figure.comments += [(first.line, first.typed)] * ("#" in first.typed)

    def add(self, before: list[Line], row: DotRow) -> None:
        between = [line for line in before if not rows.is_comment(line[1])]
        height = self._height(before, row)
        if between:
            self._inked_height = max(self._inked_height, height)
        else:
            self._empty_height = max(self._empty_height, height)
        for line in before:
            self._size.add(*line)
        self._size.add(row.line, row.typed, len(row.columns))
        self.figure.comments += [at for at in (*before, (row.line, row.typed)) if "#" in at[1]]
        self._marks_open_sticks |= row.marks_open_sticks
        self.figure.box_rows.append(between)
        self.figure.dot_rows.append(row)

    def ends_before(self, before: list[Line], row: DotRow, following: _Step) -> bool:
        first, last = self.figure.dot_rows[0], self.figure.dot_rows[-1]
        if last.first_dot == "└" or row.first_dot == "┌" or row.touches_comment:
            return len(self.figure.dot_rows) > 1 or _holds_text(before, last, row)
        if _holds_text(before, last, row):
            return True
        if not all(rows.is_comment(text) for _, text in before):
            return False
        # One row of dots is no drawing, so it stays with its neighbours.
        if len(self.figure.dot_rows) < 2 or not _goes_on(row, following):
            return False
        if not _aligned(first, row) or (row.label is not None and row.label == first.label):
            return True
        if first.first_dot == "┌":
            return False
        if self._marks_open_sticks or (before and not first.touches_comment):
            return True
        # An empty row of boxes is as high as the others, however the file is spaced.
        return self._height(before, row) > (self._inked_height or self._empty_height or 1)

    def _height(self, before: list[Line], row: DotRow) -> int:
        comments = sum(rows.is_comment(text) for _, text in before)
        return row.line - self.figure.dot_rows[-1].line - 1 - comments


def figures(lines: Iterator[Line]) -> Iterator[Figure]:
    """Holds one drawing at a time, and two rows of the next."""
    growing = title_rule = None
    for (before, row), following in pairwise(chain(_steps(lines), [_Step([], None)])):
        if row is None:
            if growing:
                yield replace(growing.figure, below=before)
        elif growing is None:
            growing = _Growing(Figure(_without_labels(before), [row]))
            # Read as comments, these cannot fail, and so a fault spoils the first drawing alone.
            title_rule = statements_in((line, f"#{text}") for line, text in before).setup().rules
        elif growing.ends_before(before, row, following):
            figure = Figure([], [row], title_rule=title_rule)
            _share(before, growing.figure, figure)
            yield growing.figure
            growing = _Growing(figure)
        else:
            growing.add(before, row)


def _steps(lines: Iterator[Line]) -> Iterator[_Step]:
    before: list[Line] = []
    size, last = _Size(), None
    for line, text in limits.without_blanks(lines):
        if text == limits.OVERSIZED:
            raise LineError(line, _TOO_LARGE)
        size.add(line, text)
        row = rows.dot_row(line, text)
        follows_dots = last and not before and line - last.line <= 2
        if row is None or (last and follows_dots and rows.is_dotted_box_row(text, last)):
            before.append((line, text))
        else:
            yield _Step(before, row)
            before, size, last = [], _Size(), row
    yield _Step(before, None)


def _aligned(row: DotRow, other: DotRow) -> bool:
    return (row.dot, row.columns) == (other.dot, other.columns)


def _goes_on(row: DotRow, following: _Step) -> bool:
    before, other = following
    if other is None or _holds_text(before, row, other):
        return False
    return _aligned(row, other) or (other.line - row.line > 1 and bool(before))


def _holds_text(between: list[Line], above: DotRow, below: DotRow) -> bool:
    texts = [text for _, text in between if not rows.is_comment(text)]
    if below.line - above.line == 2 and texts and _aligned(above, below):
        # Just where a row of boxes belongs, stray marks are a mistyped one.
        (text,) = texts
        if not (rows.has_words(text) or rows.is_ruled_line(text) or re.search(r"\d", text)):
            return False
    return not all(rows.is_box_row(text, above) for text in texts)


def _without_labels(above: list[Line]) -> list[Line]:
    return list(dropwhile(lambda line: rows.is_column_labels(line[1]), reversed(above)))[::-1]


def _share(between: list[Line], upper: Figure, lower: Figure) -> None:
    """Cut the text between two drawings at a ruled line, or else at its widest gap.

    Among equal gaps, text goes up as far as a heading, unless the upper drawing's caption is
    above it.
    """
    texts = _without_labels(between)
    top = between[len(texts)][0] if len(texts) < len(between) else lower.dot_rows[0].line
    starts = [upper.dot_rows[-1].line, *(line for line, _ in texts), top]
    gaps = [b - a for a, b in pairwise(starts)]
    widest = max(gaps)
    cuts = [index for index, (_, text) in enumerate(texts) if rows.is_ruled_line(text)]
    cuts = cuts or [index for index, gap in enumerate(gaps) if gap == widest]
    is_captioned = any(topics(text) & {"turn", "last", "starts"} for _, text in upper.above)
    headings = (cut for cut in cuts[:-1] if is_captioned or re.fullmatch(_HEADING, texts[cut][1]))
    cut = next(headings, cuts[-1])
    upper.below, lower.above = texts[:cut], texts[cut:]

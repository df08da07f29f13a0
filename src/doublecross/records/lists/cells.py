"""A table's line as cells."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from doublecross.records.lists.header import names_coordinates
from doublecross.records.lists.spellings import NUMBER
from doublecross.records.model import Line, LineError
from doublecross.records.text.lines import OVERSIZED

MAX_ROW_CHARS = 10_000

# A spreadsheet's #REF! starts a broken row, not a comment.
_COMMENT = re.compile(r"\s*+#(?![A-Z/0]++[!?]|N/A)")
_RULE = re.compile(r"[\s|:+=-]++")
_REMARK = re.compile(r"(?<=\d)[ \t]++#[ ].*")


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]


def rows_of(lines: Iterable[Line]) -> Iterator[Row]:
    """The lines that hold anything but a comment or a ruled line."""
    for line, text in lines:
        if len(text) > MAX_ROW_CHARS or text == OVERSIZED:
            raise LineError(line, f"a table's row may have at most {MAX_ROW_CHARS:,} characters")
        cells = cells_of(text)
        is_comment = _COMMENT.match(text) and not (
            names_coordinates(cells) and len(cells[0].split()) <= 2
        )
        if cells and not is_comment and not ("---" in text and _RULE.fullmatch(text)):
            yield Row(line, text, cells)


def cells_of(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).replace("\u2212", "-")
    if "#" in text and '"' not in text:
        text = _REMARK.sub("", text)
    if text.lstrip().startswith("|"):
        return [cell.strip() for cell in text.strip().strip("|").split("|")]
    marks = [mark for mark in ";\t," if mark in text]
    # A stick takes three delimiters, so fewer may be part of a name.
    delimiter = min(marks, key=lambda mark: text.count(mark) < 3, default=None)
    if delimiter is None:
        return [word.strip('"') for word in text.split() if word != "#"]
    if '"' in text:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    else:
        cells = text.split(delimiter)
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def count_numbers(cells: list[str]) -> int:
    return sum(NUMBER.fullmatch(cell) is not None for cell in cells)


def is_data(cells: list[str]) -> bool:
    numbers = count_numbers(cells)
    return numbers >= 2 and 2 * numbers >= sum(map(bool, cells))

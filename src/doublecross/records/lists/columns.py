"""A table's lines as cells, and what the names in its header mean."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import NamedTuple

from doublecross.games.errors import FormatError, brief
from doublecross.records.lists.spellings import NAMES, NUMBER
from doublecross.records.model import Line, LineError
from doublecross.records.text.lines import OVERSIZED

MAX_ROW_CHARS = 10_000

# A spreadsheet's #REF! starts a broken row, and a lone # may head the column of move numbers.
_COMMENT = re.compile(r"\s*+(?://|#(?![A-Z/0]++[!?]|N/A|[,;]\s*+\w|\t\w++\t))")
_RULE = re.compile(r"[\s|:+=-]++")
_REMARK = re.compile(r"(?<=\d)[ \t]++#[ ].*")
_FULL_WIDTH = str.maketrans("\uff0c\uff1b\uff5c", ",;|")
_NAME = re.compile(NAMES.pattern, re.I)
_AXES = {"r": 0, "row": 0, "y": 0, "c": 1, "col": 1, "column": 1, "x": 1}
_ENDS = {
    **dict.fromkeys(("1", "from", "start", "src", "source"), "1"),
    **dict.fromkeys(("2", "to", "end", "dst", "dest", "target"), "2"),
    **{end: end for end in ("", "0", "a", "b", "p1", "p2", "dot1", "dot2")},
}
_COORDINATES = {
    spelling: (end, axis)
    for axis_name, axis in _AXES.items()
    for end_name, end in _ENDS.items()
    for spelling in (axis_name + end_name, end_name + axis_name)
}
_SUFFIXES = ("", "n", "no", "nr", "num", "number", "index", "idx", "id")
_COUNTERS = {
    *(noun + suffix for noun in ("move", "ply", "turn", "step") for suffix in _SUFFIXES),
    *("n", "no", "nr", "num", "number", "order", "seq"),
}
_ROW_LABELS = {"", "index", "idx", "id", "unnamed0"}
_GAMES = {noun + suffix for noun in ("game", "match", "episode") for suffix in _SUFFIXES}
_MOVERS = {
    *("player" + suffix for suffix in (*_SUFFIXES, "name")),
    *("mover", "currentplayer", "who", "by", "side", "name", "colour", "color"),
}
_STICKS = {"stick", "move", "moves", "notation", "line", "edge", "played", "movename"}
_KNOWN = {*_COORDINATES, *_STICKS, *_COUNTERS, *_GAMES, *_MOVERS}
# What spreadsheets and data frames call columns that have no names.
_PLACEHOLDERS = {
    ("a", "b", "c", "d"),
    ("0", "1", "2", "3"),
    *(tuple(f"{stem}{place}" for place in range(1, 5)) for stem in ("v", "column", "var")),
}


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]
    gap: int
    """The line breaks above it: 2 after an empty row."""
    comment: str


def rows_of(lines: Iterable[Line]) -> Iterator[Row]:
    """The lines that are neither empty nor ruled. One that is only a comment has no cells."""
    gap = 1
    for line, text in lines:
        if len(text) > MAX_ROW_CHARS or text == OVERSIZED:
            raise LineError(line, f"a table's row may have at most {MAX_ROW_CHARS:,} characters")
        cells = cells_of(text)
        remark = _REMARK.search(text) if "#" in text and '"' not in text else None
        if _COMMENT.match(text) and not (names_coordinates(cells) and len(cells[0].split()) <= 2):
            yield Row(line, text, [], gap, text)
        elif not any(cells) or ("---" in text and _RULE.fullmatch(text)):
            gap += 1
            continue
        else:
            yield Row(line, text, cells, gap, remark[0] if remark else "")
        gap = 1


def cells_of(text: str) -> list[str]:
    if '"' not in text:
        text = _REMARK.sub("", text).translate(_FULL_WIDTH)
    if text.lstrip().startswith("|"):
        return [cell.strip() for cell in text.strip().strip("|").split("|")]
    marks = [mark for mark in ";\t," if mark in text]
    # A stick takes three delimiters, so fewer may be part of a name.
    delimiter = min(marks, key=lambda mark: text.count(mark) < 3, default=None)
    if delimiter is None:
        return [word.strip('"') for word in text.split() if word != "#"]
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return list(dropwhile(lambda cell: not cell, map(str.strip, reversed(cells))))[::-1]


def count_numbers(cells: list[str]) -> int:
    return sum(NUMBER.fullmatch(cell) is not None for cell in cells)


def is_data(cells: list[str]) -> bool:
    numbers = count_numbers(cells)
    return numbers >= 2 and 2 * numbers >= sum(map(bool, cells))


@dataclass
class Header:
    names: list[str]
    coordinates: list[int]
    """The columns of r1, c1, r2 and c2, or the one column of moves in notation."""
    counters: list[int] = field(default_factory=list)
    row_labels: list[int] = field(default_factory=list)
    mover: int | None = None
    game: int | None = None
    unread: list[int] = field(default_factory=list)


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).lower())


def names_coordinates(names: list[str]) -> bool:
    meanings = {_COORDINATES[key] for key in map(_key, names) if key in _COORDINATES}
    return len(meanings) >= 3 or _is_placeholders(names)


def _is_placeholders(names: list[str]) -> bool:
    return tuple(filter(None, map(_key, names))) in _PLACEHOLDERS


def count_known(names: list[str]) -> int:
    return sum(_key(name) in _KNOWN for name in names)


def notation_column(names: list[str], cells: list[str]) -> int | None:
    """The column of moves such as `b1`, if `names` head these cells and name no coordinates."""
    pairs = enumerate(zip(map(_key, names), cells, strict=False))
    found = [at for at, (key, cell) in pairs if key in _STICKS and _NAME.fullmatch(cell)]
    is_header = count_known(names) > 1 and not names_coordinates(names)
    return found[0] if is_header and len(found) == 1 else None


def read_header(names: list[str], first_cells: list[str]) -> Header:
    keys = [_key(name) for name in names]
    if (named := notation_column(names, first_cells)) is not None:
        header = Header(names, [named])
    elif _is_placeholders(names):
        header = Header(names, [column for column, key in enumerate(keys) if key])
    else:
        header = Header(names, _coordinates(keys, names))
    for column, key in enumerate(keys):
        if column in header.coordinates:
            continue
        if key in _COUNTERS:
            header.counters.append(column)
        elif key in _ROW_LABELS:
            header.row_labels.append(column)
        elif key in _MOVERS and header.mover is None:
            header.mover = column
        elif key in _GAMES and header.game is None:
            header.game = column
        else:
            header.unread.append(column)
    return header


def _coordinates(keys: list[str], names: list[str]) -> list[int]:
    """A stick has no direction, so any two dots will do, whatever tells them apart."""
    columns: dict[tuple[str, int], list[int]] = {}
    for column, key in enumerate(keys):
        if key in _COORDINATES:
            columns.setdefault(_COORDINATES[key], []).append(column)
    ends = [end for end, axes in Counter(end for end, _ in columns).items() if axes == 2]
    lengths = [len(columns[end, axis]) for end in ends for axis in (0, 1)]
    if lengths not in ([1, 1, 1, 1], [2, 2]):
        raise FormatError(
            f"the header {brief(names)} is not that of a table of sticks: it must name "
            "r1, c1, r2 and c2 (or x1, y1, x2 and y2) once each"
        )
    dots = (zip(columns[end, 0], columns[end, 1], strict=True) for end in ends)
    return [column for pairs in dots for dot in pairs for column in dot]

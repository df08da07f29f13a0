"""`table`: a move a line, as a spreadsheet or a person writes it."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, dropwhile, islice
from typing import Any, NamedTuple

from doublecross.games.errors import brief
from doublecross.records.claims import mover_warnings
from doublecross.records.format import Format
from doublecross.records.model import Entry, Line, LineError, Options, Record
from doublecross.records.text.lines import whole_document

MAX_ROW_CHARS = 10_000
MAX_TITLE_LINES = 20

_NUMBER = re.compile(r"'?([+-]?\d{1,38}(?:[.,]\d{0,38})?(?:[eE][+-]?\d\d?)?)")
_AXES = {"r": 0, "row": 0, "y": 0, "c": 1, "col": 1, "column": 1, "x": 1}
_ENDS = {"1": 0, "from": 0, "start": 0, "2": 2, "to": 2, "end": 2}
_COORDINATES = {
    spelling: axis + end
    for axis_name, axis in _AXES.items()
    for end_name, end in _ENDS.items()
    for spelling in (axis_name + end_name, end_name + axis_name)
}
_COUNTERS = ("", "move", "ply", "turn", "n", "no", "index", "id", "unnamed0")
_MOVERS = ("player", "mover")
_PLAYERS = {"1": 1, "a": 1, "2": 2, "b": 2}


class _Row(NamedTuple):
    line: int
    cells: list[str]


class _Header(NamedTuple):
    coordinates: list[int]
    """The columns of r1, c1, r2 and c2."""
    names: list[str]


def looks_like(text: str) -> bool:
    if len(text) > MAX_ROW_CHARS:
        return False
    cells = _cells(text)
    return _is_data(cells) or _names_coordinates(cells)


def _cells(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).replace("\u2212", "-")
    delimiter = next((mark for mark in ";\t," if mark in text.strip(" ")), None)
    if delimiter is None:
        return [word.strip('"') for word in text.split() if word != "#"]
    cells = [
        cell.strip()
        for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    ]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _is_data(cells: list[str]) -> bool:
    numbers = sum(_NUMBER.fullmatch(cell) is not None for cell in cells)
    return numbers >= 2 and 2 * numbers >= sum(map(bool, cells))


def _names_coordinates(cells: list[str]) -> bool:
    return len({_key(cell) for cell in cells} & _COORDINATES.keys()) >= 3


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    document = whole_document(lines)
    yield Entry(document[0][0], lambda: _build(document, options))


def _rows(document: list[Line]) -> Iterator[_Row]:
    for line, text in document:
        if len(text) > MAX_ROW_CHARS:
            raise LineError(line, f"a table's row may have at most {MAX_ROW_CHARS:,} characters")
        cells = _cells(text)
        # A spreadsheet's #REF! starts a broken row, not a comment.
        is_comment = re.match(r"\s*#(?![A-Z/0]+[!?]|N/A)", text) and not _names_coordinates(cells)
        if cells and not is_comment:
            yield _Row(line, cells)


def _build(document: list[Line], options: Options) -> Record:
    record = Record(options.new_game())
    header, rows = _split_header(_rows(document), record.warnings)
    keys = [_key(name) for name in header.names] if header else []
    mover_column = next((column for column, key in enumerate(keys) if key in _MOVERS), None)
    movers = []
    for line, cells in rows:
        try:
            picked = _pick(cells, header) if header else _drop_margin(cells)
            record.game.play([_number(cell) for cell in picked])
        except ValueError as error:
            raise LineError(line, error) from None
        mover = (
            cells[mover_column] if mover_column is not None and mover_column < len(cells) else ""
        )
        movers.append(_PLAYERS.get(mover.lower()))
    record.warnings += mover_warnings(record.game, movers)
    return record


def _split_header(
    rows: Iterator[_Row], warnings: list[str]
) -> tuple[_Header | None, Iterator[_Row]]:
    head = list(islice(rows, MAX_TITLE_LINES + 1))
    for index, row in enumerate(head):
        if _names_coordinates(row.cells):
            return _read_header(row, warnings), chain(head[index + 1 :], rows)
        if sum(_NUMBER.fullmatch(cell) is not None for cell in row.cells) >= 3:
            break
    first_move = next((i for i, row in enumerate(head) if _is_data(row.cells)), 0)
    above = head[:first_move]
    # Four words just above the moves are a header whose names say nothing, below any title.
    if above and not (len(_drop_margin(above[-1].cells)) == 4 and _has_no_number(above[-1])):
        warnings += [f"line {row.line} is not a move, and was taken for a title" for row in above]
    return None, chain(head[first_move:], rows)


def _has_no_number(row: _Row) -> bool:
    return not any(map(_NUMBER.fullmatch, row.cells))


def _read_header(row: _Row, warnings: list[str]) -> _Header:
    keys = [_key(cell) for cell in row.cells]
    meanings = [_COORDINATES.get(key) for key in keys]
    if any(meanings.count(coordinate) != 1 for coordinate in range(4)):
        raise LineError(
            row.line,
            f"the header {brief(row.cells)} must name r1, c1, r2 and c2 (or x1, y1, x2 and y2) "
            "once each",
        )
    warnings += [
        f"column {brief(name)} was not read"
        for name, key in zip(row.cells, keys, strict=True)
        if key not in (*_COORDINATES, *_COUNTERS, *_MOVERS)
    ]
    return _Header([meanings.index(coordinate) for coordinate in range(4)], row.cells)


def _pick(cells: list[str], header: _Header) -> list[str]:
    if not max(header.coordinates) < len(cells) <= len(header.names):
        raise ValueError(
            f"this row has {len(cells)} values, but the header has {len(header.names)}"
        )
    return [cells[column] for column in header.coordinates]


def _drop_margin(cells: list[str]) -> list[str]:
    """A table that does not start in a spreadsheet's first column has empty cells before it."""
    return list(dropwhile(lambda cell: not cell, cells))


def _number(cell: str) -> Any:
    """Anything but a whole number is left for the game to refuse."""
    match = _NUMBER.fullmatch(cell)
    value = Decimal(match[1].replace(",", ".")) if match else None
    return int(value) if value is not None and value == int(value) else cell


def resemblance(texts: list[str]) -> float:
    return 0.5 * any(map(looks_like, texts))


FORMAT = Format(name="table", resemblance=resemblance, from_lines=read)

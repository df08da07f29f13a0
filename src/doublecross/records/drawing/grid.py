"""Reads the sticks and owners of one drawing, whatever characters it uses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise

from doublecross.games.errors import brief
from doublecross.games.moves import Cell, Stick
from doublecross.records.drawing import rows
from doublecross.records.drawing.rows import HORIZONTALS, VALUE, VERTICALS, DotRow
from doublecross.records.drawing.stack import Figure
from doublecross.records.model import Line, LineError

_OWNERS = {"a": 1, "1": 1, "p1": 1, "b": 2, "2": 2, "p2": 2}
_PRSBOXES_OWNERS = {"h": 1, "c": 2}
_PRSBOXES_MARKS = set("=I/HCihc")
_OPEN_STICK = re.compile(r"\.|╴\s*+╶")
_OPEN_BOXES = ("", ".", "*")
_VALUE = re.compile(rf"(?<!\S){VALUE}(?!\S)")


@dataclass
class Grid:
    rows: int
    cols: int
    sticks: list[Stick] = field(default_factory=list)
    owners: dict[Cell, int] = field(default_factory=dict)
    """Every closed box, with 0 for one that has no owner."""
    has_prsboxes_marks: bool = False
    marks_open_places: bool = False
    """As OpenSpiel and Kaggle do."""
    warnings: list[str] = field(default_factory=list)


def read_grid(figure: Figure) -> Grid:
    """Editors show a tab as 8 columns or as 4, so a drawing with tabs is read both ways."""
    typed = [(row.line, row.typed) for row in figure.dot_rows]
    tabbed = [line for line, text in chain(typed, *figure.box_rows) if "\t" in text]
    grids, faults = [], []
    for tab in (8, 4) if tabbed else (8,):
        dot_rows = [rows.dot_row(row.line, row.typed, tab) or row for row in figure.dot_rows]
        box_rows = [[(line, text.expandtabs(tab)) for line, text in at] for at in figure.box_rows]
        try:
            grids.append(_read_grid(replace(figure, dot_rows=dot_rows, box_rows=box_rows)))
        except LineError as fault:
            faults.append(fault)
    if not grids:
        raise faults[0]
    if grids[0] != grids[-1]:
        cause = "a tab was taken as 8 columns, but 4 would give another position: use spaces"
        grids[0].warnings.append(f"line {min(tabbed)}: {cause}")
    return grids[0]


def _read_grid(figure: Figure) -> Grid:
    first = figure.dot_rows[0]
    if len(figure.dot_rows) < 2:
        raise LineError(first.line, "a drawing needs at least two rows of dots, and this has one")
    _check_alone(figure.dot_rows)
    grid = Grid(len(figure.dot_rows), len(first.columns), marks_open_places=first.dot == "┼")
    for r, row in enumerate(figure.dot_rows):
        _read_dot_row(row, r, first, grid)
    _check_corners(first, figure.dot_rows[-1])
    texts = [row.text for row in figure.dot_rows]
    texts += [rows.without_comment(text) for between in figure.box_rows for _, text in between]
    marks = set().union(*texts)
    if all(right - left == 2 for left, right in pairwise(first.columns)):
        grid.has_prsboxes_marks = first.touches_comment or bool(marks & _PRSBOXES_MARKS)
    # Beside an A or a B, a C is more likely a slip or a third player.
    has_prsboxes_owners = grid.has_prsboxes_marks and not marks & set("ABab")
    names = _OWNERS | _PRSBOXES_OWNERS if has_prsboxes_owners else _OWNERS
    for r, between in enumerate(figure.box_rows):
        if between:
            _read_box_row(between[0], r, first, names, grid)
        if len(between) > 1:
            raise LineError(between[1][0], "expected a row of dots: a row of boxes takes one line")
    _settle_closed_boxes(figure, grid)
    return grid


def doubts(figure: Figure, grid: Grid) -> Iterator[str]:
    """Where two drawings look just like one, and the board's shape speaks for two."""
    if grid.marks_open_places or figure.dot_rows[0].label is not None:
        return
    one = f"read as one board of {grid.rows}x{grid.cols} dots, which a stated size would confirm"
    inner = [r for r in range(1, grid.rows - 2) if not figure.box_rows[r]]
    is_tall = grid.rows > grid.cols
    has_halves = grid.rows != grid.cols and grid.rows / 2 - 1 in inner
    if inner and any(figure.box_rows) and (is_tall or has_halves):
        line = figure.dot_rows[1 + min(inner, key=lambda r: abs(2 * r + 2 - grid.rows))].line
        yield f"line {line}: another drawing may start here, but this was {one}"
    middle = grid.cols // 2
    is_wide = grid.cols % 2 == 0 and middle >= grid.rows > 2
    if is_wide and grid.sticks and not any(c1 < middle <= c2 for _, c1, _, c2 in grid.sticks):
        yield f"this may be two drawings side by side, but was {one}"


def label_warnings(figure: Figure) -> list[str]:
    labelled = [(row.line, row.label) for row in figure.dot_rows if row.label is not None]
    steps = [(line, label - above) for (_, above), (line, label) in pairwise(labelled)]
    odd = [line for line, step in steps if step != steps[0][1] or abs(step) not in (1, 2)]
    return [f"line {line}: its label is out of step: a row may be missing" for line in odd[:1]]


def _check_alone(dot_rows: list[DotRow]) -> None:
    """A gap that no stick crosses, and that is not a box's width, parts two drawings."""
    first = dot_rows[0]
    gaps = list(pairwise(first.columns))
    widths = [right - left for left, right in gaps]
    crossed = {
        column for row in dot_rows for column, mark in enumerate(row.text) if mark in HORIZONTALS
    }
    # Where open sticks are marked, no gap of a board is empty.
    is_marked = any(row.marks_open_sticks for row in dot_rows)
    for c, (left, right) in enumerate(gaps[1:-1], 1):
        is_odd = not widths[c - 1] == widths[c] == widths[c + 1]
        is_widest = widths[c] >= max(widths[c - 1], widths[c + 1])
        stands_out = is_odd and (is_widest or widths[c - 1] == widths[c + 1])
        stands_out |= is_marked and first.text[left + 1 : right].isspace()
        if first.text[right] == "┌" or (stands_out and crossed.isdisjoint(range(left, right))):
            cause = f"column {right + 1}: this looks like two drawings side by side"
            raise LineError(first.line, f"{cause}; put one below the other, or space dots evenly")


def _check_corners(first: DotRow, last: DotRow) -> None:
    if first.first_dot == "├":
        raise LineError(first.line, "the drawing's top row, which starts with ┌, is missing")
    if first.first_dot == "┌" and last.first_dot != "└":
        raise LineError(last.line, "the drawing's bottom row, which starts with └, is missing")


def _read_dot_row(row: DotRow, r: int, first: DotRow, grid: Grid) -> None:
    line, text, columns = row.line, row.text, first.columns
    if len(row.columns) != len(columns):
        raise LineError(line, f"this row has {len(row.columns)} dots, and the first {len(columns)}")
    if row.columns != columns:
        raise LineError(line, "the dots of this row are not directly below those of the first")
    _check_margins((line, text), first)
    for c, (left, right) in enumerate(pairwise(columns)):
        ink = text[left + 1 : right].strip()
        if ink and not ink.strip(HORIZONTALS):
            grid.sticks.append((r, c, r, c + 1))
        elif _OPEN_STICK.fullmatch(ink):
            grid.marks_open_places = True
        elif ink and (first.label is None or not _VALUE.fullmatch(ink)):
            raise LineError(line, f"column {left + 2}: expected - or a space, not {brief(ink)}")


def _read_box_row(box_row: Line, r: int, first: DotRow, names: dict[str, int], grid: Grid) -> None:
    line, text, columns = box_row[0], rows.without_comment(box_row[1]), first.columns
    if first.label is not None:
        text = _without_values(text, set(columns))
    _check_margins((line, text), first)
    for c, column in enumerate(columns):
        if column >= len(text):
            break
        mark = text[column]
        if mark in VERTICALS:
            grid.sticks.append((r, c, r + 1, c))
        elif mark == "." != first.dot:
            grid.marks_open_places = True
        elif mark != " ":
            raise LineError(line, f"column {column + 1}: expected | or a space, not {brief(mark)}")
        inside = text[column + 1 : columns[c + 1]].strip() if c + 1 < len(columns) else ""
        if inside.lower() in names:
            grid.owners[r, c] = names[inside.lower()]
        elif inside not in _OPEN_BOXES:
            cause = f"a box holds A, B, 1, 2 or nothing, not {brief(inside)}"
            if inside in VERTICALS:
                cause += "; a stick stands directly below a dot"
            raise LineError(line, f"column {column + 2}: {cause}")


def _without_values(text: str, columns: set[int]) -> str:
    def blanked(value: re.Match[str]) -> str:
        return value[0] if columns.isdisjoint(range(*value.span())) else " " * len(value[0])

    return _VALUE.sub(blanked, text)


def _check_margins(line: Line, first: DotRow) -> None:
    number, text = line
    label = r"^(?:\d++|[A-Za-z])$" if first.label is not None else r"^\d++$"
    left, right = text[: first.columns[0]].strip(), text[first.columns[-1] + 1 :].strip()
    if stray := re.sub(label, "", left) or right:
        raise LineError(number, f"{brief(stray)} lies outside the drawing's dots")


def _settle_closed_boxes(figure: Figure, grid: Grid) -> None:
    drawn = set(grid.sticks)

    def is_closed(r: int, c: int) -> bool:
        across = {(r, c, r, c + 1), (r + 1, c, r + 1, c + 1)}
        return across | {(r, c, r + 1, c), (r, c + 1, r + 1, c + 1)} <= drawn

    for r, c in grid.owners:
        if not is_closed(r, c):
            line = figure.box_rows[r][0][0]
            raise LineError(line, f"box {(r, c)} has an owner but not four sides")
    for r, c, below, _ in grid.sticks:
        if below > r and is_closed(r, c):
            grid.owners.setdefault((r, c), 0)

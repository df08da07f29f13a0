"""`diagram`: a position drawn in text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from doublecross.games import DotsAndBoxes
from doublecross.games.boxes import Rule
from doublecross.games.errors import FormatError, brief
from doublecross.games.moves import Cell, Stick
from doublecross.games.setup import Setup
from doublecross.records.format import Format
from doublecross.records.model import Entry, Line, LineError, Options, Record, lacking
from doublecross.records.text.lines import whole_document, without_blanks

_DOT_ROW = re.compile(r"[\s\d]*+\+[-\s]++\+")
_PLAYERS = {"a": 1, "1": 1, "b": 2, "2": 2}
_RULE = re.compile(r"\b(classic|alternate)\b")
_TO_MOVE = re.compile(r"\b([ab12])(?: to (?:move|play)|'s (?:move|turn))\b")
_MOVED_LAST = re.compile(r"\b([ab12]) moved last\b")
_SIZE = re.compile(r"\b(\d{1,9}) ?x ?(\d{1,9}) (boxes|dots)\b")
# The column letters of a labelled board, and what `judge` and `solve` print below one.
_OUR_OWN = re.compile(
    r"([a-z] +)*[a-z]|(score|result|decided|recorded|value|best move.*|line|searched):.*"
)


@dataclass
class _Drawing:
    rows: int
    cols: int
    sticks: list[Stick] = field(default_factory=list)
    owners: dict[Cell, int] = field(default_factory=dict)


def looks_like(text: str) -> bool:
    return _DOT_ROW.match(text) is not None


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    document = [(line, text.expandtabs()) for line, text in whole_document(without_blanks(lines))]
    yield Entry(document[0][0], lambda: _build(document, options))


def _build(document: list[Line], options: Options) -> Record:
    dot_rows = [index for index, (_, text) in enumerate(document) if looks_like(text)]
    if len(dot_rows) < 2:
        raise FormatError("a diagram needs at least two rows of dots, drawn as +")
    drawing = _read_drawing(document, dot_rows)
    caption, warnings = _read_caption(document[: dot_rows[0]] + document[dot_rows[-1] + 1 :])
    for rows, cols, unit in _SIZE.findall(caption):
        rim = unit == "boxes"
        if (int(rows) + rim, int(cols) + rim) != (drawing.rows, drawing.cols):
            raise FormatError(
                f"the caption says {rows}x{cols} {unit}, "
                f"but the drawing has {drawing.rows}x{drawing.cols} dots"
            )
    rule = _only(_RULE, caption, "rules")
    empty = options.new_game(
        Setup(rows=drawing.rows, cols=drawing.cols, rules=Rule(rule) if rule else None)
    )
    extra_turn = empty.extra_turn
    player = _stated_player(caption, extra_turn) or options.player
    game = DotsAndBoxes.from_position(
        empty.rows,
        empty.cols,
        extra_turn,
        sticks=drawing.sticks,
        owners=drawing.owners,
        player=player or _counted_player(drawing, extra_turn),
    )
    if not player and extra_turn and not game.is_over and _may_hold_double_cross(drawing.owners):
        raise lacking(
            "turn",
            "whose turn it is cannot be told from this drawing under the classic rule, "
            'and it has no caption such as "classic, B to move"',
        )
    return Record(game, warnings=warnings)


def _read_caption(lines: list[Line]) -> tuple[str, list[str]]:
    caption, warnings = [], []
    for line, text in lines:
        words = " ".join(text.lower().split())
        if re.match(r"[\d ]*+[-+|][-+|ab12 ]*$", words):
            raise LineError(
                line, "this looks like part of the drawing, but is outside its rows of +"
            )
        if _OUR_OWN.fullmatch(words):
            continue
        if any(pattern.search(words) for pattern in (_RULE, _TO_MOVE, _MOVED_LAST, _SIZE)):
            caption.append(words)
        else:
            warnings.append(f"line {line} is neither drawing nor caption, and was not read")
    return "\n".join(caption), warnings


def _only(pattern: re.Pattern[str], caption: str, what: str) -> str | None:
    found: set[str] = set(pattern.findall(caption))
    if len(found) > 1:
        raise FormatError(f"the caption names two {what}: {' and '.join(sorted(found))}")
    return found.pop() if found else None


def _stated_player(caption: str, extra_turn: bool) -> int | None:
    if name := _only(_TO_MOVE, caption, "players to move"):
        return _PLAYERS[name]
    if "game over" in caption and (name := _only(_MOVED_LAST, caption, "last movers")):
        return _PLAYERS[name] if extra_turn else 3 - _PLAYERS[name]
    return None


def _counted_player(drawing: _Drawing, extra_turn: bool) -> int:
    """Every stick passes the turn, but under the classic rule not one that closes a box."""
    return 1 + (len(drawing.sticks) - extra_turn * len(drawing.owners)) % 2


def _may_hold_double_cross(owners: dict[Cell, int]) -> bool:
    """If one stick may have closed two boxes, the boxes no longer count the extra turns."""
    return any(
        owner in (owners.get((r + 1, c)), owners.get((r, c + 1)))
        for (r, c), owner in owners.items()
    )


def _dot_columns(text: str) -> list[int]:
    return [match.start() for match in re.finditer(r"\+", text)]


def _read_drawing(document: list[Line], dot_rows: list[int]) -> _Drawing:
    columns = _dot_columns(document[dot_rows[0]][1])
    drawing = _Drawing(len(dot_rows), len(columns))
    for r, index in enumerate(dot_rows):
        _read_dot_row(document[index], r, columns, drawing)
    for r, (above, below) in enumerate(pairwise(dot_rows)):
        between = document[above + 1 : below]
        if between:
            _read_box_row(between[0], r, columns, drawing)
        if len(between) > 1:
            raise LineError(between[1][0], "expected a row of dots: a row of boxes takes one line")
    return drawing


def _read_dot_row(line: Line, r: int, columns: list[int], drawing: _Drawing) -> None:
    number, text = line
    found = _dot_columns(text)
    if len(found) != len(columns):
        raise LineError(number, f"this row has {len(found)} dots, and the first {len(columns)}")
    if found != columns:
        raise LineError(number, "the dots of this row are not directly below those of the first")
    _check_margins(line, columns)
    for c, (left, right) in enumerate(pairwise(columns)):
        ink = text[left + 1 : right].strip()
        if ink.strip("-"):
            raise LineError(number, f"column {left + 2}: expected - or a space, not {brief(ink)}")
        if ink:
            drawing.sticks.append((r, c, r, c + 1))


def _read_box_row(line: Line, r: int, columns: list[int], drawing: _Drawing) -> None:
    number, text = line
    _check_margins(line, columns)
    for c, column in enumerate(columns):
        if column >= len(text):
            break
        if text[column] == "|":
            drawing.sticks.append((r, c, r + 1, c))
        elif text[column] != " ":
            cause = f"expected | or a space, not {brief(text[column])} (a file holds one drawing)"
            raise LineError(number, f"column {column + 1}: {cause}")
        inside = text[column + 1 : columns[c + 1]].strip() if c + 1 < len(columns) else ""
        if inside.lower() in _PLAYERS:
            drawing.owners[r, c] = _PLAYERS[inside.lower()]
        elif inside:
            cause = f"a box holds A, B, 1, 2 or nothing, not {brief(inside)}"
            raise LineError(number, f"column {column + 2}: {cause}")


def _check_margins(line: Line, columns: list[int]) -> None:
    number, text = line
    label = text[: columns[0]].strip()
    if stray := ("" if label.isdigit() else label) or text[columns[-1] + 1 :].strip():
        raise LineError(number, f"{brief(stray)} lies outside the drawing's dots")


def resemblance(texts: list[str]) -> float:
    return 0.75 * any(map(looks_like, texts))


FORMAT = Format(name="diagram", resemblance=resemblance, from_lines=read)

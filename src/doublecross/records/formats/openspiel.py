"""`openspiel`: the action ids and action strings of OpenSpiel's `dots_and_boxes`."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import cast

from doublecross.games import DotsAndBoxes, Kind
from doublecross.games.boxes import Rule
from doublecross.games.errors import FormatError, brief
from doublecross.games.moves import Stick
from doublecross.games.setup import Setup
from doublecross.records.claims import mover_warnings
from doublecross.records.format import Capacity, Format
from doublecross.records.model import Entry, Line, Options, Record, lacking
from doublecross.records.text.lines import whole_document, without_blanks

_FIXED = Setup(game=Kind.boxes, rules=Rule.classic)
ACTION_STRING = re.compile(r"\s*P([12])\(\s*([hv])\s*,\s*(\d{1,19})\s*,\s*(\d{1,19})\s*\)", re.I)
_WORD = re.compile(r"P[12]\([^()]{0,60}\)|[^\s,;]+", re.I)


def action_of(stick: Stick, rows: int, cols: int) -> int:
    """A stick's action id on a board of `rows` x `cols` dots."""
    r, c, r2, _ = stick
    return r * (cols - 1) + c if r == r2 else rows * (cols - 1) + r * cols + c


def stick_of(action: int, rows: int, cols: int) -> Stick:
    horizontals = rows * (cols - 1)
    total = horizontals + cols * (rows - 1)
    if not 0 <= action < total:
        raise FormatError(
            f"action {brief(action)} is off the board of {rows - 1}x{cols - 1} boxes "
            f"(actions 0 to {total - 1})"
        )
    if action < horizontals:
        r, c = divmod(action, cols - 1)
        return (r, c, r, c + 1)
    r, c = divmod(action - horizontals, cols)
    return (r, c, r + 1, c)


def from_json(value: object, options: Options) -> Record:
    if not isinstance(value, list):
        raise FormatError(f"expected a list of OpenSpiel actions, not {brief(value)}")
    if options.setup.rows is None:
        raise lacking(
            "size",
            "a list of moves looks like [[0,0,0,1], [0,0,1,0]]; a flat list is read as "
            "OpenSpiel actions, which do not state the board's size",
        )
    game = options.new_game(_FIXED)
    movers = []
    for number, action in enumerate(value, 1):
        try:
            mover, stick = _read_action(action, game.rows, game.cols)
        except FormatError as error:
            raise FormatError(f"move {number}: {error}") from None
        game.move(*stick)
        movers.append(mover)
    return Record(game, warnings=mover_warnings(game, movers))


def _read_action(action: object, rows: int, cols: int) -> tuple[int | None, Stick]:
    if type(action) is int:
        return (None, stick_of(action, rows, cols))
    match = ACTION_STRING.fullmatch(action.strip()) if isinstance(action, str) else None
    if not match:
        raise FormatError(f"expected an action id or a string like P1(h,0,1), not {brief(action)}")
    r, c = int(match[3]), int(match[4])
    return (int(match[1]), (r, c, r, c + 1) if match[2] in "hH" else (r, c, r + 1, c))


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    """Read actions without brackets: a game a line, or one game with an action a line."""
    lines = without_blanks(lines)
    first = next(lines)
    lines = chain([first], lines)
    if len(_WORD.findall(first[1])) == 1:
        lines = iter([(first[0], " ".join(text for _, text in whole_document(lines)))])
    for line, text in lines:
        words = _WORD.findall(text)
        actions = [int(word) if re.fullmatch(r"-?\d{1,38}", word) else word for word in words]
        yield Entry(line, partial(from_json, actions, options))


def write(record: Record) -> str:
    game = cast(DotsAndBoxes, record.game)
    actions = [action_of(stick, game.rows, game.cols) for stick in game.history]
    return json.dumps(actions, separators=(",", ":"))


def resemblance(texts: list[str]) -> float:
    return 0.65 * bool(ACTION_STRING.match(texts[0]))


FORMAT = Format(
    name="openspiel",
    resemblance=resemblance,
    from_json=from_json,
    from_lines=read,
    write=write,
    holds=Capacity(fixed=_FIXED, assumed=_FIXED),
)

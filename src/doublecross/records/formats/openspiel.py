"""`openspiel`: the actions and serialized states of OpenSpiel's `dots_and_boxes`."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, groupby
from operator import itemgetter
from typing import cast

from doublecross.games import DotsAndBoxes, Kind
from doublecross.games.boxes import Rule
from doublecross.games.errors import FormatError, brief
from doublecross.games.moves import Stick
from doublecross.games.setup import Setup
from doublecross.records.claims import mover_warnings
from doublecross.records.comments import with_comments
from doublecross.records.format import Capacity, Format
from doublecross.records.model import Entry, Line, LineError, Options, Record, lacking
from doublecross.records.text.lines import is_comment, whole_document

_FIXED = Setup(game=Kind.boxes, rules=Rule.classic)
ACTION_STRING = re.compile(r"\s*P([12])\(\s*([hv])\s*,\s*(\d{1,19})\s*,\s*(\d{1,19})\s*\)", re.I)
_WORD = re.compile(r"P[12]\([^()]{0,60}\)|[^\s,;]+", re.I)
_SECTION = re.compile(r"\s*+\[(meta|game|state)\]", re.I)
_GAME = re.compile(r"dots_and_boxes(?:\((.*)\))?", re.I)
_DEFAULT_BOXES = 2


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
    if "size" in options.gaps():
        raise lacking(
            "size",
            "a list of moves looks like [[0,0,0,1], [0,0,1,0]]; a flat list is read as "
            "OpenSpiel actions, which do not state the board's size",
        )
    game = options.new_game(_FIXED)
    movers = [_play(game, action) for action in value]
    return Record(game, warnings=mover_warnings(game, movers), spellings=_spellings(value))


def _spellings(actions: Iterable[object]) -> list[str]:
    return ["".join(str(action).split()) for action in actions]


def _play(game: DotsAndBoxes, action: object) -> int | None:
    """Return who is said to make the move."""
    try:
        mover, stick = _read_action(action, game.rows, game.cols)
    except FormatError as error:
        raise FormatError(f"move {game.ply + 1}: {error}") from None
    game.move(*stick)
    return mover


def _read_action(action: object, rows: int, cols: int) -> tuple[int | None, Stick]:
    if type(action) is int:
        return (None, stick_of(action, rows, cols))
    match = ACTION_STRING.fullmatch(action.strip()) if isinstance(action, str) else None
    if not match:
        raise FormatError(f"expected an action id or a string like P1(h,0,1), not {brief(action)}")
    r, c = int(match[3]), int(match[4])
    return (int(match[1]), (r, c, r, c + 1) if match[2] in "hH" else (r, c, r + 1, c))


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    """Read serialized states, or bare actions: a game a line, or one game with an action a line."""
    if (first := next(lines, None)) is None:
        raise FormatError("the file holds nothing but comments")
    lines = chain([first], lines)
    if _SECTION.fullmatch(first[1]):
        for _, state in groupby(_by_state(lines), key=itemgetter(0)):
            document = whole_document(line for _, line in state)
            yield Entry(document[0][0], partial(_from_serialized, document, options))
        return
    if len(_WORD.findall(first[1])) == 1:
        lines = iter([(first[0], " ".join(text for _, text in whole_document(lines)))])
    for line, text in lines:
        yield Entry(line, partial(from_json, _actions(text), options))


def _actions(text: str) -> list[int | str]:
    words = _WORD.findall(text.partition("#")[0])
    return [int(word) if re.fullmatch(r"-?\d{1,38}", word) else word for word in words]


def _by_state(lines: Iterator[Line]) -> Iterator[tuple[int, Line]]:
    """Count the games of a file: a section after [State] opens the next."""
    count, in_state = 0, False
    for line in lines:
        if section := _SECTION.fullmatch(line[1]):
            count += in_state
            in_state = section[1].lower() == "state"
        yield count, line


def _from_serialized(document: list[Line], options: Options) -> Record:
    game, section = None, ""
    warnings: list[str] = []
    movers: list[int | None] = []
    actions: list[int | str] = []
    for line, text in document:
        try:
            if heading := _SECTION.fullmatch(text):
                section = heading[1].lower()
            elif section == "game" and game is None:
                game = options.new_game(_stated_setup(text.strip(), warnings))
            elif section == "state" and game is not None:
                actions += _actions(text)
                movers += [_play(game, action) for action in actions[len(movers) :]]
            elif section != "state" and text.lower().split() != ["version:", "1"]:
                warnings.append(f"line {line}: {brief(text.strip())} was not read")
        except ValueError as error:
            raise LineError(line, error) from None
    if game is None or section != "state":
        raise FormatError("a serialized state needs a game under [Game], and then [State]")
    warnings += mover_warnings(game, movers)
    return Record(game, warnings=warnings, spellings=_spellings(actions))


def _stated_setup(text: str, warnings: list[str]) -> Setup:
    if not (match := _GAME.fullmatch(text)):
        raise FormatError(f"the game is {brief(text)}, not dots_and_boxes")
    boxes: dict[str, int] = {}
    for parameter in filter(None, (match[1] or "").lower().replace(" ", "").split(",")):
        name, _, value = parameter.partition("=")
        if name in ("num_rows", "num_cols"):
            if name in boxes or not re.fullmatch(r"[1-9][0-9]{0,16}", value):
                raise FormatError(f"{name} must be one count of boxes, not {brief(value)}")
            boxes[name] = int(value)
        elif name != "utility_margin":  # It changes OpenSpiel's returns, and not the play.
            warnings.append(f"the game's parameter {brief(parameter)} was not read")
    rows, cols = (boxes.get(name, _DEFAULT_BOXES) + 1 for name in ("num_rows", "num_cols"))
    return replace(_FIXED, rows=rows, cols=cols)


def write(record: Record) -> str:
    game = cast(DotsAndBoxes, record.game)
    actions = [action_of(stick, game.rows, game.cols) for stick in game.history]
    return json.dumps(actions, separators=(",", ":"))


def resemblance(texts: list[str]) -> float:
    first = next((text for text in texts if not is_comment(text)), "")
    return 0.95 if _SECTION.fullmatch(first) else 0.65 * bool(ACTION_STRING.match(first))


FORMAT = Format(
    name="openspiel",
    resemblance=resemblance,
    from_json=from_json,
    from_lines=partial(with_comments, read),
    write=write,
    holds=Capacity(fixed=_FIXED, assumed=_FIXED),
)

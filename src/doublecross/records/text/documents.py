"""Finds the games in a file of JSON or pasted Python, one at a time."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from doublecross.games.errors import brief
from doublecross.records.model import Line, LineError
from doublecross.records.text.brackets import Cursor
from doublecross.records.text.lines import OVERSIZED, TOO_LARGE, whole_document
from doublecross.records.text.shapes import are_games, is_stick_object
from doublecross.records.text.values import UNCLOSED, clean_value, read_value

_ASSIGNMENT = r"[A-Za-z_]\w{0,99}+ (?:[ ]*+ : [^=\n]{1,99}+)? [ ]*+ = [ ]*+"
OPENS_DOCUMENT = re.compile(
    rf"\s*+ (?:{_ASSIGNMENT})? (?P<value> (?:(?:np\.|numpy\.)?array)? [\[({{] )", re.VERBOSE
)
# A longer line may hold many games, which would take ten times its size if decoded at once.
_DECODED_AT_ONCE = 2**16
_LIST_ENDS = ("", "]", ")")


class Document(NamedTuple):
    line: int
    value: Any
    number: int | None = None
    """Its place in a list of games, where its line does not tell it from the others."""


def read_documents(lines: Iterator[Line], format: str | None) -> Iterator[Document | LineError]:
    """Yield each game or its fault, whether it has a line, many, or a place in a list of games."""
    cursor = Cursor(lines)
    one_a_line = False
    while cursor.next_line():
        line, text = cursor.line, cursor.text
        if len(text) <= _DECODED_AT_ONCE and (value := clean_value(text)) is not None:
            yield from _games_in(line, value, format)
            one_a_line = True
        elif text == OVERSIZED:
            yield LineError(line, TOO_LARGE)
        else:
            opening = OPENS_DOCUMENT.match(text)
            may_span = opening and (not one_a_line or opening.end() == len(text))
            cursor.spans_lines = None if may_span else False
            yield from _rest_of_line(cursor, format)
            one_a_line = cursor.line == line and (one_a_line or opening is not None)


def _games_in(line: int, value: Any, format: str | None) -> list[Document]:
    games = value if isinstance(value, list) and are_games(value, format) else [value]
    return [Document(line, game, n if len(games) > 1 else None) for n, game in enumerate(games, 1)]


def _rest_of_line(cursor: Cursor, format: str | None) -> Iterator[Document | LineError]:
    """Files joined by `cat` may share a line."""
    while cursor.next_in_line():
        if opening := OPENS_DOCUMENT.match(cursor.text, cursor.column):
            cursor.column = opening.start("value")
        if _opens_list_of_games(cursor, format):
            yield from _listed_games(cursor)
            _skip(cursor, ";")
            continue
        line, column = cursor.line, cursor.column
        lines = _with_trailing_text(cursor, whole_document(cursor.through_value()))
        try:
            yield from _games_in(line, read_value(lines, column), format)
        except LineError as error:
            if len(lines) > 1:  # A lost bracket makes the games after it seem part of one.
                error.args = (f"{error}; lines {lines[0][0]} to {lines[-1][0]} were not read",)
            yield error


def _with_trailing_text(cursor: Cursor, lines: list[Line]) -> list[Line]:
    """What follows a value on its line, and is not another, is a fault in that value."""
    end = cursor.column
    _skip(cursor, ";")
    if cursor.next_in_line() and not OPENS_DOCUMENT.match(cursor.text, cursor.column):
        lines[-1] = (cursor.line, lines[-1][1] + cursor.text[end:])
        cursor.column = len(cursor.text)
    return lines


def _skip(cursor: Cursor, character: str) -> bool:
    found = cursor.next_in_line() == character
    cursor.column += found
    return found


def _opens_list_of_games(cursor: Cursor, format: str | None) -> bool:
    if cursor.text[cursor.column] not in "[(":
        return False
    cursor.mark()
    cursor.column += 1
    if cursor.next_character() == "{":
        is_list_of_games = True
        with suppress(LineError):  # An object that is too large is a game, which will fail alone.
            is_list_of_games = not is_stick_object(next(_first_items(cursor), None))
    else:
        is_list_of_games = are_games(_first_items(cursor), format)
    cursor.back_to_mark()
    return is_list_of_games


def _first_items(cursor: Cursor) -> Iterator[Any]:
    """A faulty item is None. Where the commas fail, the list is not read item by item."""
    while cursor.next_character() not in _LIST_ENDS:
        if cursor.text == OVERSIZED:
            cursor.column = len(OVERSIZED)
            yield None
            continue
        lines = whole_document(cursor.through_value())
        if cursor.next_character() not in _LIST_ENDS and not _skip(cursor, ","):
            return
        try:
            yield read_value(lines, 0)
        except LineError:
            yield None


def _listed_games(cursor: Cursor) -> Iterator[Document | LineError]:
    """The games of the list that opens at the cursor. A fault in one spoils no other."""
    cursor.column += 1
    for number in count(1):
        if cursor.next_character() in _LIST_ENDS:
            break
        line, column, parts = cursor.line, cursor.column, cursor.through_value()
        shares_line = bool(cursor.text[max(column - 99, 0) : column].strip())
        try:
            value = read_value(whole_document(parts), column)
        except LineError as error:
            deque(parts, maxlen=0)  # The rest of a game that is too large.
            if cursor.text != OVERSIZED and not cursor.next_character():
                yield LineError(error.line, f"{error}; nothing from line {line} on was read")
                return
            yield error
        else:
            yield Document(line, value, number if shares_line else None)
        yield from _pass_comma(cursor)
    if not cursor.next_character():
        yield LineError(cursor.line, f"not valid JSON: {UNCLOSED}")
    cursor.column += 1


def _pass_comma(cursor: Cursor) -> Iterator[LineError]:
    lost_with_its_line = cursor.text == OVERSIZED
    if lost_with_its_line or cursor.next_character() in _LIST_ENDS or _skip(cursor, ","):
        return
    near = brief(cursor.text[cursor.column : cursor.column + 20])
    cause = f"column {cursor.column + 1}, at {near}: expecting ',' between games"
    yield LineError(cursor.line, f"not valid JSON: {cause}")
    if _skip(cursor, "}"):
        _skip(cursor, ",")

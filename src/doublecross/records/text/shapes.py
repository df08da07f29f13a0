"""What a decoded list holds, going by its shape: moves, or whole games."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from doublecross.games import Kind
from doublecross.records.lists.columns import names_coordinates, read_header

_TELLING_ITEMS = 32
CODE_OPENINGS = tuple(f"{kind}_" for kind in Kind)
_TOMEK_CELLS = list("XOTxot.")
_NAME = re.compile(r"\s*+[^\W\d_]")
_ACTION = re.compile(r"\s*(P\d\s*\(|\d+\s*$)", re.IGNORECASE)


def as_sticks(moves: list[Any]) -> list[Any]:
    """The moves as four values each, if the first is a pair of dots or an object."""
    if not (moves and (_is_pair_of_dots(moves[0]) or isinstance(moves[0], dict))):
        return moves
    return [_as_stick(move) for move in moves]


def _as_stick(move: Any) -> Any:
    if is_stick_object(move):
        if len(move) == 4:
            values = list(move.values())
            return [values[column] for column in read_header(list(move), []).coordinates]
        move = list(move.values()) if len(move) == 2 else move
    return move[0] + move[1] if _is_pair_of_dots(move) else move


def is_stick_object(item: object) -> bool:
    """Whether an object is a move: `{"from": ..., "to": ...}`, or with a table's headings."""
    names = list(item) if isinstance(item, dict) and "moves" not in item else []
    return names == ["from", "to"] or names_coordinates(names)


def tomek_rows(value: Any) -> list[str] | None:
    """The rows of a Tomek board that is given as strings, or as lists of characters."""
    is_board = isinstance(value, list) and value and all(map(_is_tomek_row, value))
    return list(map("".join, value)) if is_board else None


def _is_tomek_row(row: Any) -> bool:
    return isinstance(row, str | list) and len(row) == 4 and all(map(_TOMEK_CELLS.count, row))


def holds_actions(value: list[Any]) -> bool:
    """Whether a list is OpenSpiel's: numbers or `P1(h,0,1)`, and not sticks or their names."""
    if not value or any(isinstance(move, list | dict) for move in value):
        return False
    return not isinstance(value[0], str) or _ACTION.match(value[0]) is not None


def are_games(items: Iterable[Any], format: str | None) -> bool:
    """Whether a list's items are games. It takes no more of them than it needs to tell."""
    rows = []
    for item in islice(items, _TELLING_ITEMS):
        if isinstance(item, str):
            return item.lower().startswith(CODE_OPENINGS)
        if is_stick_object(item) or _is_tomek_row(item):
            return False
        if (
            isinstance(item, dict)
            or tomek_rows(item)
            or (format == "openspiel" and isinstance(item, list))
        ):
            return True
        if not isinstance(item, list) or not item:
            continue
        if _is_stick(item) or _is_pair_of_dots(item):
            return False
        if all(
            isinstance(move, list) or (isinstance(move, str) and _NAME.match(move)) for move in item
        ):
            return True
        rows.append(item)
    if format is not None or (len(rows) == 2 and _is_stick(rows[0] + rows[1])):
        return False
    games = [row for row in rows if could_be_actions(row)]
    return 2 * len(games) >= len(rows) and any(len(row) != 4 for row in games)


def could_be_actions(row: Any) -> bool:
    """No action is played twice, whereas every stick repeats its row or its column."""
    return isinstance(row, list) and all(type(n) is int for n in row) and len(set(row)) == len(row)


def _is_stick(item: list[Any]) -> bool:
    are_integers = [type(value) for value in item] == [int] * 4
    return are_integers and abs(item[0] - item[2]) + abs(item[1] - item[3]) == 1


def _is_pair_of_dots(item: object) -> bool:
    if not isinstance(item, list) or len(item) != 2:
        return False
    return all(isinstance(dot, list) and len(dot) == 2 and type(dot[0]) is not list for dot in item)

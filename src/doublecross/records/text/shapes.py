"""What a decoded list holds, going by its shape: moves, or whole games."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from doublecross.games import Kind

_TELLING_ITEMS = 32
_CODE_OPENINGS = tuple(f"{kind}_" for kind in Kind)
_ACTION = re.compile(r"\s*(P\d\s*\(|\d+\s*$)", re.IGNORECASE)


def as_sticks(moves: Any) -> Any:
    """The moves, with pairs of dots joined. Only the first is looked at unless it is a pair."""
    if not (isinstance(moves, list) and moves and _is_pair_of_dots(moves[0])):
        return moves
    return [move[0] + move[1] if _is_pair_of_dots(move) else move for move in moves]


def holds_actions(value: object) -> bool:
    """Whether a list is OpenSpiel's: numbers or `P1(h,0,1)`, and not sticks or their names."""
    if not isinstance(value, list) or not value or isinstance(value[0], list):
        return False
    if any(isinstance(move, list) for move in value):
        return False
    return not isinstance(value[0], str) or _ACTION.match(value[0]) is not None


def are_games(items: Iterable[Any], format: str | None) -> bool:
    """Whether a list's items are games. It takes no more of them than it needs to tell."""
    rows = []
    for item in islice(items, _TELLING_ITEMS):
        if isinstance(item, str):
            return item.lower().startswith(_CODE_OPENINGS)
        if isinstance(item, dict) or (format == "openspiel" and isinstance(item, list)):
            return True
        if not isinstance(item, list) or not item:
            continue
        if _is_stick(item) or _is_pair_of_dots(item):
            return False
        if all(isinstance(move, list) or _is_name(move) for move in item):
            return True
        rows.append(item)
    if format is not None or (len(rows) == 2 and _is_stick(rows[0] + rows[1])):
        return False
    games = [row for row in rows if could_be_actions(row)]
    return 2 * len(games) >= len(rows) and any(len(row) != 4 for row in games)


def could_be_actions(row: Any) -> bool:
    """No action is played twice, whereas every stick repeats its row or its column."""
    try:
        distinct = isinstance(row, list) and len(set(row)) == len(row)
    except TypeError:
        return False
    return distinct and all(type(action) is int for action in row)


def _is_name(move: object) -> bool:
    return isinstance(move, str) and move.lstrip()[:1].isalpha()


def _is_stick(item: list[Any]) -> bool:
    if len(item) != 4:
        return False
    r1, c1, r2, c2 = item
    if not (type(r1) is type(c1) is type(r2) is type(c2) is int):
        return False
    return bool(abs(r1 - r2) + abs(c1 - c2) == 1)


def _is_pair_of_dots(item: object) -> bool:
    if not isinstance(item, list) or len(item) != 2:
        return False
    return all(isinstance(dot, list) and len(dot) == 2 and type(dot[0]) is not list for dot in item)

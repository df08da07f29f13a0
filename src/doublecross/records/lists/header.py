"""What the names in a table's header mean."""

import re
from collections import Counter
from dataclasses import dataclass, field

from doublecross.games.errors import FormatError, brief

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
_KNOWN = {*_COORDINATES, *_COUNTERS, *_GAMES, *_MOVERS}
# What spreadsheets and data frames call columns that have no names.
_PLACEHOLDERS = {
    ("a", "b", "c", "d"),
    ("0", "1", "2", "3"),
    *(tuple(f"{stem}{place}" for place in range(1, 5)) for stem in ("v", "column", "var")),
}


@dataclass
class Header:
    names: list[str]
    coordinates: list[int]
    """The columns of r1, c1, r2 and c2."""
    counters: list[int] = field(default_factory=list)
    row_labels: list[int] = field(default_factory=list)
    mover: int | None = None
    game: int | None = None
    unread: list[int] = field(default_factory=list)


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def names_coordinates(names: list[str]) -> bool:
    meanings = {_COORDINATES[key] for key in map(_key, names) if key in _COORDINATES}
    return len(meanings) >= 3 or _is_placeholders(names)


def _is_placeholders(names: list[str]) -> bool:
    return tuple(filter(None, map(_key, names))) in _PLACEHOLDERS


def count_known(names: list[str]) -> int:
    return sum(_key(name) in _KNOWN for name in names)


def read_header(names: list[str]) -> Header:
    keys = [_key(name) for name in names]
    if _is_placeholders(names):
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

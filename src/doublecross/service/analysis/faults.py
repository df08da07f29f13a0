"""A file's errors as data, with each bad move found in the file's own text.

The JSON readers know only the line on which a game begins, and a championship record is one long
line. So the move that an error quotes is looked for in that game's text.
"""

import re
from bisect import bisect_right

from doublecross.games.errors import FormatError
from doublecross.games.moves import Move
from doublecross.games.notation import move_name
from doublecross.records.reader import place
from doublecross.service.analysis.answers import Fault, SpeltMove

_ABOUT_A_MOVE = re.compile(r": move \d+: (.*)")
_QUOTED = re.compile(r"(?:the file spells it|, not|^) ?'([^']+)'|^(\w+) names a ")
_SPELLING = re.compile(r"; the file spells it '[^']+'")
_PAIR = re.compile(r"\((-?\d{1,9}), (-?\d{1,9})\)")
_IN_DOTS = re.compile(r"(the stick from \(\d+, \d+\) to|cell) \(\d+, \d+\)(?= is already)")
_BETWEEN_NUMBERS = r"[][(),;\s-]{1,40}?"


def faults_of(errors: list[FormatError], text: str, game_lines: list[int | None]) -> list[Fault]:
    """`game_lines` are those on which the file's good games begin."""
    lines = text.split("\n")
    starts = sorted({line for line in [*game_lines, *(error.line for error in errors)] if line})
    faults = []
    for error in errors:
        cause, move = str(error), None
        if error.line and (about := _ABOUT_A_MOVE.search(cause)):
            following = bisect_right(starts, error.line)
            end = starts[following] - 1 if following < len(starts) else None
            move = _move_in("\n".join(lines[error.line - 1 : end]), error.line, about[1])
        if move and error.line:
            cause = _reworded(cause, error.line, move)
        faults.append(Fault(cause=cause, missing=error.missing, line=error.line, move=move))
    return faults


def _move_in(text: str, first_line: int, cause: str) -> SpeltMove | None:
    """Find the move that `cause` speaks of. Where that is in doubt, nothing is pointed out."""
    patterns = _patterns(cause)
    matches = list(re.finditer("|".join(patterns), text)) if patterns else []
    # A repeated move is there twice, unless the first has another spelling or an earlier line.
    if not matches or len(matches) > 1 + ("is already" in cause):
        return None
    match = matches[-1]
    before = text[: match.start()]
    column = len(before) - before.rfind("\n") - 1
    return SpeltMove(text=match[0], line=first_line + before.count("\n"), column=column)


def _patterns(cause: str) -> list[str]:
    if quoted := _QUOTED.search(cause):
        return [rf"(?<!\w){re.escape(quoted[1] or quoted[2])}(?!\w)"]
    pairs = [(int(row), int(column)) for row, column in _PAIR.findall(cause)]
    if cause.startswith("cell") and pairs:
        orders: list[Move] = [pairs[0]]
    elif len(pairs) == 2:
        orders = [(*pairs[0], *pairs[1]), (*pairs[1], *pairs[0])]
    elif pairs:
        return _with_a_dot(*pairs[0])
    else:
        return []
    named = [rf"\b{move_name(orders[0])}\b"] if "is already" in cause else []
    return [*named, *(_whole(_BETWEEN_NUMBERS.join(map(str, order))) for order in orders)]


def _with_a_dot(row: int, column: int) -> list[str]:
    """An error about a stick that leaves the board names only the dot that is outside."""
    dot, other = (_BETWEEN_NUMBERS.join(pair) for pair in ([f"{row}", f"{column}"], [r"\d+"] * 2))
    return [_whole(_BETWEEN_NUMBERS.join(ends)) for ends in ([dot, other], [other, dot])]


def _whole(numbers: str) -> str:
    """Match numbers that have a bracket or a line to themselves, and so are not two moves' ends."""
    return rf"[\[(]\s{{0,40}}{numbers}\s{{0,40}}[\])]|(?m:^{numbers}$)"


def _reworded(cause: str, line: int, move: SpeltMove) -> str:
    spelt = " ".join(move.text.split())
    cause = cause.replace(place("", line), place("", move.line), 1)
    if _IN_DOTS.search(cause):
        return _IN_DOTS.sub(lambda _: spelt, _SPELLING.sub("", cause))
    return cause

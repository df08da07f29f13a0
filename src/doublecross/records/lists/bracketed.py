"""Lists of sticks as Python prints them, where the whole is no single literal."""

import re
from collections.abc import Iterator

from doublecross.records.lists.scanner import NUMBER_LABEL, read_list
from doublecross.records.lists.spellings import (
    FOUR_VALUES,
    LINKED_DOTS,
    ROW_FIRST,
    WRAPPED_DOTS,
    values_of,
)
from doublecross.records.model import Entry, Line, Options
from doublecross.records.text.lines import whole_document

_SNIFFED_CHARS = 200
_OPENS_WITH_STICK = re.compile(rf"\s*+(?:{NUMBER_LABEL}|\d++)?\s*+(?:{ROW_FIRST.pattern})", re.I)
_LONE_TUPLE = re.compile(rf"\s*+({FOUR_VALUES}|(?=\(){WRAPPED_DOTS})\s*+,?\s*+(?:#.*)?", re.I)
_LINKED = re.compile(rf"\s*+(?:{LINKED_DOTS})|\s*+[(\[]{{2}}[\d, ]++\)\s*+-", re.I)
# NumPy puts no commas between values.
_NUMPY = re.compile(r"\s*+\[{2,4}+\s*+-?\d[\d.e+-]*+[ ]++-?\d[^,]*+$")


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    return read_list(whole_document(lines), ROW_FIRST, options)


def resemblance(texts: list[str]) -> float:
    texts = [text[:_SNIFFED_CHARS] for text in texts if not text.lstrip().startswith(("#", "//"))]
    if texts and (_NUMPY.match(texts[0]) or _LINKED.match(texts[0]) or _is_lone_stick(texts[0])):
        return 0.85
    return 0.55 * any(_OPENS_WITH_STICK.match(text) or _NUMPY.match(text) for text in texts)


def _is_lone_stick(text: str) -> bool:
    if not (match := _LONE_TUPLE.fullmatch(text)):
        return False
    # A stick's dots share a row or a column, whereas no game of OpenSpiel's repeats an action.
    r1, c1, r2, c2 = values_of(match[1])
    return bool(r1 == r2 or c1 == c2 or not re.fullmatch(FOUR_VALUES, match[1], re.I))

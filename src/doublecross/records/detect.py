"""Tells a file's format from its content, and splits it into entries."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from doublecross.games.errors import FormatError, brief
from doublecross.records.formats import FORMATS, ccgc, code
from doublecross.records.model import Entry, Line, LineError, Options, Record, failed, lacking
from doublecross.records.text.documents import OPENS_DOCUMENT, is_comment, read_documents
from doublecross.records.text.lines import OVERSIZED
from doublecross.records.text.shapes import as_sticks, could_be_actions, holds_actions

_JSON_READERS = {name: each.from_json for name, each in FORMATS.items() if each.from_json}
_TEXT_READERS: dict[str, Callable[[Iterator[Line], Options], Iterator[Entry]]] = {
    name: each.from_lines for name, each in FORMATS.items() if each.from_lines
}
# Enough to see past the longest title that a table may have.
_SNIFFED_LINES = 22
_LONG_LINE = 10_000
_JSON_RESEMBLANCE = 0.8
_TITLED_JSON_RESEMBLANCE = 0.45
_WHOLE_GAME = re.compile(
    r"""\s*+ (?: \{.*\} | \[ \s*+ [\[("'] .* \] | \[ (?:\s*+\d++,){4} .* \]
               | (?:boxes|tomek)_\w++ )""",
    re.VERBOSE,
)
_TUPLES_WITHOUT_A_LIST = re.compile(r"\s*+(?:\([\d, ]++\)|\(\([\d, ]++\), ?\([\d, ]++\)\)),\s*+\(")
_UNMISTAKABLE_JSON = re.compile(r"""\s*+ (?: \{ \s*+ (?:["']|$) | \[ \s*+ [\[{] )""", re.VERBOSE)


def read_entries(lines: Iterator[Line], format: str | None, options: Options) -> Iterator[Entry]:
    first = next((line for line in lines if line[1]), None)
    if first is None:
        if format != "golem":
            raise FormatError("the file is empty")
        return _TEXT_READERS[format](iter([(1, "")]), options)
    head = list(_head(chain([first], lines)))
    texts = [text for _, text in head if text not in ("", OVERSIZED)]
    lines = chain(head, lines)
    if text_format := _text_format(texts, format):
        return _TEXT_READERS[text_format](lines, options)
    return _json_entries(lines, format, options)


def _head(lines: Iterator[Line]) -> Iterator[Line]:
    """Enough lines to see past a title, though not at any cost in memory."""
    wanted, is_opening = _SNIFFED_LINES, True
    for line in islice(lines, 10 * _SNIFFED_LINES):
        yield line
        text = line[1]
        if not text or text == OVERSIZED:
            continue
        wanted -= not (is_opening and is_comment(text))
        # A whole game is answered without waiting for a pipe's next line.
        if not wanted or len(text) > _LONG_LINE or (is_opening and _WHOLE_GAME.fullmatch(text)):
            return
        is_opening = is_opening and is_comment(text)


def _text_format(texts: list[str], given: str | None) -> str | None:
    """The format whose reader takes the lines. None is JSON, whose values tell their own."""
    if given is not None and given not in _JSON_READERS:
        return given
    if not texts:
        return None
    scores: dict[str | None, float] = {None: _json_resemblance(texts)}
    if given is None:
        scores |= {name: FORMATS[name].resemblance(texts) for name in _TEXT_READERS}
    elif given in _TEXT_READERS:
        if scores[None] < _JSON_RESEMBLANCE:
            return given
        scores[given] = FORMATS[given].resemblance(texts)
    likest = max(scores, key=scores.__getitem__)
    if given is None and not scores[likest]:
        raise lacking("format", f"cannot tell the format of a file that starts {brief(texts[0])}")
    return likest


def _json_resemblance(texts: list[str]) -> float:
    opening = next((text for text in texts if not is_comment(text)), "")
    if OPENS_DOCUMENT.match(opening) and not _TUPLES_WITHOUT_A_LIST.match(opening):
        return _JSON_RESEMBLANCE
    return _TITLED_JSON_RESEMBLANCE * any(map(_UNMISTAKABLE_JSON.match, texts))


def _json_entries(lines: Iterator[Line], format: str | None, options: Options) -> Iterator[Entry]:
    for document in read_documents(lines, format):
        if isinstance(document, LineError):
            yield failed(document.line, document)
            continue
        line, value, number = document
        name = format or _json_format(value)
        if name == "moves":
            value = as_sticks(value)
            if format is None and value and _may_be_games_of_four_actions(value):
                yield failed(line, _sticks_or_actions(value[0]))
                continue
        build = partial(_JSON_READERS[name], value, options)
        yield Entry(line, build if number is None else partial(_numbered, build, number))


def _json_format(value: object) -> str:
    if isinstance(value, dict):
        return "ccgc" if ccgc.looks_like(value) else "record"
    if isinstance(value, list):
        return "openspiel" if holds_actions(value) else "moves"
    return "code" if code.looks_like(value) else "moves"


def _may_be_games_of_four_actions(value: Any) -> bool:
    return isinstance(value, list) and all(could_be_actions(row) and len(row) == 4 for row in value)


def _sticks_or_actions(row: list[int]) -> FormatError:
    return lacking(
        "format",
        f"move 1: {brief(row)} is not a stick, whose dots are neighbours; "
        "it may be an OpenSpiel game of four actions",
    )


def _numbered(build: Callable[[], Record], number: int) -> Record:
    try:
        record = build()
    except ValueError as error:
        error.args = (f"game {number}: {error}",)
        raise
    record.warnings = [f"game {number}: {warning}" for warning in record.warnings]
    return record

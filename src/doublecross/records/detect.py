"""Tells a file's format from its content, and splits it into entries."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from doublecross.games.errors import FormatError, brief
from doublecross.records.formats import (
    FORMATS,
    ccgc,
    golem,
    table,
)
from doublecross.records.model import Entry, Line, LineError, Options, failed, lacking
from doublecross.records.text.documents import OPENS_DOCUMENT, is_comment, read_documents

_JSON_READERS = {name: each.from_json for name, each in FORMATS.items() if each.from_json}
_TEXT_READERS = {name: each.from_lines for name, each in FORMATS.items() if each.from_lines}
_SNIFFED_LINES = table.MAX_TITLE_LINES + 2
_BRACKETS_RESEMBLANCE = 0.8


def read_entries(lines: Iterator[Line], format: str | None, options: Options) -> Iterator[Entry]:
    first = next((line for line in lines if line[1]), None)
    if first is None:
        if format == "golem":
            yield from golem.read(iter([(1, "")]), options)
            return
        raise FormatError("the file is empty")
    head = [first]
    # A whole JSON document is answered without waiting for a pipe's next line.
    if not re.fullmatch(r"\s*(\[\s*\[.*\]\s*\]|\{.*\})", first[1]):
        head += _take_lines(lines)
    texts = [text for _, text in head if text]
    opening = next((text for text in texts if not is_comment(text)), "")
    lines = chain(head, lines)
    in_brackets = OPENS_DOCUMENT.match(opening) is not None
    if format in _JSON_READERS and (in_brackets or format not in _TEXT_READERS):
        yield from _json_entries(lines, format, options)
    elif format := format or _likest_format(texts, in_brackets):
        yield from _TEXT_READERS[format](lines, options)
    else:
        yield from _json_entries(lines, None, options)


def _take_lines(lines: Iterator[Line]) -> Iterator[Line]:
    """Enough lines to see past a title, though not at any cost in memory."""
    wanted = _SNIFFED_LINES
    for line in islice(lines, 10 * _SNIFFED_LINES):
        yield line
        wanted -= bool(line[1])
        if not wanted or len(line[1]) > table.MAX_ROW_CHARS:
            return


def _likest_format(texts: list[str], in_brackets: bool) -> str | None:
    """None stands for JSON, whose documents each tell their own format."""
    scores: dict[str | None, float] = {None: _BRACKETS_RESEMBLANCE * in_brackets}
    scores |= {name: each.resemblance(texts) for name, each in FORMATS.items()}
    likest = max(scores, key=scores.__getitem__)
    if not scores[likest]:
        raise lacking("format", f"cannot tell the format of a file that starts {brief(texts[0])}")
    return likest


def _json_entries(lines: Iterator[Line], format: str | None, options: Options) -> Iterator[Entry]:
    for document in read_documents(lines):
        if isinstance(document, LineError):
            yield failed(document.line, document)
            continue
        for value in document.value if _is_list_of_games(document.value) else [document.value]:
            read = _JSON_READERS[format or _json_format(value)]
            yield Entry(document.line, partial(read, value, options))


def _is_list_of_games(value: object) -> bool:
    """A whole array of games, as `json.dump` of a list writes."""
    if not isinstance(value, list) or not value:
        return False
    return all(isinstance(game, dict) for game in value) or all(
        isinstance(game, list) and game and isinstance(game[0], list) for game in value
    )


def _json_format(value: object) -> str:
    if isinstance(value, dict):
        return "ccgc" if ccgc.looks_like(value) else "record"
    if isinstance(value, list) and value and not any(isinstance(move, list) for move in value):
        return "openspiel"
    return "moves"

"""Tells a file's format from its content, and splits it into entries."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice

from doublecross.games.errors import FormatError, brief
from doublecross.records.comments import with_comments
from doublecross.records.formats import FORMATS, ccgc, code
from doublecross.records.model import Entry, Line, LineError, Options, Record, failed, lacking
from doublecross.records.text import shapes
from doublecross.records.text.documents import OPENS_DOCUMENT, read_documents
from doublecross.records.text.lines import OVERSIZED, is_comment

# Enough to see past the longest title that a table may have.
_SNIFFED_LINES = 22
_LONG_LINE = 10_000
_JSON_RESEMBLANCE = 0.8
_TITLED_JSON_RESEMBLANCE = 0.52
_WHOLE_GAME = re.compile(
    r"""\s*+ (?: \{.*\} | \[ \s*+ [\[("'] .* \] | \[ (?:\s*+\d++,){4} .* \]
               | (?:boxes|tomek)_\w++ )""",
    re.VERBOSE,
)
_TUPLES_WITHOUT_A_LIST = re.compile(r"\s*+(?:\([\d, ]++\)|\(\([\d, ]++\), ?\([\d, ]++\)\)),?\s*+\(")
_UNMISTAKABLE_JSON = re.compile(r"""\s*+(?:\w++ ?= ?)?(?:\{\s*+(?:["']|$)|\[\s*+[\[({"'])""")
_SETTING = re.compile(r"\s*+(?:\w++ ?= ?[\w\"']++\s*+(?:#|$)|import |from \S++ import )")


def read_entries(lines: Iterator[Line], format: str | None, options: Options) -> Iterator[Entry]:
    first = next((line for line in lines if line[1]), (1, ""))
    if not first[1] and format != "golem":
        raise FormatError("the file is empty")
    head = list(_head(chain([first], lines)))
    texts = [text for _, text in head if text not in ("", OVERSIZED)]
    lines = chain(head, lines)
    if (name := _text_format(texts, format)) and (read := FORMATS[name].from_lines):
        return read(lines, options)
    return with_comments(partial(_json_entries, format), lines, options, _last_title_line(head))


def _last_title_line(head: list[Line]) -> int:
    """Words or settings such as `n = 3` may stand above the first JSON value."""
    for line, text in head:
        if not is_comment(text) and (re.search(r"[\[\]{}\0]", text) or OPENS_DOCUMENT.match(text)):
            return line - 1
    return 0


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
    scores: dict[str | None, float] = {None: _json_resemblance(texts)}
    if given and not (scores[None] and FORMATS[given].from_json):
        return given
    if not texts or re.match(r'\{"|\[\[\d++,', texts[0]):  # It is JSON as programs write it.
        return None
    scores |= {name: FORMATS[name].resemblance(texts) for name in ([given] if given else FORMATS)}
    likest = max(scores, key=scores.__getitem__)
    if given is None and not scores[likest]:
        raise lacking("format", f"cannot tell the format of a file that starts {brief(texts[0])}")
    return likest


def _json_resemblance(texts: list[str]) -> float:
    opening = next((text for text in texts if not (is_comment(text) or _SETTING.match(text))), "")
    if OPENS_DOCUMENT.match(opening) and not _TUPLES_WITHOUT_A_LIST.match(opening):
        return _JSON_RESEMBLANCE
    return _TITLED_JSON_RESEMBLANCE * any(map(_UNMISTAKABLE_JSON.match, texts))


def _json_entries(format: str | None, lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    for document in read_documents(lines, format):
        if isinstance(document, LineError):
            yield failed(document.line, document)
            continue
        line, value, number = document
        build = partial(_from_json, value, format, options)
        yield Entry(line, build if number is None else partial(_numbered, build, number))


def _from_json(value: object, format: str | None, options: Options) -> Record:
    read = FORMATS[format or _json_format(value)].from_json
    assert read
    return read(value, options)


def _json_format(value: object) -> str:
    if isinstance(value, dict):
        return "ccgc" if ccgc.looks_like(value) else "record"
    if not isinstance(value, list):
        return "code" if code.looks_like(value) else "moves"
    if value and all(shapes.could_be_actions(row) and len(row) == 4 for row in value):
        cause = f"move 1: {brief(value[0])} is not a stick, whose dots are neighbours"
        raise lacking("format", f"{cause}; it may be an OpenSpiel game of four actions")
    if shapes.tomek_rows(value):
        return "codejam"
    return "openspiel" if shapes.holds_actions(value) else "moves"


def _numbered(build: Callable[[], Record], number: int) -> Record:
    try:
        record = build()
    except ValueError as error:
        error.args = (f"game {number}: {error}",)
        raise
    record.warnings = [f"game {number}: {warning}" for warning in record.warnings]
    return record

"""Finds the JSON documents in a file, and accepts Python's spelling of them too."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate, chain, islice
from typing import Any, NamedTuple

from doublecross.games.errors import brief
from doublecross.records.model import Line, LineError
from doublecross.records.text.lines import whole_document

MAX_NESTING = 32

_STRING = r"""
    "(?:[^"\\\n]++|\\.)*+"?
  | '(?:[^'\\\n]++|\\.)*+'?
"""
_COMMENT = r"\#.* | //.*"
_ASSIGNMENT = r"[A-Za-z_]\w{0,99}+ (?:[ ]*+ : [^=\n]{1,99}+)? [ ]*+ = [ ]*+"
_ARRAY_CALL = r"(?:np\.|numpy\.)?array"

OPENS_DOCUMENT = re.compile(rf"\s*+ (?:{_ASSIGNMENT})? (?:{_ARRAY_CALL})? [\[({{]", re.VERBOSE)
_NUMPY_ARRAY = re.compile(rf"\s*+ (?:{_ASSIGNMENT})? {_ARRAY_CALL} \(", re.VERBOSE)
_NOT_STRUCTURE = re.compile(f"{_STRING} | {_COMMENT}", re.VERBOSE)
_NOT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"[](){}")
_DEPTH_CHANGE = {**dict.fromkeys(b"[({", 1), **dict.fromkeys(b"])}", -1)}
_PYTHON_TOKEN = re.compile(
    rf"""(?P<string>{_STRING})
       | (?P<blank>{_COMMENT} | \A\s*+{_ASSIGNMENT} | ;\s*+\Z)
       | (?P<numpy>np\.int\d\d\(-?\d++\))
       | (?P<word>\b(?:True|False|None)\b | [()])""",
    re.VERBOSE,
)
_TRAILING_COMMA = re.compile(rf"({_STRING}) | (?<![\[{{]),(?=\s*+[\]}}])", re.VERBOSE)
_JSON_WORDS = {"True": "true", "False": "false", "None": "null", "(": "[", ")": "]"}
_SPACE = re.compile(r"\s*")


class Document(NamedTuple):
    line: int
    value: Any


def is_comment(text: str) -> bool:
    return text.lstrip().startswith(("#", "//"))


def read_documents(lines: Iterator[Line]) -> Iterator[Document | LineError]:
    """Yield each document, or what is wrong with it, whether it takes one line or many."""
    lines = (line for line in lines if line[1] and not is_comment(line[1]))
    head = list(islice(lines, 1))
    if head and _depth_change(head[0][1]) > 0:
        head += islice(lines, 2)
    # In JSON Lines a torn line must not swallow the games after it, even if it is the first.
    one_a_line = len(head) > 1 and all(_stands_alone(text) for _, text in head[1:])
    lines = chain(head, lines)
    for first in lines:
        spans_lines = _depth_change(first[1]) > 0 and (not one_a_line or first[1] == "{")
        one_a_line = not spans_lines
        document = whole_document(_until_closed(first, lines)) if spans_lines else [first]
        try:
            yield from _parse(document)
        except LineError as error:
            yield error


def _until_closed(first: Line, lines: Iterator[Line]) -> Iterator[Line]:
    depth = 0
    for line in chain([first], lines):
        yield line
        depth += _depth_change(line[1])
        if depth <= 0 or depth > MAX_NESTING:
            return


def _brackets(text: str) -> bytes:
    return _NOT_STRUCTURE.sub("", text).encode().translate(None, _NOT_BRACKETS)


def _depth_change(text: str) -> int:
    brackets = _brackets(text)
    return 2 * sum(map(brackets.count, b"[({")) - len(brackets)


def _stands_alone(text: str) -> bool:
    return text[0] in "[{" and text[-1] in "]}" and _depth_change(text) == 0


def _parse(document: list[Line]) -> list[Document]:
    text = "\n".join(text for _, text in document)
    depths = accumulate(map(_DEPTH_CHANGE.__getitem__, _brackets(text)))
    if MAX_NESTING + 1 in depths:
        raise LineError(document[0][0], f"brackets may nest at most {MAX_NESTING} deep")
    try:
        try:
            return _decode(text, document)
        except json.JSONDecodeError:
            return _decode(_python_to_json(text), document)
    except json.JSONDecodeError as error:
        if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
            cause = "it ends before its brackets and quotes are closed"
        else:
            near = brief(error.doc[error.pos : error.pos + 20].partition("\n")[0])
            cause = f"column {error.colno}, at {near}: {error.msg.lower().removesuffix(' at')}"
        raise LineError(document[error.lineno - 1][0], f"not valid JSON: {cause}") from None
    except ValueError as error:
        cause = "a number has too many digits" if "digits" in str(error) else str(error)
        raise LineError(document[0][0], cause) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) != value:
            raise ValueError(f"the key {brief(key)} is given twice, with different values")
    return fields


def _whole_if_possible(literal: str) -> float:
    """Spreadsheets and data frames write 3 as 3.0. Read from the digits, which cannot round."""
    whole = re.fullmatch(r"(-?\d+)\.0+", literal)
    return int(whole[1]) if whole else float(literal)


_DECODER = json.JSONDecoder(
    object_pairs_hook=_without_repeats, parse_float=_whole_if_possible, strict=False
)


def _decode(text: str, document: list[Line]) -> list[Document]:
    """Decode every value in the text: files joined by `cat` may share a line."""
    found = []
    position = index = counted = 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        index += text.count("\n", counted, space.end())
        counted = space.end()
        value, position = _DECODER.raw_decode(text, space.end())
        found.append(Document(document[index][0], value))
    return found


def _python_to_json(text: str) -> str:
    """Respell tuples, quotes, comments and so on, keeping lines and columns where they are."""
    text = text.translate({0x201C: '"', 0x201D: '"', 0x2018: "'", 0x2019: "'", 0x2212: "-"})
    if (call := _NUMPY_ARRAY.match(text)) and text.endswith(")"):
        text = " " * call.end() + text[call.end() : -1]
    return _TRAILING_COMMA.sub(lambda match: match[1] or " ", _PYTHON_TOKEN.sub(_respell, text))


def _respell(token: re.Match[str]) -> str:
    text = token[0]
    if token.lastgroup == "blank":
        return re.sub(r".", " ", text)
    if token.lastgroup == "numpy":
        return text[text.index("(") + 1 : -1].rjust(len(text))
    if token.lastgroup == "word":
        return _JSON_WORDS[text]
    if len(text) > 1 and text[0] == text[-1] == "'":
        return '"' + text[1:-1].replace("\\'", "'").replace('"', '\\"') + '"'
    return text

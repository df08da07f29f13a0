"""A stream of bytes or characters as numbered lines, however it was saved."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any

from doublecross.records.model import Line, LineError, lacking
from doublecross.records.text.decoding import Decoding

MAX_DOCUMENT_CHARS = 16 * 2**20
MAX_DOCUMENT_LINES = 500_000
TOO_LARGE = "one game or line may take at most 16 MiB and 500,000 lines, and this is larger"
OVERSIZED = "\0over 16 MiB"
"""Stands for a line past the limit. No line of a file can equal it, as zero bytes are refused."""

# What word processors and web pages leave in pasted text, and DOS's end-of-file mark.
_INVISIBLE = str.maketrans({"\ufeff": None, "\u200b": None, "\x1a": None, "\xa0": " "})
# A terminal's colours, a byte-order mark read as Windows-1252, and Markdown's code fences.
_PASTED_MARKUP = re.compile(r"\x1b\[[0-9;]*+m|^\xef\xbb\xbf|^[\s>]*+```\w*+\s*+$")
# How mail and Markdown quote a line, and Python's prompt.
_QUOTING = re.compile(r"^\s*+>[\s>]*+")


def read_lines(stream: IO[Any], decoding: Decoding | None = None) -> Iterator[Line]:
    """Yield each line without its ending, holding no more than one line or chunk in memory."""
    return chain.from_iterable(_lines_by_chunk(stream, decoding or Decoding()))


def whole_document(lines: Iterable[Line]) -> list[Line]:
    """Collect the lines of a file that holds one game, within the limits."""
    document: list[Line] = []
    size = 0
    for line in lines:
        if line[1] == OVERSIZED:
            raise LineError(line[0], TOO_LARGE)
        document.append(line)
        size += len(line[1]) + 1
        if size > MAX_DOCUMENT_CHARS or len(document) > MAX_DOCUMENT_LINES:
            raise LineError(document[0][0], TOO_LARGE)
    return document


def is_comment(text: str) -> bool:
    return text.lstrip().startswith(("#", "//"))


def without_blanks(lines: Iterable[Line]) -> Iterator[Line]:
    return (line for line in lines if line[1])


def _lines_by_chunk(stream: IO[Any], decoding: Decoding) -> Iterator[Iterable[Line]]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    number = 1
    pending: list[str] = []
    pending_size = 0
    for chunk in chain(decoding.chunks(stream), [""]):
        if "\0" in chunk:
            line = number + chunk.count("\n", 0, chunk.index("\0"))
            cause = "this holds a zero byte, so it is not a text file, unless it is UTF-16"
            raise LineError(line, lacking("encoding", cause))
        *complete, rest = newlines.decode(chunk, final=not chunk).split("\n")
        if complete:
            fits = pending_size + len(complete[0]) <= MAX_DOCUMENT_CHARS
            first = "".join([*pending, complete[0]]) if fits else OVERSIZED
            pending, pending_size = [], 0
            yield [_clean(number, first, decoding)]
            if _is_plain(chunk):
                yield enumerate(map(str.rstrip, complete[1:]), number + 1)
            else:
                yield (_clean(*line, decoding) for line in enumerate(complete[1:], number + 1))
            number += len(complete)
        pending.append(rest)
        pending_size += len(rest)
        if pending_size > MAX_DOCUMENT_CHARS:
            pending = [OVERSIZED]
    if pending_size:
        yield [_clean(number, "".join(pending), decoding)]


def _is_plain(text: str) -> bool:
    return text.isascii() and not ("`" in text or ">" in text or "\x1b" in text or "\x1a" in text)


def _clean(number: int, text: str, decoding: Decoding) -> Line:
    if not _is_plain(text):
        text = _PASTED_MARKUP.sub("", decoding.finish(number, text).translate(_INVISIBLE))
        # Spaces take the marks' place, so that the columns of a drawing stay in line.
        text = _QUOTING.sub(lambda marks: marks[0].replace(">", " "), text)
    return number, text.rstrip()

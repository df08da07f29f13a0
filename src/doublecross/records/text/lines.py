"""A stream of bytes or characters as numbered lines, however it was saved."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, count, pairwise
from typing import IO, Any

from doublecross.records.model import Line, LineError

MAX_DOCUMENT_CHARS = 16 * 2**20
MAX_DOCUMENT_LINES = 500_000
TOO_LARGE = "one game or line may take at most 16 MiB and 500,000 lines, and this is larger"
OVERSIZED = "\0over 16 MiB"
"""Stands for a line past the limit. No line of a file can equal it, as zero bytes are refused."""

_CHUNK = 2**16
_SNIFFED_BYTES = 4
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ARCHIVES = {
    b"PK\x03\x04": "a zip archive or a spreadsheet: unpack it, or save it as CSV",
    b"\xd0\xcf\x11\xe0": "an Office document: save it as CSV or plain text",
    b"\x1f\x8b": "compressed with gzip: unpack it first",
}
# What word processors and web pages leave in pasted text, and DOS's end-of-file mark.
_INVISIBLE = str.maketrans({"\ufeff": None, "\u200b": None, "\x1a": None, "\xa0": " "})
# A terminal's colours, and the fence of a Markdown code block.
_PASTED_MARKUP = re.compile(r"\x1b\[[0-9;]*+m|^\s*+```\w*+\s*+$")


def read_lines(stream: IO[Any]) -> Iterator[Line]:
    """Yield each line without its ending, holding no more than one line in memory."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    numbers = count(1)
    pending: list[str] = []
    pending_size = 0
    for chunk in chain(_text_chunks(stream), [""]):
        if "\0" in chunk:
            line = next(numbers) + chunk.count("\n", 0, chunk.index("\0"))
            raise LineError(line, "this is not a text file: it holds a zero byte")
        *complete, rest = newlines.decode(chunk, final=not chunk).split("\n")
        if complete:
            fits = pending_size + len(complete[0]) <= MAX_DOCUMENT_CHARS
            complete[0] = "".join([*pending, complete[0]]) if fits else OVERSIZED
            pending, pending_size = [], 0
        for text in complete:
            yield (next(numbers), _clean(text))
        pending.append(rest)
        pending_size += len(rest)
        if pending_size > MAX_DOCUMENT_CHARS:
            pending = [OVERSIZED]
    if pending_size:
        yield (next(numbers), _clean("".join(pending)))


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


def without_blanks(lines: Iterable[Line]) -> Iterator[Line]:
    return (line for line in lines if line[1])


def _text_chunks(stream: IO[Any]) -> Iterator[str]:
    # read1 returns what a pipe has, without waiting for a whole chunk.
    read = getattr(stream, "read1", stream.read)
    chunk = read(_CHUNK)
    if isinstance(chunk, str):
        while chunk:
            yield chunk
            chunk = read(_CHUNK)
        return
    while 0 < len(chunk) < _SNIFFED_BYTES and (more := read(_CHUNK)):
        chunk += more
    encoding = _encoding_of(chunk)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    while chunk:
        if text := decoder.decode(chunk):
            yield text
        chunk = read(_CHUNK)
    if text := decoder.decode(b"", final=True):
        yield text


def _encoding_of(head: bytes) -> str:
    for signature, advice in _ARCHIVES.items():
        if head.startswith(signature):
            raise LineError(1, f"this file is {advice}")
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    zeros = [byte == 0 for byte in head[:2]]
    if zeros == [False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False] else "utf-8"


def _clean(text: str) -> str:
    if text.isascii() and text.isprintable() and "`" not in text:
        return text.rstrip()
    try:
        text.encode()
    except UnicodeEncodeError:
        text = _decode_legacy(text)
    return _PASTED_MARKUP.sub("", text.translate(_INVISIBLE)).rstrip()


def _decode_legacy(text: str) -> str:
    """Read again a line that is not UTF-8: as Chinese Windows wrote it, or else Western."""
    try:
        raw = text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return text.encode(errors="replace").decode()
    western = raw.decode("cp1252", errors="replace")
    try:
        chinese = raw.decode("gb18030")
    except UnicodeDecodeError:
        return western
    # An accented letter and the plain one after it can pass for one rare Chinese character,
    # whereas common Chinese characters take two high bytes.
    high_pairs = any(first > 0x7F < second for first, second in pairwise(raw))
    return chinese if high_pairs else western

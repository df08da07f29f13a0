"""Bytes to text. Where the caller states no encoding, charset-normalizer chooses it."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import IO, Any, NamedTuple

from doublecross.games.errors import FormatError
from doublecross.records.model import LineError, lacking

_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")
_LEGACY = ("gb18030", "cp1252")
_CHUNK = 2**16
_HEAD = 2**12
_ARCHIVES = {
    b"PK\x03\x04": "a zip archive or a spreadsheet: unpack it, or save it as CSV",
    b"\xd0\xcf\x11\xe0": "an Office document: save it as CSV or plain text",
    b"\x1f\x8b": "compressed with gzip: unpack it first",
}
# As much as can be taken without cutting a character of UTF-16 or UTF-32 in two.
_WHOLE_CHARACTERS = re.compile(rb"(?:....)*[\0-\x7f]{4}|.*", re.DOTALL)
_BEYOND_ASCII = re.compile(rb"[A-Za-z]?(?:[\x80-\xff]++[0-~]?)++")
_UNDECODED = re.compile("[\ud800-\udfff]")

# Python's own "surrogateescape" cannot mark a fault in UTF-16.
_MARK_FAULTS = "doublecross.mark"
codecs.register_error(_MARK_FAULTS, lambda error: ("\udfff", getattr(error, "end", 0)))


class Encodings(NamedTuple):
    """What a format's files may be saved in, besides Unicode."""

    legacy: tuple[str, ...]
    sign: str
    """A pattern of ASCII that tells such a file before it is decoded."""


class Decoding:
    """The text of one stream.

    UTF-16 and UTF-32 show in the first bytes. The other encodings agree on ASCII, so they are
    told apart only at a line that holds more: it may come late, or from another file by `cat`.
    """

    def __init__(self, stated: str | None = None, by_format: Iterable[Encodings] = ()) -> None:
        self._encoding = stated
        self._by_format = list(by_format)
        self._head = b""
        self.first_western_line: int | None = None
        """Nearly any bytes pass for Windows-1252, so that guess deserves a warning."""

    def chunks(self, stream: IO[Any]) -> Iterator[str]:
        """The text as it arrives. Each line that is not ASCII must then go through `finish`."""
        # read1 returns what a pipe has, without waiting for a whole chunk.
        read = getattr(stream, "read1", stream.read)
        first = read(_CHUNK)
        if isinstance(first, str):
            yield from filter(None, chain([first], iter(lambda: read(_CHUNK), "")))
            return
        while 0 < len(first) < _HEAD and not re.search(rb"(?s)...[\r\n]|[\r\n]...", first):
            if not (more := read(_CHUNK)):
                break
            first += more
        decoder = self._decoder_for(bytes(first[:_HEAD]))
        chunk = first
        try:
            while chunk:
                if text := decoder.decode(chunk):
                    yield text
                chunk = read(_CHUNK)
            if text := decoder.decode(b"", final=True):
                yield text
        except UnicodeError as error:
            raise LineError(1, lacking("encoding", error)) from None

    def finish(self, number: int, text: str) -> str:
        if not _UNDECODED.search(text):
            return text
        if self._encoding:
            raise _not_text(number, self._encoding)
        try:
            line = text.encode(errors="surrogateescape")
        except UnicodeEncodeError:
            raise _not_text(number, "Unicode") from None
        legacy = self._legacy_for(line)
        sample = _sample_of(line)
        choose = _remembered_choice if len(sample) < _HEAD else _choice
        encoding = choose(sample, ("utf_8", *legacy))
        if encoding is None:
            raise _not_text(number, " or ".join(["utf-8", *legacy]))
        if encoding == "cp1252":
            self.first_western_line = self.first_western_line or number
        return line.decode(encoding)

    def _decoder_for(self, head: bytes) -> codecs.IncrementalDecoder:
        for signature, advice in _ARCHIVES.items():
            if head.startswith(signature):
                raise LineError(1, f"this file is {advice}")
        self._head = head
        if self._encoding is None and b"\0" in head:
            self._encoding = _choice(_WHOLE_CHARACTERS.findall(head)[0], _UNICODE)
        if self._encoding is None:
            return codecs.getincrementaldecoder("ascii")("surrogateescape")
        return codecs.getincrementaldecoder(self._encoding)(_MARK_FAULTS)

    def _legacy_for(self, line: bytes) -> tuple[str, ...]:
        # A game on a line of its own need not be in the format of those above it.
        is_whole_game = line.startswith(b"{") and line.rstrip().endswith(b"}")
        context = line if is_whole_game else self._head + line
        for legacy, sign in self._by_format:
            if re.search(sign.encode(), context):
                return legacy
        return _LEGACY


def _choice(sample: bytes, candidates: tuple[str, ...]) -> str | None:
    from charset_normalizer import from_bytes

    # Names and drawings are no prose: without a threshold it ranks them, and rejects none as odd.
    best = from_bytes(
        sample, cp_isolation=list(candidates), threshold=float("inf"), preemptive_behaviour=False
    ).best()
    return best.encoding if best else None


_remembered_choice = lru_cache(maxsize=1024)(_choice)


def _sample_of(line: bytes) -> bytes:
    """What of a line tells the encodings apart, in the form that the library judges best.

    It knows a misread accent as a lone Chinese character in a word, but only in a word of four
    letters, so the letters beside each are lengthened. The mark makes it keep to UTF-8 where that
    fits, however odd the name; it is doubled to be whole characters in GB18030 too.
    """
    words = b" ".join(dict.fromkeys(found[0] for found in _BEYOND_ASCII.finditer(line)))
    return b"%b %b " % (codecs.BOM_UTF8 * 2, re.sub(rb"[A-Za-z]", b"some text", words))


def _not_text(number: int, expected: str) -> FormatError:
    return LineError(number, lacking("encoding", f"the bytes of this line are not {expected} text"))

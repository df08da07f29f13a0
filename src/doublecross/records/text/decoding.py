"""Bytes to text. Where the caller states no encoding, chardet chooses it, once for the file."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat, takewhile
from typing import IO, Any, NamedTuple

from doublecross.records.model import LineError, lacking

_UTF = ("utf-8", "utf-8-sig", "utf-16", "utf-16le", "utf-16be", "utf-32", "utf-32le", "utf-32be")
_LEGACY = {"gb18030": "GB18030", "cp1252": "Windows-1252"}  # If neither fits, the first is taken.
_BLOCK = 2**16
_ARCHIVES = {
    b"PK\x03\x04": "a zip archive or a spreadsheet: unpack it, or save it as CSV",
    b"\xd0\xcf\x11\xe0": "an Office document: save it as CSV or plain text",
    b"\x1f\x8b": "compressed with gzip: unpack it first",
}
_UNDECODED = re.compile("[\ud800-\udfff]")
_REMEDY = "state the file's encoding (--encoding on the command line)"

# Python's "replace" leaves a mark that a file may hold itself, and "surrogateescape" fails UTF-16.
_MARK_FAULTS = "doublecross.mark"
codecs.register_error(_MARK_FAULTS, lambda error: ("\udfff", getattr(error, "end", 0)))


class Encodings(NamedTuple):
    """What a format's files are saved in when not in Unicode, so that it needs no warning."""

    legacy: tuple[str, ...]
    sign: str
    """A pattern of ASCII that tells such a file before it is decoded."""


class Decoding:
    """The text of one stream, and the one warning that it may deserve."""

    def __init__(self, stated: str | None = None, by_format: Iterable[Encodings] = ()) -> None:
        self._stated = stated
        self._by_format = by_format
        self._has_warned = False
        self.warning: str | None = None
        """The reader clears this when it has passed it on."""

    def chunks(self, stream: IO[Any]) -> Iterator[str]:
        """The text as it arrives. Each line that is not ASCII must then go through `finish`."""
        # read1 returns what a pipe has, without waiting for a whole block.
        blocks = takewhile(bool, map(getattr(stream, "read1", stream.read), repeat(_BLOCK)))
        for block in blocks:
            if isinstance(block, str):
                yield block
            elif advice := [text for sign, text in _ARCHIVES.items() if block.startswith(sign)]:
                raise LineError(1, f"this file is {advice[0]}")
            # ASCII gives chardet nothing to judge by, and calling it would double judge's start-up.
            elif not self._stated and block.isascii() and b"\0" not in block:
                yield block.decode()
            else:
                yield from filter(None, self._decoded(bytearray(block), blocks))

    def finish(self, number: int, text: str) -> str:
        text, faults = _UNDECODED.subn("\ufffd", text)
        if faults and self._stated:
            cause = f"the bytes of this line are not {self._stated} text"
            raise LineError(number, lacking("encoding", cause))
        if faults:
            self._warn(f"some bytes, first on line {number}, could not be decoded: {_REMEDY}")
        return text

    def _decoded(self, first: bytearray, others: Iterator[bytes]) -> Iterator[str]:
        # A block that stops within a line may stop within its only telling character.
        while len(first) <= _BLOCK and not first.rstrip(b"\0").endswith((b"\n", b"\r")):
            if not (more := next(others, b"")):
                break
            first += more
        decoder = codecs.getincrementaldecoder(self._stated or self._guess(first))(_MARK_FAULTS)
        try:
            yield from map(decoder.decode, chain([bytes(first)], others))
            yield decoder.decode(b"", final=True)
        except UnicodeError as error:
            raise LineError(1, lacking("encoding", error)) from None

    def _guess(self, block: bytearray) -> str:
        import chardet

        usual = next((own for own, sign in self._by_format if re.search(sign.encode(), block)), ())
        legacy = usual or tuple(_LEGACY)
        found = chardet.detect(
            block, include_encodings=_UTF + legacy, no_match_encoding=legacy[0], compat_names=False
        )["encoding"]
        if found in _LEGACY and not usual:
            self._warn(f"the file was taken for {_LEGACY[found]}: if text looks wrong, {_REMEDY}")
        return found or "utf-8"

    def _warn(self, warning: str) -> None:
        if not self._has_warned:
            self._has_warned, self.warning = True, warning

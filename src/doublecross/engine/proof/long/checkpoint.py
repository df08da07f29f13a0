"""A proof's state, kept in an append-only file.

Each line is JSON, a tab and a checksum of that line together with the first. The first line gives
the position. Each later one adds what was proven since, with the exported entries under "notes".
"""

import base64
import hashlib
import json
import time
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from doublecross.engine.proof.long import state
from doublecross.engine.proof.long.entries import Root
from doublecross.engine.proof.long.state import KnownBounds, ProofState
from doublecross.files import Log, begins_like, cannot_resume
from doublecross.games import DotsAndBoxes

# Version 1 has the same layout, but was written by a kernel in which two graphs could share a key.
VERSION, _FIRST_SOUND_VERSION = 2, 2
SAVE_SECONDS = 0.5
_START = b'{"doublecross checkpoint": '


@contextmanager
def open_checkpoint(path: Path, game: DotsAndBoxes) -> Iterator["Checkpoint"]:
    with Log(path) as log:
        checkpoint = Checkpoint(log, game)
        if checkpoint.is_suspect:
            warnings.warn(
                f"{path}: this checkpoint was begun by a release before 0.3.0, whose solver could, "
                "rarely, prove a wrong bound. It is resumed, but the result rests on those bounds. "
                "To be sure of it, solve the position again with a new checkpoint file",
                RuntimeWarning,
                stacklevel=1,
            )
        try:
            yield checkpoint
        finally:
            checkpoint.save()


class Checkpoint(ProofState):
    def __init__(self, log: Log, game: DotsAndBoxes) -> None:
        super().__init__(game)
        self.path, self._log, self._header = log.path, log, b""
        position = {"dots": [game.rows, game.cols], "rules": str(game.rules), "lead": game.lead}
        self._read(position)
        self._count_as_saved()
        self.is_new = not self._header
        if self.is_new:
            header = {"doublecross checkpoint": VERSION, **position, "sticks": self.sticks}
            self._header = self._line_of(header)
            self._append(self._header)

    @property
    def identity(self) -> bytes:
        """The format's version, the position, and how its sticks and boxes are numbered."""
        return self._header + repr(self.root).encode()

    def add_answer(self, sticks: int, beta: int, answer: tuple[int, int]) -> None:
        super().add_answer(sticks, beta, answer)
        self._save_if_due()

    def add_entries(self, entries: bytes) -> None:
        super().add_entries(entries)
        self._save_if_due()

    def _save_if_due(self) -> None:
        if time.monotonic() >= self._saved_at + SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        known = dict(self.known.items() - self._saved_known.items())
        entries = self.entries[self._saved_entries :]
        if not (self._is_writable and (known or entries)):
            return
        line = self._state_line(known, entries)
        if self._log.size + len(line) > state.MOST_ENTRY_BYTES:
            self._thin()
        else:
            self._append(line)

    def _thin(self) -> None:
        super()._thin()
        with self._changing(), self._log.rewriting() as draft:
            draft.write(self._header + self._state_line(self.known, self.entries))

    def _append(self, line: bytes) -> None:
        with self._changing():
            self._log.append(line)
            self._log.sync()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """After a write that fails, allow no more, since it is not known how far that one got."""
        self._is_writable = False
        yield
        self._count_as_saved()

    def _count_as_saved(self) -> None:
        self._saved_entries, self._saved_known = len(self.entries), self.known.copy()
        self._saved_at, self._is_writable = time.monotonic(), True

    def _state_line(self, known: dict[int, KnownBounds], entries: bytearray) -> bytes:
        rows = [[f"{sticks:x}", *bounds] for sticks, bounds in known.items()]
        packed = base64.b64encode(zlib.compress(entries, 1)).decode()
        return self._line_of({"known": rows, "seconds": round(self.seconds, 2), "notes": packed})

    def _line_of(self, value: dict[str, Any]) -> bytes:
        return self._sealed(json.dumps(value).encode())

    def _sealed(self, text: bytes) -> bytes:
        return b"%b\t%b\n" % (text, hashlib.sha256(self._header + text).hexdigest()[:16].encode())

    def _read(self, position: dict[str, Any]) -> None:
        for number, line in enumerate(self._log.lines(self._is_torn), 1):
            if number == 1:
                self._check_start(line)
            text = line.rpartition(b"\t")[0]
            if line != self._sealed(text):
                raise self._refusal(f"line {number} is damaged")
            if number == 1:
                self._take_header(json.loads(text), position)
                self._header = line
            else:
                self._take_state(json.loads(text))

    def _is_torn(self, line: bytes) -> bool:
        if not self._header:
            self._check_start(line)
        # A power cut can leave zeros in place of any part of the last line.
        return not line.endswith(b"\n") or bool(self._header and b"\0" in line)

    def _check_start(self, line: bytes) -> None:
        if not begins_like(_START, line) or (len(line) > 2**16 and not any(line)):
            raise self._refusal("it is not a checkpoint")
        version = line[len(_START) :].partition(b",")[0][:9]
        if version.isdigit() and int(version) > VERSION:
            raise self._refusal("it is from a newer doublecross")

    def _take_header(self, header: dict[str, Any], position: dict[str, Any]) -> None:
        sticks = [tuple(stick) for stick in header["sticks"]]
        if header | position != header or sorted(sticks) != sorted(self.sticks):
            (rows, cols), rules = header["dots"], header["rules"]
            other = f"{rows - 1}x{cols - 1} boxes, {rules}, {len(sticks)} open sticks"
            raise self._refusal(f"it is for another position ({other})")
        self.is_suspect = header["doublecross checkpoint"] < _FIRST_SOUND_VERSION
        # Stored masks number the sticks in the file's order, which this release may not share.
        ends = dict(zip(self.sticks, self.root.ends, strict=True))
        self.sticks = sticks
        self.root = Root(tuple(ends[stick] for stick in sticks), self.root.extra_turn)

    def _take_state(self, found: dict[str, Any]) -> None:
        self.known |= {int(sticks, 16): KnownBounds(*bounds) for sticks, *bounds in found["known"]}
        self.seconds = found["seconds"]
        self.entries += zlib.decompress(base64.b64decode(found["notes"]))

    def _refusal(self, cause: str) -> ValueError:
        return cannot_resume(self._log.path, cause)

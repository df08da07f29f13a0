"""Findings that are kept in a file.

Each line is JSON, a tab and a checksum, which covers the first line too. That one names the
position. The others add findings, and only the last can ever be half written.
"""

import base64
import hashlib
import json
import os
import time
import warnings
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from doublecross.engine.proof.long import state
from doublecross.engine.proof.long.entries import Whole
from doublecross.engine.proof.long.state import Findings, Known
from doublecross.engine.proof.strings import strings_of
from doublecross.games import DotsAndBoxes
from doublecross.games.moves import Stick

# Version 1 has the same layout, but was written by a kernel in which two graphs could share a key.
VERSION, _FIRST_SOUND_VERSION = 2, 2
SAVE_SECONDS = 0.5
_START = b'{"doublecross checkpoint": '
_LONGEST_LINE = 2**25


def whole_of(game: DotsAndBoxes) -> tuple[list[Stick], Whole]:
    sticks, ends = strings_of(game)
    return sticks, Whole(tuple(ends), game.extra_turn)


@contextmanager
def open_checkpoint(path: Path, game: DotsAndBoxes) -> Iterator["Checkpoint"]:
    from filelock import FileLock, Timeout

    if path.exists() and not path.is_file():
        raise ValueError(f"{path}: a checkpoint must be an ordinary file")
    path.open("ab").close()
    with ExitStack() as stack:
        # The file itself cannot carry the lock, since it is replaced when its notes are thinned.
        try:
            stack.enter_context(FileLock(f"{path.resolve()}.lock", blocking=False))
        except Timeout:
            raise ValueError(f"{path}: another run is writing to it") from None
        checkpoint = Checkpoint(path, game)
        if checkpoint.is_suspect:
            warnings.warn(
                f"{path}: this checkpoint was begun by a release before 0.3.0, whose solver could, "
                "rarely, prove a wrong bound. It is resumed, but the result rests on those bounds. "
                "To be sure of it, solve the position again with a new checkpoint file",
                RuntimeWarning,
                stacklevel=1,
            )
        stack.callback(checkpoint.save)
        yield checkpoint


def _write(path: Path, start: int, content: bytes) -> None:
    with path.open("r+b") as file:
        file.truncate(start)  # Whatever follows was torn.
        file.seek(start)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


class Checkpoint(Findings):
    def __init__(self, path: Path, game: DotsAndBoxes) -> None:
        self.sticks, whole = whole_of(game)
        super().__init__(whole)
        self._path, self._header, self._length = path, b"", 0
        position = {"dots": [game.rows, game.cols], "rules": str(game.rules), "lead": game.lead}
        self._read(position)
        self._count_as_saved()
        if not self._header:
            header = {"doublecross checkpoint": VERSION, **position, "sticks": self.sticks}
            self._header = self._line_of(header)
            self._append(self._header)

    def add_answer(self, sticks: int, beta: int, answer: tuple[int, int]) -> None:
        super().add_answer(sticks, beta, answer)
        self._save_if_due()

    def add_notes(self, notes: bytes) -> None:
        super().add_notes(notes)
        self._save_if_due()

    def _save_if_due(self) -> None:
        if time.monotonic() >= self._saved_at + SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        known = dict(self.known.items() - self._saved_known.items())
        notes = self.notes[self._saved_notes :]
        if not (self._is_writable and (known or notes)):
            return
        line = self._findings_line(known, notes)
        if self._length + len(line) > state.MOST_NOTE_BYTES:
            self._thin()
        else:
            self._append(line)

    def _thin(self) -> None:
        super()._thin()
        content = self._header + self._findings_line(self.known, self.notes)
        target = self._path.resolve()
        draft = target.with_name(f"{target.name}.new")
        with self._changing():
            try:
                draft.touch()
                draft.chmod(target.stat().st_mode)
                _write(draft, 0, content)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
            self._length = len(content)

    def _append(self, line: bytes) -> None:
        with self._changing():
            _write(self._path, self._length, line)
            self._length += len(line)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """A change that is broken off is the last, since it is not known how far it got."""
        self._is_writable = False
        try:
            yield
        except OSError as error:
            error.filename = str(self._path)
            raise
        self._count_as_saved()

    def _count_as_saved(self) -> None:
        self._saved_notes, self._saved_known = len(self.notes), self.known.copy()
        self._saved_at, self._is_writable = time.monotonic(), True

    def _findings_line(self, known: dict[int, Known], notes: bytearray) -> bytes:
        return self._line_of(
            {
                "known": [[f"{sticks:x}", *bounds] for sticks, bounds in known.items()],
                "seconds": round(self.seconds, 2),
                "notes": base64.b64encode(zlib.compress(notes, 1)).decode(),
            }
        )

    def _line_of(self, value: dict[str, Any]) -> bytes:
        return self._sealed(json.dumps(value).encode())

    def _sealed(self, text: bytes) -> bytes:
        return b"%b\t%b\n" % (text, hashlib.sha256(self._header + text).hexdigest()[:16].encode())

    def _read(self, position: dict[str, Any]) -> None:
        with self._path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 1):
                if number == 1:
                    self._check_start(line)
                # A power cut can leave zeros in place of any part of the last line.
                is_torn = not line.endswith(b"\n") or (number > 1 and b"\0" in line)
                if is_torn and not file.peek(1):
                    return
                text = line.rpartition(b"\t")[0]
                if line != self._sealed(text):
                    raise self._refusal(f"line {number} is damaged")
                if number == 1:
                    self._take_header(json.loads(text), position)
                    self._header = line
                else:
                    self._take_findings(json.loads(text))
                self._length += len(line)

    def _check_start(self, line: bytes) -> None:
        start = line.rstrip(b"\0")[: len(_START)]
        if not _START.startswith(start) or (not start and len(line) > 2**16):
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
        # The file's order of the sticks holds, whichever this release would choose.
        ends = dict(zip(self.sticks, self.whole.ends, strict=True))
        self.sticks = sticks
        self.whole = Whole(tuple(ends[stick] for stick in sticks), self.whole.extra_turn)

    def _take_findings(self, found: dict[str, Any]) -> None:
        self.known |= {int(sticks, 16): Known(*bounds) for sticks, *bounds in found["known"]}
        self.seconds = found["seconds"]
        self.notes += zlib.decompress(base64.b64decode(found["notes"]))

    def _refusal(self, cause: str) -> ValueError:
        return ValueError(f"{self._path}: cannot resume, as {cause}; the file was left as it is")

"""The file of `--output`: a JSON line a game, in the input's order, so that a run can resume."""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, NamedTuple, Self

from doublecross.cli.inputs import Input
from doublecross.cli.output import describe_os_error, report
from doublecross.games.notation import count_of
from doublecross.records.formats import record
from doublecross.records.model import Record
from doublecross.records.writer import replacing

Row = dict[str, Any]

_LINE_START = b'{"digest": "'
_LONGEST_LINE = 2**28
_NOT_A_RESULT = "it is not a result of this command"


def lock(stream: IO[bytes], path: Path) -> None:
    """Keep other runs from a file until it is closed."""
    from filelock import lock_descriptor

    try:
        is_ours = lock_descriptor(stream.fileno(), blocking=False)
    except OSError as error:  # Many network and cluster file systems have no locks.
        cause = f"cannot be locked ({describe_os_error(error)})"
        report("warning", f"{path}: {cause}, so let no other run write to it")
        return
    if not is_ours:
        raise ValueError(f"{path}: another run is writing to it")


class Earlier(NamedTuple):
    """A result that the file held at the start."""

    number: int
    found: Input
    row: Row


class ResultFile:
    def __init__(self, path: Path, question: str) -> None:
        self._path, self._question = path, question
        self._count, self._is_counted = 0, False

    def __enter__(self) -> Self:
        self._is_file = self._path.is_file() or not self._path.exists()
        with ExitStack() as stack:
            mode = "a+b" if self._is_file else "ab"
            self._stream = stack.enter_context(self._path.open(mode, buffering=0))
            if self._is_file:
                lock(self._stream, self._path)
                self._redone = _Redone(self._path)
            stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._stream:
            if self._is_file and not self._stream.closed:
                os.fsync(self._stream.fileno())

    def __str__(self) -> str:
        results = count_of(self._count, "result") if self._is_counted else "the results"
        return f"{results} in {self._path}"

    def earlier(self, games: Iterator[Input]) -> Iterator[Earlier]:
        """Take from `games` those that the file answers. Only a torn last line is ever removed."""
        if self._is_file:
            with self._reader() as lines:
                yield from self._read(lines, games)
        self._is_counted = True

    def _read(self, lines: IO[bytes], games: Iterator[Input]) -> Iterator[Earlier]:
        whole_bytes = 0
        while line := lines.readline(_LONGEST_LINE):
            number = self._count + 1
            row = _row_in(self._redone.latest(number, line))
            if row is None and _may_be_torn(line) and not lines.read(1):
                self._stream.truncate(whole_bytes)
                return
            if row is None:
                raise self.refusal(number)
            found = next(games, None)
            if found is None:
                raise self.refusal(number, "it has more results than the input has games")
            if row["digest"] != self._digest_of(found):
                other = found.place or "this one"
                raise self.refusal(number, f"it answers another game or question than {other}")
            self._count += 1
            whole_bytes += len(line)
            yield Earlier(number, found, row)

    def add(self, found: Input, row: Row) -> None:
        line = self._line_of(found, row)
        try:
            while line:
                line = line[self._stream.write(line) :]
        except OSError as error:
            error.filename = str(self._path)
            raise
        self._count += 1

    def replace(self, earlier: Earlier, row: Row) -> None:
        """It reaches the file itself in `finish`."""
        self._redone.add(earlier.number, self._line_of(earlier.found, row))

    def finish(self) -> None:
        """Put the rows that were redone in their places. Nothing may be added afterwards."""
        if not (self._is_file and self._redone):
            return
        with replacing(self._path) as draft:
            with self._reader() as lines:
                for number, line in enumerate(lines, 1):
                    draft.buffer.write(self._redone.latest(number, line))  # type: ignore[attr-defined]
            if sys.platform == "win32":  # It cannot replace an open file.
                self._stream.close()
        self._redone.discard()

    def _reader(self) -> IO[bytes]:
        self._stream.seek(0)
        # Windows lets only the descriptor that holds the lock read the file.
        return open(self._stream.fileno(), "rb", closefd=False)

    def _line_of(self, found: Input, row: Row) -> bytes:
        return (json.dumps({"digest": self._digest_of(found)} | row) + "\n").encode()

    def _digest_of(self, found: Input) -> str:
        asked = f"{self._question} {record.write(Record(found.record.game))}"
        return hashlib.sha256(asked.encode()).hexdigest()[:16]

    def refusal(self, number: int, cause: str = _NOT_A_RESULT) -> ValueError:
        return ValueError(
            f"{self._path}, line {number}: cannot resume, as {cause}; the file was left as it is"
        )


class _Redone:
    """New rows for old lines. They wait in a file beside the results, each after its line's
    number, so that a run which is killed loses none."""

    def __init__(self, results: Path) -> None:
        self._path = results.with_name(f"{results.name}.retried")
        self._places: dict[int, int] = {}
        if not self._path.exists():
            return
        with self._path.open("rb") as stream:
            for entry in stream:
                number, _, line = entry.partition(b" ")
                if number.isdigit() and _row_in(line):
                    self._places[int(number)] = stream.tell() - len(line)

    def __bool__(self) -> bool:
        return bool(self._places)

    def add(self, number: int, line: bytes) -> None:
        with self._path.open("ab") as stream:
            stream.write(b"\n%d %b" % (number, line))  # The last entry may have been torn.
            self._places[number] = stream.tell() - len(line)

    def latest(self, number: int, line: bytes) -> bytes:
        if number not in self._places:
            return line
        with self._path.open("rb") as stream:
            stream.seek(self._places[number])
            newer = stream.readline()
        is_same_question = newer.partition(b",")[0] == line.partition(b",")[0]
        return newer if is_same_question and line.endswith(b"\n") else line

    def discard(self) -> None:
        self._path.unlink()
        self._places.clear()


def _row_in(line: bytes) -> Row | None:
    if not (line.startswith(_LINE_START) and line.endswith(b"\n")):
        return None
    try:
        return dict(json.loads(line))
    except (ValueError, RecursionError):
        return None


def _may_be_torn(line: bytes) -> bool:
    """A power cut can also leave zeros where the end of a line should be."""
    return _LINE_START.startswith(line.rstrip(b"\0\r\n")[: len(_LINE_START)])

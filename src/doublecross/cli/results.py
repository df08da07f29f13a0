"""The file of `--output`: a JSON line a game, in the input's order, so that a run can resume."""

import hashlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from doublecross.cli.inputs import Input
from doublecross.cli.output import describe_os_error, report
from doublecross.games.notation import count_of
from doublecross.records.formats import record
from doublecross.records.model import Record

_LINE_START = b'{"digest": "'
_LONGEST_LINE = 2**28


class ResultFile:
    def __init__(self, path: Path, question: str) -> None:
        self._path, self._question = path, question
        self._count = 0

    def __enter__(self) -> Self:
        self._is_file = self._path.is_file() or not self._path.exists()
        self._stream = self._path.open("a+b" if self._is_file else "ab", buffering=0)
        if self._is_file and self._is_taken():
            self._stream.close()
            raise ValueError(f"{self._path}: another run is writing to it")
        return self

    def _is_taken(self) -> bool:
        """Locks the file, unless another run has."""
        from filelock import lock_descriptor

        try:
            return not lock_descriptor(self._stream.fileno(), blocking=False)
        except OSError as error:  # Many network and cluster file systems have no locks.
            cause = f"cannot be locked ({describe_os_error(error)})"
            report("warning", f"{self._path}: {cause}, so let no other run write to it")
            return False

    def __exit__(self, *_: object) -> None:
        with self._stream:
            if self._is_file:
                os.fsync(self._stream.fileno())

    def __str__(self) -> str:
        return f"{count_of(self._count, 'result')} in {self._path}"

    def skip_done(self, games: Iterator[Input]) -> None:
        """Take from `games` those that the file answers. Only a torn last line is ever removed."""
        if not self._is_file:
            return
        whole_bytes = 0
        # Windows lets only the descriptor that holds the lock read the file.
        with open(self._stream.fileno(), "rb", closefd=False) as earlier:
            earlier.seek(0)
            while line := earlier.readline(_LONGEST_LINE):
                digest = _digest_in(line)
                if digest is None and _may_be_torn(line) and not earlier.read(1):
                    self._stream.truncate(whole_bytes)
                    return
                if digest is None:
                    raise self._refusal("it is not a result of this command")
                found = next(games, None)
                if found is None:
                    raise self._refusal("it has more results than the input has games")
                if digest != self._digest_of(found):
                    raise self._refusal(
                        f"it answers another game or question than {found.place or 'this one'}"
                    )
                self._count += 1
                whole_bytes += len(line)

    def add(self, found: Input, fields: dict[str, Any]) -> None:
        line = (json.dumps({"digest": self._digest_of(found)} | fields) + "\n").encode()
        try:
            while line:
                line = line[self._stream.write(line) :]
        except OSError as error:
            error.filename = str(self._path)
            raise
        self._count += 1

    def _digest_of(self, found: Input) -> str:
        asked = f"{self._question} {record.write(Record(found.record.game))}"
        return hashlib.sha256(asked.encode()).hexdigest()[:16]

    def _refusal(self, cause: str) -> ValueError:
        return ValueError(
            f"{self._path}, line {self._count + 1}: cannot resume, as {cause}; "
            "the file was left as it is"
        )


def _digest_in(line: bytes) -> object:
    if not (line.startswith(_LINE_START) and line.endswith(b"\n")):
        return None
    try:
        return json.loads(line)["digest"]
    except (ValueError, RecursionError):
        return None


def _may_be_torn(line: bytes) -> bool:
    """A power cut can also leave zeros where the end of a line should be."""
    return _LINE_START.startswith(line.rstrip(b"\0\r\n")[: len(_LINE_START)])

"""The file of `--output`: a JSON line a game, in the input's order, so that a run can resume."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from doublecross.cli.inputs import Input
from doublecross.files import Log, begins_like, cannot_resume
from doublecross.games.notation import count_of
from doublecross.records.formats import record
from doublecross.records.model import Record

Row = dict[str, Any]

_LINE_START = b'{"digest": "'
_NOT_A_RESULT = "it is not a result of this command"


class Earlier(NamedTuple):
    """A result that the file held at the start."""

    number: int
    found: Input
    row: Row


class ResultFile:
    def __init__(self, path: Path, question: str, stack: ExitStack) -> None:
        """The file stays open, and locked, until `stack` is closed."""
        self._log = stack.enter_context(Log(path, may_stream=True))
        self._path, self._question, self._redone = path, question, _Redone(path, stack)
        self._count, self._is_counted = 0, False

    def __str__(self) -> str:
        results = count_of(self._count, "result") if self._is_counted else "the results"
        return f"{results} in {self._path}"

    def earlier(self, games: Iterator[Input]) -> Iterator[Earlier]:
        """Take from `games` those that the file answers. Only a torn last line is ever removed."""
        for number, line in enumerate(self._log.lines(_is_torn), 1):
            row = _row_in(self._redone.latest(number, line))
            if row is None:
                raise self.refusal(number)
            found = next(games, None)
            if found is None:
                raise self.refusal(number, "it has more results than the input has games")
            if row["digest"] != self._digest_of(found):
                other = found.place or "this one"
                raise self.refusal(number, f"it answers another game or question than {other}")
            self._count += 1
            yield Earlier(number, found, row)
        self._is_counted = True

    def add(self, found: Input, row: Row) -> None:
        self._log.append(self._line_of(found, row))
        self._count += 1

    def replace(self, earlier: Earlier, row: Row) -> None:
        """Keep a new row for an earlier one. `finish` moves it into the results file."""
        self._redone.add(earlier.number, self._line_of(earlier.found, row))

    def finish(self) -> None:
        """Put the rows that were redone in their places. Nothing may be added afterwards."""
        if self._redone:
            with self._log.rewriting() as draft:
                for number, line in enumerate(self._log.lines(_is_torn), 1):
                    draft.write(self._redone.latest(number, line))
            self._redone.discard()

    def _line_of(self, found: Input, row: Row) -> bytes:
        return (json.dumps({"digest": self._digest_of(found)} | row) + "\n").encode()

    def _digest_of(self, found: Input) -> str:
        asked = f"{self._question} {record.write(Record(found.record.game))}"
        return hashlib.sha256(asked.encode()).hexdigest()[:16]

    def refusal(self, number: int, cause: str = _NOT_A_RESULT) -> ValueError:
        return cannot_resume(f"{self._path}, line {number}", cause)


class _Redone:
    """New rows for old lines. They wait in a file beside the results, each after its line's
    number, so that a run which is killed loses none."""

    def __init__(self, results: Path, stack: ExitStack) -> None:
        path = Path(f"{results}.retried")
        self._log = cache(lambda: stack.enter_context(Log(path)))  # Few runs need the file.
        self._places: dict[int, int] = {}
        if path.exists():
            with self._log().reader() as stream:
                for entry in stream:
                    number, _, line = entry.partition(b" ")
                    if number.isdigit() and _row_in(line):
                        self._places[int(number)] = stream.tell() - len(line)

    def __bool__(self) -> bool:
        return bool(self._places)

    def add(self, number: int, line: bytes) -> None:
        self._log().append(b"\n%d %b" % (number, line))  # The last entry may have been torn.
        self._places[number] = self._log().size - len(line)

    def latest(self, number: int, line: bytes) -> bytes:
        if number not in self._places:
            return line
        with self._log().reader(self._places[number]) as stream:
            newer = stream.readline()
        is_same_question = newer.partition(b",")[0] == line.partition(b",")[0]
        return newer if is_same_question and line.endswith(b"\n") else line

    def discard(self) -> None:
        self._log().remove()
        self._places.clear()


def _row_in(line: bytes) -> Row | None:
    if not (line.startswith(_LINE_START) and line.endswith(b"\n")):
        return None
    try:
        return dict(json.loads(line))
    except (ValueError, RecursionError):
        return None


def _is_torn(line: bytes) -> bool:
    return _row_in(line) is None and begins_like(_LINE_START, line.rstrip(b"\0\r\n"))

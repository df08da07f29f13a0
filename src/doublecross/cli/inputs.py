"""The games named on a command line, with their faults reported as they are met."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from typing import IO, NamedTuple

import typer

from doublecross.cli.output import describe_os_error, report
from doublecross.games.errors import Missing
from doublecross.games.setup import Setup
from doublecross.records.formats import FORMATS
from doublecross.records.model import Options, Record
from doublecross.records.reader import place, read_stream, with_remedy
from doublecross.render.escaping import printable

# A smaller file is done before a bar could be read.
_PROGRESS_FROM_BYTES = 2**20
_REMEDIES: dict[Missing, str] = {
    "size": "give --boxes RxC",
    "turn": "give --player",
    "format": f"give --format ({', '.join(FORMATS)})",
    "encoding": "give --encoding",
    "input": "give it as --expect, beside its input",
}


class Input(NamedTuple):
    file: str
    record: Record

    @property
    def place(self) -> str:
        return place(self.file, self.record.line, self.record.case)

    def as_json(self) -> dict[str, object]:
        """Which game a result is about."""
        where = {"file": self.file, "file_line": self.record.line} if self.file else {}
        return where | Setup.of(self.record.game).as_json()


class Inputs:
    """Iterates over the good games. `finish` then sets the exit status."""

    def __init__(self, files: list[str] | None, format: str | None, options: Options) -> None:
        if not files and (sys.stdin is None or sys.stdin.isatty()):
            raise typer.BadParameter("name a file, or pipe one in", param_hint="FILE")
        self.files = files or ["-"]
        self.faults = 0
        self._format = format
        self._options = options

    def __iter__(self) -> Iterator[Input]:
        for file in self.files:
            name = "<stdin>" if file == "-" else file
            try:
                with _opened(file) as stream:
                    yield from self._read(stream, name)
            except OSError as error:
                self.fail(describe_os_error(error))

    def _read(self, stream: IO[bytes], name: str) -> Iterator[Input]:
        for item in read_stream(stream, name, self._format, self._options):
            if isinstance(item, Record):
                found = Input(name, item)
                for warning in item.warnings:
                    report("warning", f"{found.place}: {warning}")
                yield found
            else:
                self.fail(str(with_remedy(item, _REMEDIES)))

    def peek(self) -> tuple[bool, Iterator[Input]]:
        """Whether there is just one game, and all the games."""
        games = iter(self)
        head = list(islice(games, 2))
        return len(head) + self.faults == 1, chain(head, games)

    def one(self, number: int | None) -> Input:
        """The only game, or the one with this number, counting bad ones too."""
        seen = 0
        games = iter(self)
        for seen, found in enumerate(games, 1):
            position = seen + self.faults
            if number is None and next(games, None):
                raise ValueError(f"{found.file} holds several games: choose one with --game N")
            if number is None:
                self.finish()
            if number in (None, position):
                return found
            if number is not None and position > number:
                break
        self.finish()
        raise ValueError(f"there is no game {number or 1} in {self.files[0]}, which holds {seen}")

    def fail(self, message: str) -> None:
        self.faults += 1
        report("error", message)

    def finish(self) -> None:
        if self.faults:
            raise typer.Exit(1)


@contextmanager
def _opened(file: str) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        stream: IO[bytes] = (
            sys.stdin.buffer if file == "-" else stack.enter_context(open(file, "rb"))
        )
        size = os.fstat(stream.fileno()).st_size if sys.stderr.isatty() else 0
        if size >= _PROGRESS_FROM_BYTES:
            from rich.console import Console
            from rich.markup import escape
            from rich.progress import Progress

            bar = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
            )
            stack.enter_context(bar)
            stream = bar.wrap_file(stream, size, description=escape(printable(file)))  # type: ignore[arg-type]
        yield stream

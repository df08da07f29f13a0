"""The games named on a command line, with their faults reported as they are met."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import chain, islice
from typing import IO, NamedTuple, TypeVar, cast

import typer

from doublecross.cli.options import blaming
from doublecross.cli.output import describe_os_error, report
from doublecross.games.boxes import Opening
from doublecross.games.errors import Missing
from doublecross.games.setup import Setup
from doublecross.records.formats import FORMATS
from doublecross.records.model import Entry, Options, Record
from doublecross.records.reader import build, place, placed_message, skim_stream, with_remedy
from doublecross.render.escaping import printable

T = TypeVar("T")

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

    def at(self, move: int | None) -> "Input":
        """The same game as it stood after this move, or else at its end."""
        if move is None:
            return self
        try:
            return Input(self.file, replace(self.record, game=self.record.game.at(move)))
        except ValueError as error:
            raise ValueError(f"{self.place}: {error}") from None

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
        self.current_file = ""

    def __iter__(self) -> Iterator[Input]:
        for found in self.skim():
            yield found if isinstance(found, Input) else self.built(found)

    def skim(self) -> Iterator[Input | Entry]:
        """Yield the games. A plain Code Jam board comes as an `Entry`: judged, but not built."""
        for file in self.files:
            name = self.current_file = "<stdin>" if file == "-" else file
            try:
                with _opened(file) as stream:
                    for item in skim_stream(stream, name, self._format, self._options):
                        if isinstance(item, Entry):
                            yield item
                        elif isinstance(item, Record):
                            yield _with_warnings(Input(name, item))
                        else:
                            self.fail(str(with_remedy(item, _REMEDIES)))
            except BrokenPipeError:
                raise
            except OSError as error:
                self.fail(describe_os_error(error))

    def built(self, entry: Entry) -> Input:
        """The game of an entry from the current file."""
        return Input(self.current_file, build(entry, self._options))

    def peek(self, games: Iterator[T]) -> tuple[bool, Iterator[T]]:
        """Return whether the input holds just one game, and all of `games` again."""
        head = list(islice(games, 2))
        return len(head) + self.faults == 1, chain(head, games)

    def each_at(self, games: Iterator[Input], move: int | None) -> Iterator[Input]:
        """The games after this move. One that is shorter is a fault."""
        for found in games:
            try:
                yield found.at(move)
            except ValueError as error:
                self.fail(str(error))

    def one(self, number: int | None) -> Input:
        """The only game, or the one with this number, counting bad ones too."""
        seen = 0
        games = iter(self)
        for seen, found in enumerate(games, 1):
            if number is None:
                if next(games, None):
                    raise ValueError(f"{found.file} holds several games: choose one with --game N")
                self.finish()
                return found
            if seen + self.faults == number:
                return found
            if seen + self.faults > number:
                break
        self.finish()
        raise ValueError(f"there is no game {number or 1} in {self.files[0]}, which holds {seen}")

    def fail(self, message: str) -> None:
        self.faults += 1
        _report_in_order("error", message)

    def finish(self) -> None:
        if self.faults:
            raise typer.Exit(1)


class Positions(NamedTuple):
    alone: bool
    each: Iterator[Input]
    source: Inputs | None = None
    """The files that they are read from, if a fault may yet be found there."""


def chosen_positions(
    files: list[str] | None,
    format: str | None,
    reading: Options,
    game_number: int | None,
    move: int | None,
    start: Opening | None,
) -> Positions:
    """Those in the files, or else a new board of the given size."""
    picks_from_file = move is not None or game_number is not None
    if start and picks_from_file:
        raise typer.BadParameter("it takes no --move or --game", param_hint="--start")
    if not (files or picks_from_file) and (reading.setup.rows or start):
        with blaming("--start"):
            game = replace(reading.setup, opening=start).new_game()
        return Positions(True, iter([Input("", Record(game))]))
    if start:
        raise typer.BadParameter("it sets up a new board, so takes no file", param_hint="--start")
    inputs = Inputs(files, format, reading)
    if game_number:
        return Positions(True, iter([inputs.one(game_number).at(move)]))
    alone, games = inputs.peek(iter(inputs))
    return Positions(alone, inputs.each_at(games, move), inputs)


def _with_warnings(found: Input) -> Input:
    file, record = found
    for warning in record.warnings:
        _report_in_order("warning", placed_message(warning, file, record.line, record.case))
    return found


def _report_in_order(level: str, message: str) -> None:
    sys.stdout.flush()
    report(level, message)


class _AnswersFirst:
    """A stream that sends the output so far before each read, since a pipe may make it wait."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._read = getattr(stream, "read1", stream.read)

    def read(self, size: int) -> bytes:
        sys.stdout.flush()
        return self._read(size)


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
        yield cast(IO[bytes], _AnswersFirst(stream))

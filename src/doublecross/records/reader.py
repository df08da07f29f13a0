"""`read_games`: any supported file as a stream of records."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import IO, Any, TypeAlias

from doublecross.games.boxes import rule_of
from doublecross.games.errors import FormatError, Missing, brief
from doublecross.games.setup import Setup
from doublecross.records.detect import read_entries
from doublecross.records.formats import FORMATS
from doublecross.records.model import Entry, LineError, Options, Record
from doublecross.records.text.decoding import Decoding, Encodings
from doublecross.records.text.lines import read_lines

Source: TypeAlias = str | os.PathLike[str] | IO[Any]

_REMEDIES: dict[Missing, str] = {
    "size": "pass rows= and cols=, in dots",
    "turn": "pass player=1 or player=2",
    "format": f"pass format= ({', '.join(FORMATS)})",
    "encoding": "pass encoding=",
    "input": "read its input instead",
}


def read_games(
    path_or_stream: Source,
    format: str | None = None,
    *,
    rows: int | None = None,
    cols: int | None = None,
    extra_turn: bool | None = None,
    player: int | None = None,
    strict: bool = False,
    encoding: str | None = None,
    on_error: Callable[[FormatError], object] | None = None,
) -> Iterator[Record]:
    """Read the games in a file, and yield a `Record` for each.

    The file is read as you iterate, so memory does not grow with the number of games. `rows`,
    `cols`, `extra_turn` and `player` supply what the file does not state. It is an error for them
    to contradict what it does state.

    :param path_or_stream: A path, or a file that is open in text or binary mode.
    :param format: The file's format, such as "record", "moves", "diagram" or "codejam". By default
        it is detected. docs/reference/formats.md lists them all.
    :param rows: The number of rows of dots.
    :param cols: The number of columns of dots.
    :param extra_turn: Whether a player who closes a box moves again.
    :param player: The player to move in a drawn position.
    :param strict: Also refuse a game that has warnings, and a Tomek board that no game reaches.
    :param encoding: The encoding of a path or a binary stream. By default it is detected.
    :param on_error: A function to call with each bad game's error, after which reading goes on.
    :raises FormatError: at the first bad game, unless `on_error` is given.

    >>> import io
    >>> [record] = read_games(io.StringIO("b1 a2 b3 c2"), rows=2, cols=2)
    >>> record.game.scores()
    (0, 1)
    """
    if format is not None and format not in FORMATS:
        raise ValueError(f"the format must be one of {', '.join(FORMATS)}, not {brief(format)}")
    setup = Setup(rows=rows, cols=cols, rules=rule_of(extra_turn))
    options = Options(setup, player, strict, encoding)

    def records() -> Iterator[Record]:
        with _opened(path_or_stream) as stream:
            for item in read_stream(stream, _name_of(path_or_stream), format, options):
                if isinstance(item, Record):
                    yield item
                elif on_error is None:
                    raise with_remedy(item, _REMEDIES)
                else:
                    on_error(with_remedy(item, _REMEDIES))

    return records()


def read_stream(
    stream: IO[Any], name: str, format: str | None, options: Options
) -> Iterator[Record | FormatError]:
    """Yield each game or its fault. A fault in the file as a whole is the last item."""
    for item in skim_stream(stream, name, format, options):
        yield build(item, options) if isinstance(item, Entry) else item


def skim_stream(
    stream: IO[Any], name: str, format: str | None, options: Options
) -> Iterator[Record | FormatError | Entry]:
    """Like `read_stream`, but a game whose `status` is already known is left as its entry."""
    decoding = Decoding(options.encoding, _encodings_of(format))
    try:
        for entry in read_entries(read_lines(stream, decoding), format, options):
            if entry.status and not decoding.warning:
                yield entry
                continue
            try:
                record = build(entry, options)
            except ValueError as error:
                yield located(_with_warning(error, decoding), name, entry.line, entry.case)
                continue
            if decoding.warning:
                record.warnings.append(decoding.warning)
                decoding.warning = None
            yield record
    except ValueError as error:
        yield located(_with_warning(error, decoding), name)


def _with_warning(error: ValueError, decoding: Decoding) -> ValueError:
    """A doubtful encoding may be the cause of a fault, and no good game may follow to carry it."""
    if decoding.warning:
        error.args, decoding.warning = (f"{error}; {decoding.warning}",), None
    return error


def decoded_text(stream: IO[Any], format: str | None, options: Options) -> str | None:
    """A file as the readers see it, with its lines numbered alike. None if it is not text."""
    lines = read_lines(stream, Decoding(options.encoding, _encodings_of(format)))
    try:
        return "".join(f"{text}\n" for _, text in lines)
    except ValueError:
        return None


def _encodings_of(format: str | None) -> Iterator[Encodings]:
    for each in FORMATS.values():
        if each.encodings and format in (None, each.name):
            yield each.encodings._replace(sign="") if format else each.encodings


def located(
    error: ValueError, name: str, line: int | None = None, case: int | None = None
) -> FormatError:
    line = error.line if isinstance(error, LineError) else line
    placed = FormatError(placed_message(str(error), name, line, case))
    placed.missing, placed.line = getattr(error, "missing", None), line
    return placed


def with_remedy(error: FormatError, remedies: Mapping[Missing, str]) -> FormatError:
    if error.missing:
        error.args = (f"{error}: {remedies[error.missing]}",)
    return error


def place(name: str, line: int | None, case: int | None = None) -> str:
    return name + (f", line {line}" if line else "") + (f", case #{case}" if case else "")


def placed_message(message: str, name: str, line: int | None, case: int | None = None) -> str:
    """A message that opens with a line of its own is placed there, and not at its game's start."""
    if own := re.match(r"line (\d+)(: )?", message):
        line, message = (int(own[1]), message[own.end() :]) if own[2] else (None, message)
    return f"{place(name, line, case)}: {message}"


def build(entry: Entry, options: Options) -> Record:
    record = entry.build()
    options.check_player(record.game)
    if options.strict and record.warnings:
        raise FormatError("; ".join(record.warnings))
    record.line, record.case = entry.line, entry.case
    return record


def _opened(source: Source) -> AbstractContextManager[IO[Any]]:
    if isinstance(source, str | os.PathLike):
        return open(source, "rb")
    if not hasattr(source, "read"):
        raise ValueError(f"expected a path or an open file, not {brief(source)}")
    return nullcontext(source)


def _name_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source)
    return str(getattr(source, "name", "<stream>"))

"""`write_games`: records to a file, whole or not at all."""

import io
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from doublecross.files import replacing
from doublecross.games import Game
from doublecross.games.errors import FormatError, brief
from doublecross.records.format import Format
from doublecross.records.formats import FORMATS, WRITTEN
from doublecross.records.model import Record
from doublecross.records.reader import Source
from doublecross.records.text.lines import MAX_DOCUMENT_CHARS, TOO_LARGE


def write_games(
    games_or_records: Iterable[Game | Record] | Game | Record,
    path_or_stream: Source,
    format: str = "record",
) -> None:
    """Write games to a file, so that `read_games` can read them back.

    :param games_or_records: A game or a `Record`, or any iterable of them.
    :param path_or_stream: A path, or a file that is open in text or binary mode. A file that is
        already at the path is replaced only once every game has been written.
    :param format: The default, "record", holds any game with its players and result.
        docs/reference/formats.md lists the others.
    :raises FormatError: if the format cannot hold one of the games.

    >>> import sys
    >>> write_games(DotsAndBoxes(2, 2).after("b1"), sys.stdout)
    {"version":1,"game":"boxes","rows":2,"cols":2,"rules":"alternate","moves":[[0,0,0,1]]}
    """
    if format not in WRITTEN:
        raise ValueError(f"the format must be one of {', '.join(WRITTEN)}, not {brief(format)}")
    if isinstance(games_or_records, Game | Record):
        games_or_records = [games_or_records]
    lines = _lines(games_or_records, FORMATS[format])
    if FORMATS[format].is_counted:
        written = list(lines)
        lines = iter([f"{len(written)}\n", *written])
    if isinstance(path_or_stream, str | os.PathLike):
        with replacing(Path(path_or_stream)) as stream:
            stream.writelines(map(str.encode, lines))
        return
    binary = isinstance(path_or_stream, io.RawIOBase | io.BufferedIOBase)
    binary = binary or "b" in str(getattr(path_or_stream, "mode", ""))
    for line in lines:
        path_or_stream.write(line.encode() if binary else line)


def _lines(items: Iterable[Game | Record], format: Format) -> Iterator[str]:
    first = None
    for item in items:
        if not isinstance(item, Game | Record):
            raise ValueError(f"expected a game or a record, not {brief(item)}")
        record = item if isinstance(item, Record) else Record(item)
        format.check_holds(record, first)
        assert format.write
        line = format.write(record)
        if len(line) > MAX_DOCUMENT_CHARS:
            raise FormatError(TOO_LARGE)
        first = first or record
        yield line + "\n"

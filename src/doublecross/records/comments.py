"""Comments in the formats that are read as a stream, where each goes to the next game."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from doublecross.records.model import Entry, Line, Options, Record, failed
from doublecross.records.phrases import HEADING
from doublecross.records.statements import Statements
from doublecross.records.text.brackets import STRING_OR_COMMENT
from doublecross.records.text.lines import is_comment


def with_comments(
    read: Callable[[Iterator[Line], Options], Iterator[Entry]],
    lines: Iterator[Line],
    options: Options,
    last_title_line: int = 0,
) -> Iterator[Entry]:
    """Give `read` the lines that hold games. A size or rule at the file's head holds for all."""
    said = Statements()

    def game_lines() -> Iterator[Line]:
        for line, text in lines:
            is_heading = text[:1].isalpha() and re.fullmatch(rf"(?i){HEADING}[^\[({{]*+", text)
            if is_comment(text) or is_heading or line <= last_title_line:
                said.read(line, text)
            elif text:
                for found in STRING_OR_COMMENT.findall(text) if "#" in text or "//" in text else []:
                    said.read(line, found if is_comment(found) else "")
                yield line, text

    games = game_lines()
    first = list(islice(games, 1))
    entry = None
    for entry in read(chain(first, games), replace(options, noted=said.setup())):
        yield Entry(entry.line, partial(_checked, entry, said)) if said != Statements() else entry
        said = Statements()
    if entry:
        yield from closing_faults(entry, said)


def _checked(entry: Entry, said: Statements) -> Record:
    record = entry.build()
    record.warnings += said.warnings(record.game, range(entry.line, entry.line))
    return record


def closing_faults(last: Entry, said: Statements) -> Iterator[Entry]:
    """Words below the last game come too late for a warning, as that game has been answered."""
    with suppress(ValueError):  # A bad game has had its own error.
        for warning in said.warnings(last.build().game) if said != Statements() else []:
            yield failed(last.line, warning)

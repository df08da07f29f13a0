"""Writing to a terminal safely."""

import re
import sys
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Self, TypeVar

from doublecross.games import DotsAndBoxes, Game
from doublecross.games.moves import Move
from doublecross.games.notation import player_letter
from doublecross.records.model import Record
from doublecross.render.text import board_spans

T = TypeVar("T")

_STYLES = {
    "plain": "",
    "label": "dim",
    "note": "dim",
    "marked": "bold bright_green",
    "first": "bold bright_blue",
    "second": "bold dark_orange",
}
# Control characters, line separators, and the marks that reorder text.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Users' text, unable to move the cursor or forge a line."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def report(level: str, message: str) -> None:
    print(f"{level}: {printable(message)}", file=sys.stderr)


def describe_os_error(error: OSError) -> str:
    cause = (error.strerror or str(error)).lower()
    return f"{error.filename}: {cause}" if error.filename else cause


def player_label(record: Record, player: int) -> str:
    """The player's letter on the board, with the name if the record has one."""
    letter = player_letter(record.game, player)
    name = record.players[player - 1] if record.players else ""
    return f'{letter} "{printable(name)}"' if name else letter


def print_board(
    game: Game, *, notes: Mapping[Move, str] | None = None, marked: Collection[Move] = ()
) -> None:
    """A labelled board, in colour on a terminal."""
    from rich.console import Console
    from rich.text import Text

    console = Console()
    for spans in board_spans(game, labels=True, notes=notes, marked=marked):
        line = Text.assemble(*((span.text, _STYLES[span.role]) for span in spans))
        line.rstrip()
        with console.capture() as styled:
            console.print(line, soft_wrap=True)
        print(styled.get(), end="")


def board_json(game: Game) -> dict[str, object]:
    if isinstance(game, DotsAndBoxes):
        return {"game": "boxes", "rows": game.rows, "cols": game.cols, "rules": game.rules}
    return {"game": "tomek"}


def with_progress(items: Iterable[T], total: int, description: str) -> Iterator[T]:
    """The items, with a progress bar if there is a terminal to show it."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import track

    yield from track(items, description, total, console=Console(stderr=True), transient=True)


class StatusLine:
    """A line on a terminal that is rewritten a few times a second, and wiped at the end."""

    def __enter__(self) -> Self:
        self._on_terminal, self._is_shown = sys.stderr.isatty(), False
        self._shown_at = time.monotonic()
        return self

    def is_due(self) -> bool:
        return self._on_terminal and time.monotonic() > self._shown_at + 0.2

    def show(self, text: str) -> None:
        self._shown_at, self._is_shown = time.monotonic(), True
        print(f"\x1b[K{text}\r", end="", file=sys.stderr, flush=True)

    def __exit__(self, *_: object) -> None:
        if self._is_shown:
            self.show("")


def unused_path(pattern: str) -> Path:
    """The first free name that `pattern` makes of a number."""
    paths = (Path(pattern.format(number)) for number in count(1))
    return next(path for path in paths if not path.exists())

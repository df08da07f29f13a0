"""The terminal: errors, boards and progress."""

import io
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.render.escaping import printable
from doublecross.render.text import board_spans

if TYPE_CHECKING:
    from rich.text import Text

T = TypeVar("T")

_STYLES = {
    "plain": "",
    "label": "dim",
    "note": "dim",
    "marked": "bold bright_green",
    "first": "bold bright_blue",
    "second": "bold dark_orange",
}


def remark(line: str) -> None:
    """Tell the user something on standard error, apart from the results."""
    print(printable(line), file=sys.stderr)


def report(level: str, message: str) -> None:
    remark(f"{level}: {message}")


def batch_output() -> None:
    """Write to standard output in blocks, even on a terminal or under PYTHONUNBUFFERED."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=False, write_through=False)


def describe_os_error(error: OSError) -> str:
    cause = (error.strerror or str(error)).lower()
    return f"{error.filename}: {cause}" if error.filename else cause


def styled_board(
    game: Game, *, notes: Mapping[Move, str] | None = None, marked: Collection[Move] = ()
) -> Iterator["Text"]:
    """The lines of a labelled board, with their colours."""
    from rich.text import Text

    for spans in board_spans(game, labels=True, notes=notes, marked=marked):
        line = Text.assemble(*((span.text, _STYLES[span.role]) for span in spans))
        line.rstrip()
        yield line


def print_board(
    game: Game, *, notes: Mapping[Move, str] | None = None, marked: Collection[Move] = ()
) -> None:
    """A labelled board, in colour on a terminal."""
    from rich.console import Console

    console = Console()
    for line in styled_board(game, notes=notes, marked=marked):
        with console.capture() as styled:
            console.print(line, soft_wrap=True)
        print(styled.get(), end="")


def with_progress(items: Iterable[T], total: int, description: str) -> Iterator[T]:
    """The items, with a progress bar if there is a terminal to show it."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import track

    yield from track(items, description, total, console=Console(stderr=True), transient=True)


@contextmanager
def status_line(text: Callable[[], str], is_wanted: bool = True) -> Iterator[None]:
    """On a terminal, show `text()`, refreshed a few times a second, until the block ends."""
    if not (is_wanted and sys.stderr.isatty()):
        yield
        return
    from rich.console import Console
    from rich.live import Live

    console = Console(stderr=True, highlight=False, markup=False)
    with Live(console=console, get_renderable=text, transient=True, redirect_stdout=False):
        yield


def last_of(results: Iterator[T], describe: Callable[[T, float], str]) -> T:
    """Run a search to its last result. `describe` gets the latest one and the seconds so far."""
    started, latest = monotonic(), next(results)

    def line() -> str:
        seconds = max(monotonic() - started, 1e-3)
        return f"{seconds:.0f} s: {describe(latest, seconds)}"

    with status_line(line):
        for better in results:
            latest = better
    return latest


def unused_path(pattern: str) -> Path:
    """The first free name that `pattern` makes of a number."""
    paths = (Path(pattern.format(number)) for number in count(1))
    return next(path for path in paths if not path.exists())

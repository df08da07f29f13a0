"""Rebuilds the shipped book: `python -m doublecross.engine.book JOURNALS`."""

import argparse
import sys
from itertools import chain
from pathlib import Path

from doublecross.engine import (
    BOOK_BOARDS,
    BOOK_FOLDER,
    ENTRY_BYTES,
    BookEntry,
    entries_in,
    load_kernel,
    thread_count,
)
from doublecross.files import Log, replacing
from doublecross.tools.book.compiler import ANY_OPENING, FEWEST_LINKS, Compiler

_SIGNATURE = b"doublecross book journal 1\n"
_ENTRIES_A_REPORT = 1000


def compile_board(
    dots: tuple[int, int], journal: Path, options: argparse.Namespace
) -> list[BookEntry]:
    """Proves only the entries that the journal lacks, and adds them to it."""
    with Log(journal) as log:
        if log.heading(_SIGNATURE) not in (None, _SIGNATURE):
            raise ValueError(f"{journal}: this is not the journal of a book")
        with log.reader(len(_SIGNATURE)) as file:
            # Entries have no checksum, so zeros at the end may be a power cut's, and are redone.
            entries = entries_in(file.read().rstrip(b"\0"))
        log.keep(_SIGNATURE, len(entries) * ENTRY_BYTES)
        known = {entry.key: entry for entry in entries}
        written, needed = set(known), set()
        compiler = Compiler(*dots, known, options.memory, thread_count(options.threads))
        for entry in chain(compiler.lines(options.links), compiler.openings(options.opening)):
            needed.add(entry)
            if entry.key not in written:
                written.add(entry.key)
                log.append(bytes(entry))
                if len(written) % _ENTRIES_A_REPORT == 0:
                    drawn = entry.key.bit_count()
                    print(f"{len(written):,} proven, at {drawn} sticks drawn", file=sys.stderr)
    return sorted(needed)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m doublecross.engine.book", description=__doc__)
    parser.add_argument("journals", type=Path, help="a folder; a rerun resumes from what it holds")
    parser.add_argument(
        "--boxes", nargs="+", choices=BOOK_BOARDS.values(), default=BOOK_BOARDS.values()
    )
    parser.add_argument("--links", type=int, default=FEWEST_LINKS, help="where a line ends")
    parser.add_argument("--opening", type=int, default=ANY_OPENING, help="sticks of any opening")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--memory", type=int, default=8192, help="in MB")
    parser.add_argument("--output", type=Path, default=BOOK_FOLDER, help="a folder")
    options = parser.parse_args(arguments)
    if load_kernel() is None:
        parser.error("proving a book needs the C++ kernel, which is not installed")
    try:
        for folder in (options.journals, options.output):
            folder.mkdir(parents=True, exist_ok=True)
        for dots, board in BOOK_BOARDS.items():
            if board in options.boxes:
                entries = compile_board(dots, options.journals / f"{board}.journal", options)
                with replacing(options.output / f"{board}.book") as book:
                    book.writelines(map(bytes, entries))
                print(f"{board}: {len(entries):,} entries")
    except (OSError, ValueError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command resumes.\n")

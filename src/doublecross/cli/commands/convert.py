"""`doublecross convert`."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from doublecross.cli import options
from doublecross.cli.inputs import Input, Inputs
from doublecross.cli.output import report
from doublecross.games.errors import FormatError
from doublecross.games.setup import Setup
from doublecross.records.formats import FORMATS, WRITTEN
from doublecross.records.model import Record
from doublecross.records.writer import write_games

Target = StrEnum("Target", WRITTEN)  # type: ignore[misc]
_RECORD = Target("record")


def convert(
    files: options.Files = None,
    to: Annotated[
        Target, typer.Option("--to", case_sensitive=False, help="The format to write.")
    ] = _RECORD,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
    ] = None,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    format: options.FormatOption = None,
    encoding: options.Encoding = None,
    player: options.Player = None,
    strict: options.Strict = False,
    game_number: options.GameNumber = None,
) -> None:
    """Write games in another format, refusing what that format cannot hold."""
    reading = options.board_options(rules, dots, boxes, player, strict, encoding)
    inputs = Inputs(files, format, reading)
    current: Input | None = None
    notes: dict[str, None] = {}

    def records() -> Iterator[Record]:
        nonlocal current
        chosen = [inputs.one(game_number)] if game_number else inputs
        for before, current in enumerate(chosen):
            if before and FORMATS[to].holds.games == "one":
                raise FormatError(f"a {to} file holds one game: choose one with --game N")
            yield current.record
            notes.update(dict.fromkeys(_unstated(current.record, to)))
        if game_number:
            return
        # Raising here leaves an existing output file as it was, which may be the input itself.
        if inputs.faults and output is not None:
            report("error", f"{output} was not written, since it would lack the games above")
        inputs.finish()

    try:
        write_games(records(), output or sys.stdout, to)
    except FormatError as error:
        raise FormatError(f"{current.place}: {error}" if current else str(error)) from None
    for note in notes:
        report("note", note)


def _unstated(record: Record, target: str) -> Iterator[str]:
    holds, setup = FORMATS[target].holds, Setup.of(record.game)
    needed = []
    if (assumed := holds.assumed) and setup.rows and setup.cols:
        if (setup.rows, setup.cols) != (assumed.rows, assumed.cols):
            needed.append(f"--boxes {setup.rows - 1}x{setup.cols - 1}")
        if setup.rules != assumed.rules:
            needed.append(f"--rules {setup.rules}")
    if needed:
        yield f"a {target} file holds only moves: read it with {' '.join(needed)}"
    if target == "codejam" and record.game.history:
        yield "a codejam file holds each game's last board, and not its moves"
    ended_off_the_board = record.result and record.result.reason
    if holds.details == "none" and (
        record.players or record.event or record.date or ended_off_the_board
    ):
        yield f"names, dates and recorded results are not part of a {target} file"

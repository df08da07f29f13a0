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
from doublecross.games import DotsAndBoxes
from doublecross.games.errors import FormatError
from doublecross.records.model import Record
from doublecross.records.writer import write_games


class Target(StrEnum):
    record = "record"
    moves = "moves"
    ccgc = "ccgc"
    golem = "golem"
    openspiel = "openspiel"


def convert(
    files: options.Files = None,
    to: Annotated[
        Target, typer.Option("--to", case_sensitive=False, help="The format to write.")
    ] = Target.record,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
    ] = None,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    format: options.FormatOption = None,
    player: options.Player = None,
    strict: options.Strict = False,
) -> None:
    """Write games in another format, refusing what that format cannot hold."""
    inputs = Inputs(files, format, options.board_options(rules, dots, boxes, player, strict))
    current: Input | None = None
    notes: dict[str, None] = {}

    def records() -> Iterator[Record]:
        nonlocal current
        for current in inputs:
            yield current.record
            notes.update(dict.fromkeys(_unstated(current.record, to)))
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


def _unstated(record: Record, target: Target) -> Iterator[str]:
    game = record.game
    if target in (Target.record, Target.ccgc) or not isinstance(game, DotsAndBoxes):
        return
    needed = []
    if (game.rows, game.cols) != {Target.moves: (9, 9), Target.golem: (6, 6)}.get(target):
        needed.append(f"--boxes {game.rows - 1}x{game.cols - 1}")
    if target == Target.moves and game.extra_turn:
        needed.append("--rules classic")
    if needed:
        yield f"a {target} file holds only moves: read it with {' '.join(needed)}"
    if record.players or record.event or record.date or (record.result and record.result.reason):
        yield f"names, dates and recorded results are not part of a {target} file"

"""`doublecross play`."""

import re
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from doublecross.cli import options, setup
from doublecross.cli.inputs import Inputs
from doublecross.cli.sitting import Sitting
from doublecross.engine.play.opponent import LEVELS, check_playable
from doublecross.records.model import Record

_COMPUTER = re.compile(rf"computer \(({'|'.join(LEVELS)})\)")


class Opponent(StrEnum):
    beginner = "beginner"
    casual = "casual"
    strong = "strong"
    expert = "expert"
    human = "human"


def play(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A saved game or position to resume.")
    ] = None,
    opponent: Annotated[
        Opponent | None,
        typer.Option(
            "--level",
            "--opponent",
            case_sensitive=False,
            help="Who you play. [default: strong, or as saved]",
        ),
    ] = None,
    side: Annotated[
        str | None, typer.Option("--as", metavar="A|B", help="Your side; A moves first.")
    ] = None,
    kind: setup.GameKind = setup.Kind.boxes,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    start: options.Start = None,
    wild: setup.Wild = None,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help="Save here after every move.")
    ] = None,
    time: setup.MoveTime = 1.0,
    threads: options.Threads = None,
    seed: setup.Seed = None,
) -> None:
    """Play the computer or a friend. Unless told otherwise: 5x5 boxes, classic."""
    board = options.board_options(rules, dots, boxes)
    if file is not None:
        if start or wild or kind == setup.Kind.tomek:
            raise typer.BadParameter("--game, --start and --wild set up a new game, not a FILE")
        record = Inputs([file], None, board).one(None).record
        check_playable(record.game)
    else:
        if kind == setup.Kind.boxes and wild is None:
            rows, cols = board.dots(default=6)
            board = replace(board, rows=rows, cols=cols, extra_turn=board.extra_turn is not False)
        record = Record(setup.new_game(kind, wild, board, start))

    levels = _levels(record, opponent, None if side is None else options.seat(side, "--as"))
    names = record.players or ("", "")
    first, second = (
        f"computer ({levels[seat]})" if seat in levels else _COMPUTER.sub("", name) or "human"
        for seat, name in enumerate(names, 1)
    )
    record.players, record.result = (first, second), None
    Sitting(record, levels, save, time, threads, seed).run()


def _levels(record: Record, opponent: Opponent | None, side: int | None) -> dict[int, str]:
    """The computer's seat and level. What the options leave open is as the record has it."""
    saved = {
        seat: match[1]
        for seat, name in enumerate(record.players or (), 1)
        if (match := _COMPUTER.fullmatch(name))
    }
    if opponent == Opponent.human or (opponent is None and record.players == ("human", "human")):
        return {}
    seat = 3 - side if side else max(saved, default=3 - record.game.player)
    return {
        seat: opponent.value
        if opponent
        else saved.get(seat) or next(iter(saved.values()), "strong")
    }

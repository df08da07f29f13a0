"""`doublecross play`."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from doublecross.cli import options
from doublecross.cli.inputs import Inputs
from doublecross.cli.terminal_game import TerminalGame
from doublecross.engine import (
    MOVE_SECONDS,
    PLAYING_MEMORY_MB,
    Engine,
    Level,
    check_playable,
    favoured_player,
)
from doublecross.games import Kind
from doublecross.games.notation import player_letter
from doublecross.games.setup import FOR_PEOPLE
from doublecross.records.model import Record

_COMPUTER = re.compile(rf"computer \(({'|'.join(Level)})\)")
_ORDINALS = ("first", "second")
_HUMAN = "human"
Opponent = StrEnum("Opponent", [*map(str, Level), _HUMAN])  # type: ignore[misc]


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
    kind: options.GameKind = Kind.boxes,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    start: options.Start = None,
    wild: options.Wild = None,
    encoding: options.Encoding = None,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help="Save here after every move.")
    ] = None,
    time: options.MoveTime = MOVE_SECONDS,
    threads: options.Threads = None,
    seed: options.Seed = None,
) -> None:
    """Play the computer or a friend. Unless told otherwise: 5x5 boxes, classic."""
    board = options.board_options(rules, dots, boxes, encoding=encoding)
    if file is not None:
        if start or wild or kind == Kind.tomek:
            raise typer.BadParameter("--game, --start and --wild set up a new game, not a FILE")
        record = Inputs([file], None, board).one(None).record
        check_playable(record.game)
    else:
        record = Record(options.playable_game(board.setup, kind, wild, start, FOR_PEOPLE))
        if favoured := favoured_player(record.game):
            who = f"{player_letter(record.game, favoured)}, who moves {_ORDINALS[favoured - 1]}"
            print(f"The alternate rule favours {who} and draws the last stick.")

    levels = _levels(record, opponent, None if side is None else options.seat(side, "--as"))
    names = record.players or ("", "")
    first, second = (
        f"computer ({levels[seat]})" if seat in levels else _COMPUTER.sub("", name) or _HUMAN
        for seat, name in enumerate(names, 1)
    )
    record.players, record.result = (first, second), None
    TerminalGame(record, levels, save, Engine(threads, PLAYING_MEMORY_MB), time, seed).run()


def _levels(record: Record, opponent: Opponent | None, side: int | None) -> dict[int, str]:
    """The computer's seat and level. What the options leave open is as the record has it."""
    saved = {
        seat: match[1]
        for seat, name in enumerate(record.players or (), 1)
        if (match := _COMPUTER.fullmatch(name))
    }
    if opponent == _HUMAN or (opponent is None and record.players == (_HUMAN, _HUMAN)):
        return {}
    seat = 3 - side if side else max(saved, default=3 - record.game.player)
    saved_level = saved.get(seat) or next(iter(saved.values()), Level.strong)
    return {seat: opponent.value if opponent else saved_level}

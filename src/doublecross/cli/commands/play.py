"""`doublecross play`."""

import re
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from doublecross.cli import options
from doublecross.cli.inputs import Inputs
from doublecross.cli.terminal_game import Computer, TerminalGame
from doublecross.engine import (
    MOVE_SECONDS,
    PLAYING_MEMORY_MB,
    Engine,
    Level,
    Limit,
    check_playable,
    favoured_player,
    thread_count,
)
from doublecross.games import Kind
from doublecross.games.errors import brief
from doublecross.games.notation import letters_of, player_letter
from doublecross.games.setup import FOR_PEOPLE
from doublecross.records.model import Record
from doublecross.render.sides import sides_of
from doublecross.tournament.entrants import KINDS, entrant
from doublecross.tournament.players.level import BUILT_IN

_COMPUTER = re.compile(r"computer \((.+)\)")
_ORDINALS = ("first", "second")
_HUMAN = "human"
_MARGIN_SECONDS = 60.0  # A person can wait for a slow program, so only one that hangs is stopped.


def play(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A saved game or position to resume.")
    ] = None,
    opponent: Annotated[
        str | None,
        typer.Option(
            "--level",
            "--opponent",
            metavar="PLAYER",
            help=f"Who you play: human, {KINDS}. [default: strong, or as saved]",
        ),
    ] = None,
    side: Annotated[
        str | None, typer.Option("--as", metavar="A|B", help="Your side; A moves first.")
    ] = None,
    move: Annotated[
        int | None,
        typer.Option("--move", min=0, metavar="N", help="Play on from after this move of FILE."),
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
        record = Inputs([file], None, board).one(None).at(move).record
        check_playable(record.game)
    elif move is not None:
        raise typer.BadParameter("it needs the FILE of a saved game", param_hint="--move")
    else:
        record = Record(options.playable_game(board.setup, kind, wild, start, FOR_PEOPLE))
        if favoured := favoured_player(record.game):
            who = f"{player_letter(record.game, favoured)}, who moves {_ORDINALS[favoured - 1]}"
            print(f"The alternate rule favours {who} and draws the last stick.")

    seat, name = _opponent(record, opponent, None if side is None else options.seat(side, "--as"))
    record.players, record.result = _names(record, seat, name), None
    engine = Engine(threads, PLAYING_MEMORY_MB)
    with ExitStack() as players:
        computer = None
        if seat:
            limit = Limit(time, threads=thread_count(threads))
            with options.blaming("--opponent"):
                chosen = entrant(name, None, limit, _MARGIN_SECONDS, is_alone=True, log=None)
                player = players.enter_context(closing(chosen.new_player()))
                player.load()
            computer = Computer(seat, name, player, chosen.clock)
        TerminalGame(record, computer, save, engine, time, seed).run()


def _opponent(record: Record, given: str | None, side: int | None) -> tuple[int | None, str]:
    """The computer's seat, if it plays, and its name. The record settles what the options don't."""
    saved = {
        seat: match[1]
        for seat, name in enumerate(record.players or (), 1)
        if (match := _COMPUTER.fullmatch(name))
    }
    if given is not None and given.lower() in (*BUILT_IN, _HUMAN):
        given = given.lower()
    if given == _HUMAN or (given is None and record.players == (_HUMAN, _HUMAN)):
        return None, _HUMAN
    seat = 3 - side if side else max(saved, default=3 - record.game.player)
    if given is not None:
        return seat, given
    name = saved.get(seat) or next(iter(saved.values()), Level.strong)
    if name not in BUILT_IN:
        raise typer.BadParameter(
            f"this game was against {brief(name)}. A file is never allowed to start a program, "
            "so name your opponent with --opponent"
        )
    return seat, name


def _names(record: Record, computer_seat: int | None, opponent: str) -> tuple[str, str]:
    """People keep their names, but one that could be taken for a seat gives way to a colour."""
    names = []
    for seat, name in enumerate(record.players or ("", ""), 1):
        if seat == computer_seat:
            names.append(f"computer ({opponent})")
        elif name.strip().upper() in letters_of(record.game):
            names.append(sides_of(record).colours[seat - 1].title())
        else:
            names.append(_COMPUTER.sub("", name) or _HUMAN)
    return names[0], names[1]

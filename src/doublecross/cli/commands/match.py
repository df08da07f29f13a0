"""`doublecross match`."""

import json
import os
import sys
from contextlib import suppress
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from doublecross.cli import options, setup
from doublecross.cli.output import report, unused_path, with_progress
from doublecross.engine.play.levels import Level
from doublecross.engine.play.match import (
    Chooser,
    Outcome,
    Standings,
    Tally,
    level_chooser,
    play_match,
)
from doublecross.games import Kind
from doublecross.games.errors import brief
from doublecross.games.notation import count_of
from doublecross.games.setup import describe_board
from doublecross.records.model import Record, Result
from doublecross.records.writer import write_games
from doublecross.render.escaping import printable

_PLAYER_HELP = f"{', '.join(Level)}, or your own function as module:name."


def match(
    first: Annotated[str, typer.Argument(metavar="PLAYER", help=_PLAYER_HELP)],
    second: Annotated[str, typer.Argument(metavar="OPPONENT", help="Likewise.")],
    games: Annotated[int, typer.Option("--games", "-n", min=1, help="How many games.")] = 100,
    kind: setup.GameKind = Kind.boxes,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    start: options.Start = None,
    wild: setup.Wild = None,
    time: setup.MoveTime = 0.1,
    nodes: Annotated[
        int | None,
        typer.Option(
            "--nodes", min=1, help="A limit in place of the clock, so that --seed repeats a match."
        ),
    ] = None,
    threads: options.Threads = None,
    seed: setup.Seed = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="Add the records to this file. [default: a new one here]"
        ),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Play two players against each other, swapping sides each game."""
    board = setup.playable_game(options.board_options(rules, dots, boxes).setup, kind, wild, start)
    names = (first, second)
    one, other = (
        level_chooser(name, time, threads, nodes) if name in tuple(Level) else _users_function(name)
        for name in names
    )
    path = output or unused_path("doublecross-match-{}.jsonl")
    standings = Standings()
    with path.open("a+b") as file, suppress(KeyboardInterrupt):
        if file.seekable() and file.tell():
            file.seek(-1, os.SEEK_END)
            if file.read(1) != b"\n":
                file.write(b"\n")
        for outcome in with_progress(play_match(board, (one, other), games, seed), games, "games"):
            standings.add(outcome)
            write_games(_record(outcome, names), file)
            file.flush()
            if outcome.forfeit:
                loser = names[(outcome.first + outcome.winner) % 2]
                report(
                    "warning",
                    f"game {standings.overall.games}: {loser} forfeits: {outcome.forfeit}",
                )

    if as_json:
        seats = [_tally_json(tally) for tally in standings.by_seat]
        print(
            json.dumps(
                {
                    "players": names,
                    **_tally_json(standings.overall),
                    "by_seat": seats,
                    "records": str(path),
                }
            )
        )
    elif standings.overall.games:
        print(printable(f"{first} against {second}, {describe_board(board)}"))
        print(f"Score in {count_of(standings.overall.games, 'game')}: {standings.overall}")
        for seat, tally in zip(("first", "second"), standings.by_seat, strict=True):
            if tally.games:
                print(f"  moving {seat}: {tally}")
        print(f"Records: {printable(str(path))}")
    if standings.overall.games < games:
        raise typer.Exit(130)


def _tally_json(tally: Tally) -> dict[str, object]:
    figures = {"score": tally.score, "interval": tally.interval()} if tally.games else {}
    return {"games": tally.games, **asdict(tally), **figures}


def _record(outcome: Outcome, names: tuple[str, str]) -> Record:
    result = Result(outcome.winner, "forfeit") if outcome.forfeit else None
    return Record(outcome.game, (names[outcome.first], names[1 - outcome.first]), result)


def _users_function(spec: str) -> Chooser:
    module, _, name = spec.partition(":")
    if not module or not name:
        raise typer.BadParameter(f"{brief(spec)} is not one of {_PLAYER_HELP}")
    sys.path.insert(0, os.getcwd())  # As `python -m` would.
    try:
        function = getattr(import_module(module.removesuffix(".py")), name)
    except Exception as error:  # Importing runs the user's code, which may raise anything.
        raise typer.BadParameter(
            printable(f"cannot load {spec}: {type(error).__name__}: {error}")
        ) from None
    if not callable(function):
        raise typer.BadParameter(f"{brief(spec)} is not a function")
    return lambda game, _: function(game)

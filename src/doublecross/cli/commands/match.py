"""`doublecross match`."""

import json
import math
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from doublecross.cli import options
from doublecross.cli.matches.openings import Book, positions_in
from doublecross.cli.matches.running import log_for, play_out
from doublecross.cli.options import blaming
from doublecross.cli.output import report, unused_path
from doublecross.engine import Limit, thread_count
from doublecross.files import Log
from doublecross.games import Kind
from doublecross.games.notation import count_of
from doublecross.render.escaping import printable
from doublecross.tournament.clock import Clock
from doublecross.tournament.entrants import KINDS, entrant
from doublecross.tournament.journal import Journal
from doublecross.tournament.ratings import Sprt
from doublecross.tournament.report import Report
from doublecross.tournament.runner import Runner
from doublecross.tournament.schedule import round_robin
from doublecross.tournament.standings import Standings

_GAMES, _GAMES_FOR_SPRT = 100, 100_000
_MARGIN, _MARGIN_WITHOUT_CLOCK = 0.1, 1.0


def match(
    first: Annotated[str, typer.Argument(metavar="PLAYER", help=f"{KINDS}.")],
    second: Annotated[str, typer.Argument(metavar="OPPONENT", help="Likewise.")],
    others: Annotated[
        list[str] | None, typer.Argument(metavar="[PLAYER]...", help="More, for a round robin.")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            "--games",
            "-n",
            min=1,
            help=f"For each pair of players. [default: {_GAMES}; with --sprt, {_GAMES_FOR_SPRT}]",
        ),
    ] = None,
    kind: options.GameKind = Kind.boxes,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    start: options.Start = None,
    wild: options.Wild = None,
    openings: Annotated[
        str | None,
        typer.Option("--openings", metavar="FILE", help="Positions, each played from both sides."),
    ] = None,
    random_moves: Annotated[
        int | None,
        typer.Option(
            "--random-moves", min=1, metavar="N", help="Begin each pair with N random moves."
        ),
    ] = None,
    time: options.MoveTime = 0.1,
    nodes: Annotated[
        int | None,
        typer.Option(
            "--nodes", min=1, help="A limit in place of --time, so that --seed repeats a match."
        ),
    ] = None,
    clock: Annotated[
        list[str] | None,
        typer.Option(
            "--clock",
            metavar="10+0.1|0.5/move|none",
            help="In seconds; running out loses. Give one for all players, or one each.",
        ),
    ] = None,
    margin: Annotated[
        float | None,
        typer.Option(
            "--margin",
            metavar="SECONDS",
            help=f"How late a move may be without losing. [default: {_MARGIN} with --clock, "
            f"else {_MARGIN_WITHOUT_CLOCK:g}]",
        ),
    ] = None,
    sprt: Annotated[
        str | None,
        typer.Option(
            "--sprt",
            metavar="ELO0,ELO1[,ALPHA,BETA]",
            help="Stop once a test tells whether PLAYER leads by ELO0 or by ELO1.",
        ),
    ] = None,
    concurrency: Annotated[
        int, typer.Option("--concurrency", "-j", min=1, metavar="N", help="Games side by side.")
    ] = 1,
    threads: options.Threads = None,
    seed: options.Seed = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="Add the records to this file. [default: a new one here]"
        ),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Play only the games that --output lacks.")
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Show every line to and from the bots.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Play two or more players against each other, swapping sides each game."""
    names, reading = [first, second, *(others or ())], options.board_options(rules, dots, boxes)
    board = options.playable_game(reading.setup, kind, wild, start)
    if openings and (start or wild):
        raise typer.BadParameter("it takes no --start or --wild", param_hint="--openings")
    if resume and not output:
        raise typer.BadParameter("name the records with --output", param_hint="--resume")
    if sprt is not None and others:
        raise typer.BadParameter("it compares two players, not more", param_hint="--sprt")
    book = Book(
        [board] if openings is None else positions_in(openings, reading, kind), random_moves
    )
    with blaming("--random-moves"):
        book.opening(0, 0)
    with blaming("--sprt"):
        test = None if sprt is None else Sprt.parse(sprt)
    if margin is None:
        margin = _MARGIN if clock else _MARGIN_WITHOUT_CLOCK
    with blaming("--margin"):
        if not 0 <= margin < math.inf:
            raise ValueError(f"expected a number of seconds, not {margin}")
    with blaming("--clock"):
        clocks = _clocks(clock or [], len(names), margin)
    games = games or (_GAMES_FOR_SPRT if test else _GAMES)
    limit = Limit(time, nodes, threads or max(thread_count(None) // concurrency, 1))
    with blaming():
        entrants = [
            entrant(name, own, limit, margin, concurrency == 1, log_for(name) if verbose else None)
            for name, own in zip(names, clocks, strict=True)
        ]

    path = output or unused_path("doublecross-match-{}.jsonl")
    terms = {"players": names, "clocks": [own and str(own) for own in clocks]}
    results = Report(names, Standings(), test)
    total = games * math.comb(len(names), 2)
    with Log(path, may_stream=True) as log:
        journal = Journal(log, terms | {"time": time, "nodes": nodes} | book.terms(), seed)
        journal.read(resume)
        opening = partial(book.opening, journal.seed)
        fixtures = partial(round_robin, len(names), games, opening, journal.seed)
        is_finished = play_out(Runner(entrants, concurrency), journal, fixtures, total, results)

    if as_json:
        print(json.dumps(results.as_json() | {"records": str(path)}))
    elif results.standings.games:
        for line in (*results.lines(book.describe()), f"Records: {path}"):
            print(printable(line))
    if not is_finished:
        if results.standings.games:
            report("note", f"to go on, give the same command with --resume --output {path}")
        raise typer.Exit(130)


def _clocks(texts: list[str], players: int, margin: float) -> list[Clock | None]:
    if len(texts) not in (0, 1, players):
        raise ValueError(f"give one, or one for each of the {count_of(players, 'player')}")
    clocks: list[Clock | None] = [Clock.parse(text, margin) for text in texts]
    return clocks if len(clocks) == players else (clocks or [None]) * players

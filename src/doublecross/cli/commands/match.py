"""`doublecross match`."""

import json
import math
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from doublecross.cli import options
from doublecross.cli.matches.lineup import MARGIN, MARGIN_WITHOUT_CLOCK, lineup_of
from doublecross.cli.matches.openings import Book, positions_in
from doublecross.cli.matches.running import log_for, play_out
from doublecross.cli.matches.watching import watching
from doublecross.cli.options import blaming
from doublecross.cli.output import report, unused_path
from doublecross.engine import Limit, thread_count
from doublecross.files import Log
from doublecross.games import Kind
from doublecross.render.escaping import printable
from doublecross.tournament.entrants import KINDS, entrant
from doublecross.tournament.journal import Journal
from doublecross.tournament.players.process import NoThreadError
from doublecross.tournament.ratings import Sprt
from doublecross.tournament.report import Report
from doublecross.tournament.runner import Runner
from doublecross.tournament.schedule import round_robin
from doublecross.tournament.standings import Standings

_GAMES, _GAMES_FOR_SPRT = 100, 100_000
_ONE_OR_EACH = "Give one for all players, or one each."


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
        list[str] | None,
        typer.Option(
            "--nodes",
            metavar="N|none",
            help=f"A limit in place of --time, so that --seed repeats a match. {_ONE_OR_EACH}",
        ),
    ] = None,
    clock: Annotated[
        list[str] | None,
        typer.Option(
            "--clock",
            metavar="10+0.1|15:00|0.5/move|none",
            help=f"In seconds, or as 15m+5; running out loses. {_ONE_OR_EACH}",
        ),
    ] = None,
    margin: Annotated[
        list[float] | None,
        typer.Option(
            "--margin",
            metavar="SECONDS",
            help=f"How late a move may be without losing. {_ONE_OR_EACH} "
            f"[default: {MARGIN} with --clock, else {MARGIN_WITHOUT_CLOCK:g}]",
        ),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="What to call each player, in their order."),
    ] = None,
    ugi_options: Annotated[
        list[str] | None,
        typer.Option(
            "--option",
            metavar="[PLAYER:]OPTION=VALUE",
            help="A UGI option for every program, or for the one with that name or place.",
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
    watch: Annotated[bool, typer.Option("--watch", help="Show the board after each move.")] = False,
    as_json: options.Json = False,
) -> None:
    """Play two or more players against each other, swapping sides each game."""
    players, reading = [first, second, *(others or ())], options.board_options(rules, dots, boxes)
    board = options.playable_game(reading.setup, kind, wild, start)
    if openings and (start or wild):
        raise typer.BadParameter("it takes no --start or --wild", param_hint="--openings")
    if resume and not output:
        raise typer.BadParameter("name the records with --output", param_hint="--resume")
    if sprt is not None and others:
        raise typer.BadParameter("it compares two players, not more", param_hint="--sprt")
    if watch and concurrency > 1:
        raise typer.BadParameter("it shows one game at a time: leave out -j", param_hint="--watch")
    book = Book(
        [board] if openings is None else positions_in(openings, reading, kind), random_moves
    )
    with blaming("--random-moves"):
        book.opening(0, 0)
    with blaming("--sprt"):
        test = None if sprt is None else Sprt.parse(sprt)
    lineup = lineup_of(
        players, names or (), clock or (), margin or (), nodes or (), ugi_options or ()
    )
    games = games or (_GAMES_FOR_SPRT if test else _GAMES)
    threads, entrants = threads or max(thread_count(None) // concurrency, 1), []
    for player, name, own_clock, own_margin, own_nodes, own_options in zip(*lineup, strict=True):
        limit, lines = Limit(time, own_nodes, threads), log_for(name) if verbose else None
        with blaming():
            entrants.append(
                entrant(player, own_clock, limit, own_margin, concurrency == 1, lines, own_options)
            )

    path = output or unused_path("doublecross-match-{}.jsonl")
    results = Report(lineup.names, Standings(), test)
    total = games * math.comb(len(players), 2)
    with Log(path, may_stream=True) as log:
        journal = Journal(log, lineup.terms() | {"time": time} | book.terms(), seed)
        journal.read(resume)
        if note := book.defaults_used(reading.setup):
            report("note", note)
        opening = partial(book.opening, journal.seed)
        fixtures = partial(round_robin, len(players), games, opening, journal.seed)
        try:
            with watching(lineup.names) if watch else nullcontext() as watcher:
                runner = Runner(entrants, concurrency, watcher)
                is_finished = play_out(runner, journal, fixtures, total, results, not watch)
        except NoThreadError as error:
            raise ValueError(f"{error}, or play fewer games at once than {concurrency}") from None

    if as_json:
        print(json.dumps(results.as_json() | {"records": str(path)}))
    elif results.standings.games:
        for line in (*results.lines(book.describe()), f"Records: {path}"):
            print(printable(line))
    if not is_finished:
        if results.standings.games:
            report("note", f"to go on, give the same command with --resume --output {path}")
        raise typer.Exit(130)

"""`doublecross analyse`."""

import json
from dataclasses import asdict
from functools import partial
from typing import Annotated

import typer

from doublecross.cli import options
from doublecross.cli.inputs import Input, chosen_positions
from doublecross.cli.interrupts import stopping_on_ctrl_c
from doublecross.cli.output import last_of, print_board
from doublecross.engine import MOVE_SECONDS, Analysis, Engine
from doublecross.games import Game
from doublecross.render import can_draw
from doublecross.render.escaping import printable
from doublecross.render.estimates import analysis_lines, thinking_line
from doublecross.render.sides import sides_of
from doublecross.render.text import caption


def analyse(
    files: options.Files = None,
    move: options.MoveNumber = None,
    game_number: options.GameNumber = None,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    start: options.Start = None,
    format: options.FormatOption = None,
    encoding: options.Encoding = None,
    player: options.Player = None,
    as_json: options.Json = False,
    time: Annotated[
        float, options.time("For each position; inf to think until Ctrl-C.")
    ] = MOVE_SECONDS,
    nodes: Annotated[
        int | None,
        typer.Option("--nodes", min=1, metavar="N", help="A fixed effort, in place of --time."),
    ] = None,
    threads: options.Threads = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="With --nodes, repeats the answer.")
    ] = None,
) -> None:
    """Estimate who stands better and what to play, where a proof is out of reach."""
    reading = options.board_options(rules, dots, boxes, player, encoding=encoding)
    alone, positions, source = chosen_positions(files, format, reading, game_number, move, start)
    for found in positions:
        # A new engine each time, so that no answer depends on the positions before it.
        game, engine = found.record.game, Engine(threads)
        with stopping_on_ctrl_c(engine):
            analyses = engine.analysis(game, time_limit=time, nodes=nodes, seed=seed)
            analysis = last_of(analyses, partial(_status, game))
            if as_json:
                _print_json(found, analysis)
            else:
                _print_report(found, analysis, alone)
    if source:
        source.finish()


def _status(game: Game, latest: Analysis, _seconds: float) -> str:
    return thinking_line(game, latest)


def _print_json(found: Input, analysis: Analysis) -> None:
    about = found.as_json() | {"player": found.record.game.player}
    fields = asdict(analysis) | {"seconds": round(analysis.seconds, 6)}
    print(json.dumps(about | fields), flush=True)


def _print_report(found: Input, analysis: Analysis, alone: bool) -> None:
    game = found.record.game
    if not alone:
        print(f"\n{printable(found.place)}")
    if can_draw(game):
        # The colour of a marked move means that it is proven best.
        print_board(game, marked=[analysis.move] if analysis.exact and analysis.move else [])
    names = sides_of(found.record).names
    print(caption(game), *analysis_lines(game, analysis, names), sep="\n", flush=True)

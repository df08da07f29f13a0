"""`doublecross judge`."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from doublecross.cli import options
from doublecross.cli.expect import compare_answers
from doublecross.cli.inputs import Input, Inputs
from doublecross.cli.output import batch_output
from doublecross.games.notation import count_of
from doublecross.games.setup import Setup, describe_board
from doublecross.records.model import Entry, Record
from doublecross.render import MAX_DRAWN_DOTS, can_draw
from doublecross.render.sentences import outcome, player_label, printable, recorded_outcome
from doublecross.render.views import view_of


def judge(
    files: options.Files = None,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    format: options.FormatOption = None,
    encoding: options.Encoding = None,
    player: options.Player = None,
    strict: options.Strict = False,
    as_json: options.Json = False,
    expect: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="List the cases where this Code Jam answer file differs."
        ),
    ] = None,
) -> None:
    """Say who won each game. Unless a file or option says otherwise: 9x9 dots, alternate."""
    reading = options.board_options(rules, dots, boxes, player, strict, encoding)
    inputs = Inputs(files, format, reading)
    batch_output()
    if expect is not None:
        if len(inputs.files) > 1:
            raise typer.BadParameter("it goes with one input file", param_hint="--expect")
        compare_answers(inputs, expect, as_json)
    elif as_json:
        for found in inputs:
            print(json.dumps(_verdict(found)))
    else:
        _print_results(inputs)
    inputs.finish()


def _print_results(inputs: Inputs) -> None:
    alone, games = inputs.peek_at(inputs.skim())
    for found in games:
        if isinstance(found, Entry):
            sys.stdout.write(f"Case #{found.case}: {found.status}\n")
        elif found.record.case and (status := view_of(found.record.game).status()):
            print(f"Case #{found.record.case}: {status}")
        elif alone:
            print(*_full_report(found.record), sep="\n")
        else:
            print(_one_line(found))


def _verdict(found: Input) -> dict[str, Any]:
    record, game = found.record, found.record.game
    return {
        "file": found.file,
        "line": record.line,
        **Setup.of(game).as_json(),
        **view_of(game).result_json(record.case),
        "winner": game.winner(),
        "is_over": game.is_over,
        "player": None if game.is_over else game.player,
        "ply": game.ply,
        "players": record.players,
        "recorded": record.result and asdict(record.result),
        "warnings": record.warnings,
    }


def _full_report(record: Record) -> Iterator[str]:
    game, view = record.game, view_of(record.game)
    if can_draw(game):
        yield str(game)
    else:
        yield f"{describe_board(game)} (not drawn: over {MAX_DRAWN_DOTS} dots a side)"
    if scores := game.scores():
        still_open = f", {count_of(view.unclaimed(), 'box')} open" if view.unclaimed() else ""
        yield (
            f"Score: {player_label(record, 1)} {scores[0]}, {player_label(record, 2)} {scores[1]}"
            f"{still_open}"
        )
    yield f"Result: {outcome(record)}"
    if decided_at := game.decided_at:
        name = game.name_of(game.history[decided_at - 1])
        yield f"Decided: at move {decided_at} of {game.ply} ({name})"
    elif decided_at == 0:
        yield "Decided: in the starting position"
    if recorded := recorded_outcome(record):
        yield f"Recorded: {recorded}"


def _one_line(found: Input) -> str:
    record, game = found.record, found.record.game
    parts = [outcome(record)]
    if scores := game.scores():
        parts.append("{}-{}".format(*scores))
    if decided_at := game.decided_at:
        parts.append(f"decided at move {decided_at}")
    if recorded := recorded_outcome(record):
        parts.append(f"recorded: {recorded}")
    return f"{printable(found.place)}: {', '.join(parts)} [{describe_board(game)}]"

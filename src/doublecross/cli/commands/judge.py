"""`doublecross judge`."""

import gc
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from doublecross.cli import options
from doublecross.cli.expect import compare_answers
from doublecross.cli.inputs import Input, Inputs
from doublecross.cli.output import batch_output
from doublecross.games import Tomek
from doublecross.games.notation import count_of
from doublecross.games.setup import Setup, describe_board
from doublecross.records.model import Entry, Record
from doublecross.render import MAX_DRAWN_DOTS, can_draw
from doublecross.render.escaping import printable
from doublecross.render.sentences import outcome, player_label, recorded_outcome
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
            metavar="FILE", help="List the cases where this file of your answers differs."
        ),
    ] = None,
) -> None:
    """Say who won each game. Unless a file or option says otherwise: 9x9 dots, alternate."""
    reading = options.board_options(rules, dots, boxes, player, strict, encoding)
    inputs = Inputs(files, format, reading)
    if expect is not None and len(inputs.files) > 1:
        raise typer.BadParameter("it goes with one input file", param_hint="--expect")
    batch_output()
    with _collecting_seldom():
        if expect is not None:
            compare_answers(inputs, expect, as_json)
        elif as_json:
            _print_json(inputs)
        else:
            _print_results(inputs)
    inputs.finish()


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Each move read is a list, which would set off the cycle collector every few games."""
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _print_json(inputs: Inputs) -> None:
    # Code Jam boards have only a few dozen verdicts, so each is encoded once, as a template.
    templates: dict[object, str] = {}
    for found in inputs.skim():
        if isinstance(found, Input):
            print(json.dumps(_verdict(found)))
            continue
        game = cast(Tomek, found.build().game)
        key = (inputs.current_file, found.status, game.player, game.winning_line())
        if key not in templates:
            verdict = _verdict(inputs.built(found)) | {"line": "\0", "case": "\0"}
            templates[key] = json.dumps(verdict).replace("%", "%%").replace('"\\u0000"', "%d")
        sys.stdout.write(templates[key] % (found.line, found.case) + "\n")


def _print_results(inputs: Inputs) -> None:
    alone, games = inputs.peek(inputs.skim())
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
    is_over = game.is_over
    return {
        "file": found.file,
        "line": record.line,
        **Setup.of(game).as_json(),
        **view_of(game).result_json(record.case),
        "winner": game.winner(),
        "is_over": is_over,
        "player": None if is_over else game.player,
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

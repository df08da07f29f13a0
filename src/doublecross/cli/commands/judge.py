"""`doublecross judge`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from doublecross.cli import options
from doublecross.cli.expect import compare_answers
from doublecross.cli.inputs import Input, Inputs
from doublecross.cli.output import board_json, player_label, printable
from doublecross.games import DotsAndBoxes, Tomek
from doublecross.games.notation import count_of, move_name
from doublecross.games.setup import describe_board
from doublecross.records.model import Record
from doublecross.render import MAX_DRAWN_DOTS, can_draw


def judge(
    files: options.Files = None,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    format: options.FormatOption = None,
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
    inputs = Inputs(files, format, options.board_options(rules, dots, boxes, player, strict))
    if expect is not None:
        if len(inputs.files) > 1:
            raise typer.BadParameter("it goes with one input file", param_hint="--expect")
        compare_answers(inputs, expect, as_json)
    elif as_json:
        for found in inputs:
            print(json.dumps(_verdict(found)))
    else:
        alone, games = inputs.peek()
        for found in games:
            record = found.record
            if record.case and isinstance(record.game, Tomek):
                print(f"Case #{record.case}: {record.game.status()}")
            elif alone:
                print(*_full_report(record), sep="\n")
            else:
                print(_one_line(found))
    inputs.finish()


def _verdict(found: Input) -> dict[str, Any]:
    record, game = found.record, found.record.game
    verdict: dict[str, Any] = {"file": found.file, "line": record.line, **board_json(game)}
    if isinstance(game, DotsAndBoxes):
        verdict |= {"scores": game.scores(), "decided_at": game.decided_at}
    else:
        verdict |= {"case": record.case, "status": game.status()}
        verdict["winning_line"] = game.winning_line()
    return verdict | {
        "winner": game.winner(),
        "is_over": game.is_over,
        "player": None if game.is_over else game.player,
        "ply": game.ply,
        "players": record.players,
        "recorded": record.result and asdict(record.result),
        "warnings": record.warnings,
    }


def _outcome(record: Record) -> str:
    game = record.game
    if isinstance(game, Tomek):
        return game.status()
    winner = game.winner()
    if game.is_over:
        return f"{player_label(record, winner)} wins" if winner else "a tie"
    if not winner:
        return "unfinished, level"
    certain = " and cannot be caught" if game.decided_at is not None else ""
    return f"unfinished, {player_label(record, winner)} leads{certain}"


def _off_the_board(record: Record) -> str | None:
    result = record.result
    if result is None or not result.reason:
        return None
    if result.winner is None:
        return f"no result ({printable(result.reason)})"
    outcome = f"{player_label(record, result.winner)} wins" if result.winner else "a tie"
    return f"{outcome} by {printable(result.reason)}"


def _full_report(record: Record) -> Iterator[str]:
    game = record.game
    if can_draw(game):
        yield str(game)
    else:
        yield f"{describe_board(game)} (not drawn: over {MAX_DRAWN_DOTS} dots a side)"
    if isinstance(game, DotsAndBoxes):
        first, second = game.scores()
        still_open = f", {count_of(game.open_boxes, 'box')} open" if game.open_boxes else ""
        yield (
            f"Score: {player_label(record, 1)} {first}, {player_label(record, 2)} {second}"
            f"{still_open}"
        )
    yield f"Result: {_outcome(record)}"
    if isinstance(game, DotsAndBoxes) and game.decided_at:
        name = move_name(game.history[game.decided_at - 1])
        yield f"Decided: at move {game.decided_at} of {game.ply} ({name})"
    elif isinstance(game, DotsAndBoxes) and game.decided_at == 0:
        yield "Decided: in the starting position"
    if recorded := _off_the_board(record):
        yield f"Recorded: {recorded}"


def _one_line(found: Input) -> str:
    record, game = found.record, found.record.game
    parts = [_outcome(record)]
    if isinstance(game, DotsAndBoxes):
        parts.append("{}-{}".format(*game.scores()))
        if game.decided_at:
            parts.append(f"decided at move {game.decided_at}")
    if recorded := _off_the_board(record):
        parts.append(f"recorded: {recorded}")
    return f"{printable(found.place)}: {', '.join(parts)} [{describe_board(game)}]"

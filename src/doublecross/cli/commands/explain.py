"""`doublecross explain`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from doublecross.cli import options
from doublecross.cli.inputs import Input, chosen_positions
from doublecross.files import replacing
from doublecross.render.escaping import printable
from doublecross.render.explain.structure import explain_text, structure_json, structure_svg
from doublecross.render.sentences import players_line
from doublecross.render.sides import sides_of
from doublecross.render.text import caption


def explain(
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
    svg: Annotated[
        Path | None, typer.Option("--svg", metavar="FILE", help="Also draw one position as SVG.")
    ] = None,
) -> None:
    """Show a position's chains, loops, safe moves and regions, and who has control."""
    reading = options.board_options(rules, dots, boxes, player, encoding=encoding)
    alone, positions, source = chosen_positions(files, format, reading, game_number, move, start)
    if svg and not alone:
        raise typer.BadParameter("it is for one position: add --game N", param_hint="--svg")
    for found in positions:
        try:
            print(_as_json(found) if as_json else _as_text(found, alone), flush=True)
            if svg:
                picture = structure_svg(found.record.game, sides_of(found.record))
                with replacing(svg) as stream:
                    stream.write(f"{picture}\n".encode())
        except ValueError as error:
            raise ValueError(f"{found.place}: {error}" if found.place else str(error)) from None
    if source:
        source.finish()


def _as_json(found: Input) -> str:
    game, names = found.record.game, sides_of(found.record).names
    return json.dumps(found.as_json() | {"player": game.player} | structure_json(game, names))


def _as_text(found: Input, alone: bool) -> str:
    game, names = found.record.game, sides_of(found.record).names
    heading = [] if alone else [f"\n{printable(found.place)}"]
    parts = [*heading, caption(game, names), players_line(found.record), explain_text(game, names)]
    return "\n".join(filter(None, parts))

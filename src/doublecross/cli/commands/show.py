"""`doublecross show`."""

from pathlib import Path
from typing import Annotated

import typer

from doublecross.cli import options
from doublecross.cli.inputs import Inputs
from doublecross.files import replacing
from doublecross.render.sides import sides_of
from doublecross.render.svg import board_svg


def show(
    file: options.File = None,
    move: options.MoveNumber = None,
    game_number: options.GameNumber = None,
    svg: Annotated[bool, typer.Option("--svg", help="Draw SVG, not text.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write here; a name ending in .svg implies --svg."),
    ] = None,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    format: options.FormatOption = None,
    encoding: options.Encoding = None,
    player: options.Player = None,
) -> None:
    """Draw a game's position, at its end or after any move."""
    reading = options.board_options(rules, dots, boxes, player, encoding=encoding)
    found = Inputs([file] if file else None, format, reading).one(game_number)
    as_svg = svg or (output is not None and output.suffix.lower() == ".svg")
    game = found.at(move).record.game
    try:
        picture = board_svg(game, sides=sides_of(found.record)) if as_svg else str(game)
    except ValueError as error:
        raise ValueError(f"{found.place}: {error}") from None
    if output is None:
        print(picture)
    else:
        with replacing(output) as stream:
            stream.write(f"{picture}\n".encode())

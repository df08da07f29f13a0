"""The options that set up a new game, for the commands that play one."""

from enum import StrEnum
from typing import Annotated

import typer

from doublecross.cli import options
from doublecross.engine.play.opponent import check_playable
from doublecross.games import Game, Tomek
from doublecross.games.notation import parse_move
from doublecross.records.model import Options


class Kind(StrEnum):
    boxes = "boxes"
    tomek = "tomek"


GameKind = Annotated[Kind, typer.Option("--game", case_sensitive=False, help="Which game.")]
Wild = Annotated[
    str | None, typer.Option("--wild", metavar="CELL", help="Where Tomek's T stands, such as b2.")
]
MoveTime = Annotated[
    float,
    typer.Option(
        "--time",
        min=0,
        max=86400,
        metavar="SECONDS",
        callback=options.seconds,
        help="For each of the computer's moves.",
    ),
]
Seed = Annotated[int | None, typer.Option("--seed", help="For the computer's random choices.")]


def new_game(kind: Kind, wild: str | None, board: Options, start: options.Opening | None) -> Game:
    try:
        if kind == Kind.tomek or wild is not None:
            if start or board != Options():
                raise ValueError("a size, rule or opening is for Dots and Boxes, not Tomek")
            return Tomek(None if wild is None else parse_move(wild))
        game = options.starting_game(board, start)
        check_playable(game)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    return game

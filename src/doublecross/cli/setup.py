"""The options that set up a new game, for the commands that play one."""

from dataclasses import replace
from typing import Annotated

import typer

from doublecross.cli import options
from doublecross.engine import check_playable
from doublecross.games import Game, Kind
from doublecross.games.boxes import Opening
from doublecross.games.notation import parse_move
from doublecross.games.setup import Setup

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


def playable_game(
    board: Setup, kind: Kind, wild: str | None, start: Opening | None, defaults: Setup | None = None
) -> Game:
    try:
        cell = None if wild is None else parse_move(wild)
        setup = replace(board, game=kind if wild is None else Kind.tomek, wild=cell, opening=start)
        game = setup.settled(defaults).new_game()
        check_playable(game)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    return game

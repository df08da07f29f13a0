"""The options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import StrEnum
from typing import Annotated

import typer

from doublecross.engine import check_playable
from doublecross.games import Game, Kind
from doublecross.games.boxes import Opening, Rule
from doublecross.games.errors import brief
from doublecross.games.notation import parse_move
from doublecross.games.setup import Setup, parse_size
from doublecross.records.formats import FORMATS
from doublecross.records.model import Options, check_encoding
from doublecross.render.escaping import printable

Format = StrEnum("Format", list(FORMATS))  # type: ignore[misc]

Files = Annotated[
    list[str] | None,
    typer.Argument(metavar="FILE...", help="Files to read; - or a pipe for standard input."),
]
File = Annotated[
    str | None,
    typer.Argument(metavar="FILE", help="The file to read; - or a pipe for standard input."),
]
RulesOption = Annotated[
    Rule | None,
    typer.Option(
        "--rules",
        case_sensitive=False,
        help="classic: closing a box earns another move. alternate: it does not.",
    ),
]
Dots = Annotated[str | None, typer.Option("--dots", metavar="RxC", help="The size in dots.")]
Boxes = Annotated[str | None, typer.Option("--boxes", metavar="RxC", help="The size in boxes.")]
FormatOption = Annotated[
    Format | None,
    typer.Option(
        "--format", case_sensitive=False, help="The input's format, if its content does not tell."
    ),
]
Player = Annotated[
    str | None, typer.Option("--player", metavar="A|B", help="Who is to move in a diagram.")
]
Strict = Annotated[
    bool,
    typer.Option("--strict", help="Fail on warnings, and on Tomek boards that no game reaches."),
]
Json = Annotated[bool, typer.Option("--json", help="Print a JSON object a line.")]
GameNumber = Annotated[
    int | None,
    typer.Option("--game", min=1, metavar="N", help="Which game, in a file of several."),
]
MoveNumber = Annotated[
    int | None,
    typer.Option("--move", min=0, metavar="N", help="Stop after this move; 0 is the start."),
]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="The input's encoding, such as gb18030."),
]
Start = Annotated[
    Opening | None,
    typer.Option(
        "--start",
        case_sensitive=False,
        help="Start with the whole rim drawn (swedish), or its left and bottom.",
    ),
]
GameKind = Annotated[Kind, typer.Option("--game", case_sensitive=False, help="Which game.")]
Wild = Annotated[
    str | None, typer.Option("--wild", metavar="CELL", help="Where Tomek's T stands, such as b2.")
]
Seed = Annotated[int | None, typer.Option("--seed", help="For the computer's random choices.")]
Threads = Annotated[
    int | None, typer.Option("--threads", min=1, metavar="N", help="[default: every core]")
]
Memory = Annotated[
    int, typer.Option("--memory", min=1, metavar="MB", help="The most that the search may take.")
]


def _seconds(value: float) -> float:
    if not value >= 0:
        raise typer.BadParameter(f"expected a number of seconds, not {value}")
    return value


def time(meaning: str, least: int | None = None, most: int | None = None) -> object:
    return typer.Option(
        "--time", min=least, max=most, metavar="SECONDS", callback=_seconds, help=meaning
    )


MoveTime = Annotated[float, time("For each of the computer's moves.", least=0, most=86400)]


@contextmanager
def blaming(option: str | None = None) -> Iterator[None]:
    """Report a `ValueError` from the block as a bad value of this option."""
    try:
        yield
    except ValueError as error:
        raise typer.BadParameter(printable(str(error)), param_hint=option) from None


def board_options(
    rules: Rule | None,
    dots: str | None,
    boxes: str | None,
    player: str | None = None,
    strict: bool = False,
    encoding: str | None = None,
) -> Options:
    if dots is not None and boxes is not None:
        raise typer.BadParameter("give --dots or --boxes, not both")
    rows = cols = None
    if dots is not None:
        with blaming("--dots"):
            rows, cols = parse_size(dots, extra=0)
    if boxes is not None:
        with blaming("--boxes"):
            rows, cols = parse_size(boxes, extra=1)
    if encoding is not None:
        with blaming("--encoding"):
            check_encoding(encoding)
    setup = Setup(rows=rows, cols=cols, rules=rules)
    return Options(setup, None if player is None else seat(player), strict, encoding)


def seat(name: str, option: str = "--player") -> int:
    if name.upper() not in ("A", "B", "X", "O", "1", "2"):
        raise typer.BadParameter(f"expected A, B, 1 or 2, not {brief(name)}", param_hint=option)
    return 1 if name.upper() in "AX1" else 2


def playable_game(
    board: Setup, kind: Kind, wild: str | None, start: Opening | None, defaults: Setup | None = None
) -> Game:
    with blaming():
        cell = None if wild is None else parse_move(wild)
        setup = replace(board, game=kind if wild is None else Kind.tomek, wild=cell, opening=start)
        game = setup.settled(defaults).new_game()
        check_playable(game)
    return game

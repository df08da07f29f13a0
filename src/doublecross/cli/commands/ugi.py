"""`doublecross ugi`."""

import sys
from typing import Annotated

import typer

from doublecross.cli import options
from doublecross.engine import PLAYING_MEMORY_MB, Level
from doublecross.games import Kind
from doublecross.ugi.session import Session
from doublecross.ugi.settings import Settings


def ugi(
    kind: options.GameKind = Kind.boxes,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    level: Annotated[
        Level, typer.Option("--level", case_sensitive=False, help="How well to play.")
    ] = Level.expert,
    threads: Annotated[int, typer.Option("--threads", min=1, metavar="N")] = 1,
    memory: options.Memory = PLAYING_MEMORY_MB,
    seed: options.Seed = None,
) -> None:
    """Be an engine for a match runner, in the Universal Game Interface."""
    given = options.board_options(rules, dots, boxes).setup
    options.playable_game(given, kind, None, None)
    board = given.settled()
    assert board.rows and board.cols and board.rules
    size = f"{board.rows - 1}x{board.cols - 1}"
    Session(Settings(kind, size, board.rules, level, threads, memory, seed)).run(sys.stdin.buffer)

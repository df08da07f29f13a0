"""The positions that a match starts from."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from doublecross.cli.inputs import Inputs
from doublecross.cli.output import report
from doublecross.engine import check_playable
from doublecross.games import Game, Kind
from doublecross.games.codes import from_code
from doublecross.games.setup import Setup, describe_board
from doublecross.records.model import Options
from doublecross.tournament.schedule import random_opening


class Book(NamedTuple):
    positions: Sequence[Game]
    random_moves: int | None = None

    def opening(self, seed: int, round: int) -> Game:
        position = self.positions[round % len(self.positions)]
        if self.random_moves is None:
            return position
        return random_opening(position, self.random_moves, seed, round)

    def describe(self) -> str:
        boards = {describe_board(position) for position in self.positions}
        return boards.pop() if len(boards) == 1 else f"{len(boards)} kinds of board"

    def defaults_used(self, stated: Setup) -> str | None:
        """Name the board and rule, if the command left either to its default."""
        default, boards = Setup().settled(), [Setup.of(position) for position in self.positions]
        flags = {}
        if not stated.rows and all(
            (b.rows, b.cols) == (default.rows, default.cols) for b in boards
        ):
            flags["size"] = "--boxes"
        if not stated.rules and all(board.rules == default.rules for board in boards):
            flags["rule"] = "--rules"
        if not flags:
            return None
        return (
            f"playing {self.describe()}. That is the default {' and '.join(flags)}; "
            f"choose with {' and '.join(flags.values())}"
        )

    def terms(self) -> dict[str, object]:
        codes = [position.code() for position in self.positions]
        digest = hashlib.sha256(" ".join(codes).encode()).hexdigest()[:16]
        start = codes[0] if len(codes) == 1 else f"{len(codes)} positions, {digest}"
        return {"openings": start, "random_moves": self.random_moves}


def positions_in(file: str, reading: Options, kind: Kind) -> list[Game]:
    """Where each of the file's games ends, without the moves that led there."""
    inputs, positions = Inputs([file], None, replace(reading, game_a_line=True)), []
    for found in inputs:
        game = found.record.game
        try:
            check_playable(game)
            if game.is_over:
                raise ValueError("this game is over, so it is no opening")
            if kind is Kind.tomek and game.kind is not kind:
                raise ValueError("this is Dots and Boxes, but the options say Tomek")
            positions.append(from_code(game.code()))
        except ValueError as error:
            inputs.fail(f"{found.place}: {error}")
    inputs.finish()
    if not positions:
        raise ValueError(f"{file} holds no openings")
    # A move a line may be one opening or many, and the statistics would not show the mistake.
    if len(positions) == 1 and game.ply > 1:
        report(
            "warning",
            f"{file} was read as one opening of {game.ply} moves; "
            'if it holds several, give each a heading such as "Opening 2"',
        )
    return positions

"""Bounds that fixed strategies prove under `alternate`, as docs/method/alternate.md argues."""

from typing import NamedTuple

from doublecross.engine.limits import Limit
from doublecross.engine.proof.strategies.board import Board
from doublecross.engine.proof.strategies.dark_boxes import DarkBoxes
from doublecross.engine.proof.strategies.greedy import greedy_halves
from doublecross.engine.proof.strategies.matching import heaviest_apart
from doublecross.games import DotsAndBoxes, Game
from doublecross.games.boxes import Rule
from doublecross.games.moves import Move, Stick
from doublecross.games.setup import Setup


class StrategyBounds(NamedTuple):
    """Proven bounds on the final margin of the player to move."""

    lower: int
    upper: int
    margins: dict[Stick, int]
    """What the mover is sure of after each stick, the best being `lower`. It is empty if the
    choice makes no difference to the strategies. On a huge board it has only some sticks."""

    def after_each(self, game: DotsAndBoxes) -> dict[Move, int]:
        return dict((self.margins or dict.fromkeys(game.legal_moves(), self.lower)).items())


def favoured_player(game: Game) -> int | None:
    """Under `alternate`, whoever will draw the last stick."""
    if Setup.of(game).rules != Rule.alternate:
        return None
    return game.player if len(game.legal_moves()) % 2 else 3 - game.player


def strategy_bounds(game: DotsAndBoxes, limit: Limit) -> StrategyBounds:
    """Take the best of all strategies. Only a board too large to play on checks the limit."""
    board = Board(game, limit)
    plans = [DarkBoxes.of_colour(board, colour) for colour in (0, 1)]
    halves = 0
    if board.is_listed:
        plans.append(DarkBoxes.of_set(board, heaviest_apart(board)))
        halves = greedy_halves(board)

    # Boxes are counted here, and turned into margins at the end.
    others, movers = halves // 2, (halves + 1) // 2
    takes: dict[Stick, int] = {}
    if game.open_sticks % 2:
        takes = dict.fromkeys(board.beside, 0)
        for plan in plans:
            for stick, sure in plan.sure_after_each():
                takes[stick] = max(takes[stick], sure)
    else:
        others = max(others, *(plan.sure() for plan in plans))
    # The greedy player takes a box if there is one, and else draws any stick.
    captures = board.captures() if board.is_listed else []
    for stick in captures or list(takes):
        takes[stick] = max(takes.get(stick, 0), movers)

    worst = game.lead - game.open_boxes
    return StrategyBounds(
        worst + 2 * max(takes.values(), default=movers),
        game.lead + game.open_boxes - 2 * others,
        {stick: worst + 2 * sure for stick, sure in takes.items()},
    )

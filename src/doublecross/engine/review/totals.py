"""What many reviews add up to, for each player and phase. Only what is proven counts."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass
from operator import add
from typing import NamedTuple

from doublecross.engine.review.model import Verdict
from doublecross.games import Game
from doublecross.games.setup import Setup

PHASES = ("opening", "middle", "ending")


@dataclass
class Total:
    moves: int = 0
    solved: int = 0
    """The moves whose value and best value are both proven."""
    best: int = 0
    """The solved moves that lost nothing."""
    boxes_lost: int = 0
    """By the solved moves; in Tomek, steps from a win to a draw to a loss."""
    wins: int = 0
    """The moves from a proven win that are proven either to keep it or not to."""
    wins_kept: int = 0

    def add(self, verdict: Verdict) -> None:
        self.moves += 1
        if verdict.boxes_lost is not None:
            self.solved += 1
            self.best += verdict.boxes_lost == 0
            self.boxes_lost += verdict.boxes_lost
        keeps = _is_win(verdict.value, verdict.lower)
        drops = bool(verdict.changed_result) and _is_win(verdict.best_value, verdict.best_lower)
        self.wins += keeps or drops
        self.wins_kept += keeps

    def __add__(self, other: "Total") -> "Total":
        return Total(*map(add, astuple(self), astuple(other)))


def _is_win(value: int | None, lower: int | None) -> bool:
    return (value or lower or 0) > 0


class Line(NamedTuple):
    board: Setup
    player: str
    phase: str
    total: Total


class Totals:
    """A phase is a third of the board's sticks, or of its cells. Boards are kept apart."""

    def __init__(self) -> None:
        self._phases: dict[Setup, dict[str, list[Total]]] = {}

    def add(self, game: Game, players: Mapping[int, str], verdicts: Iterable[Verdict]) -> None:
        """Count a game's verdicts, under the names that `players` gives to those who made them."""
        setup = Setup.of(game)
        places = _move_count(setup.new_game())
        filled_at_start = places - _move_count(game.at(0))
        board = Setup(game=setup.game, rows=setup.rows, cols=setup.cols, rules=setup.rules)
        known = self._phases.setdefault(board, {})
        totals = {
            seat: known.setdefault(name, [Total() for _ in PHASES])
            for seat, name in players.items()
        }
        for verdict in verdicts:
            filled = filled_at_start + verdict.number - 1
            totals[verdict.player][len(PHASES) * filled // places].add(verdict)

    def __iter__(self) -> Iterator[Line]:
        """Board by board: each player's phases, and then their sum."""
        for board, players in self._phases.items():
            for player, totals in players.items():
                for phase, total in zip(PHASES, totals, strict=True):
                    yield Line(board, player, phase, total)
                yield Line(board, player, "all", sum(totals, Total()))


def _move_count(game: Game) -> int:
    return game.legal_moves().__len__()  # On a vast board, `len` would overflow.

"""How a game stands, and what a move did. As JSON, these are stored, answered and announced."""

from dataclasses import dataclass, field
from typing import Any, Literal

from doublecross.games import Game
from doublecross.games.moves import Cell, MoveLike
from doublecross.service.games.kinds import details_of

LossReason = Literal["resignation", "time", "forfeit"]
"""Why a game was lost off the board."""


def described(text: str, **options: Any) -> Any:
    """Make a dataclass field that has this description in the OpenAPI document."""
    return field(metadata={"description": text}, **options)


@dataclass(frozen=True, kw_only=True)
class ClockReading:
    seconds: float = described("What each player started with.")
    increment: float = described("The seconds that a player gains after each turn.")
    remaining: tuple[float, float] = described("The seconds that players 1 and 2 have left.")
    running: int | None = described("The player whose clock is running.")
    paused_for: float = described("After an outage, the seconds until that clock goes on.")


@dataclass(frozen=True, kw_only=True)
class Standing:
    ply: int = described("How many moves have been played.")
    player: int = described("Who is to move.")
    scores: tuple[int, int] | None = described("Null in Tomek.")
    decided_at: int | None
    is_over: bool
    winner: int | None = described("Null until the end; 0 for a tie.")
    reason: LossReason | None
    winning_line: list[Cell] | None = described("In Tomek.")
    clock: ClockReading | None = described("Only in a timed game.", default=None)


@dataclass(frozen=True, kw_only=True)
class MoveResult(Standing):
    move: list[int]
    mover: int
    gained: int = described("How many boxes the move closed.")
    closed: list[Cell] = described("Those boxes.")
    code: str | None = described(
        "In a replay: the position after it. Over 256 dots, null until the last.", default=None
    )


@dataclass(frozen=True)
class Series:
    wins: tuple[int, int] = described("Of the players in seats 1 and 2 of this game.")
    ties: int = described("How many of the games were tied.")


@dataclass(frozen=True)
class Given:
    move: list[int]
    mover: int | None = described("Whose mark it is, in Tomek.")


def given_in(start: Game) -> list[Given]:
    return [Given(list(move), mover) for move, mover in details_of(start).on_the_board()]


def standing_of(game: Game, loser: int | None = None, reason: LossReason | None = None) -> Standing:
    on_the_board = game.winner() if game.is_over else None
    return Standing(
        ply=game.ply,
        player=game.player,
        scores=game.scores(),
        decided_at=game.decided_at,
        is_over=game.is_over or loser is not None,
        winner=3 - loser if loser else on_the_board,
        reason=reason,
        winning_line=details_of(game).winning_line(),
    )


def played(game: Game, move: MoveLike) -> MoveResult:
    """Play a move, and say what it did."""
    mover = game.player
    game.play(move)
    coordinates = game.undo()  # This turns notation into integers without copying `history`.
    game.play(coordinates)
    closed = details_of(game).closed_by(coordinates)
    standing = vars(standing_of(game))
    return MoveResult(
        **standing, move=list(coordinates), mover=mover, gained=len(closed), closed=closed
    )

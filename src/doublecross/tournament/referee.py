"""Plays one game. A player that is late, crashes or makes an illegal move forfeits it."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from doublecross.games import Game
from doublecross.games.moves import MOVE_ERRORS
from doublecross.tournament.clock import Clock, Turn
from doublecross.tournament.players.base import (
    Forfeit,
    ForfeitError,
    LoadError,
    Player,
    StoppedError,
)
from doublecross.tournament.schedule import Fixture


class Outcome(NamedTuple):
    number: int
    seats: tuple[int, int]
    """Which entrants were player 1 and player 2."""
    game: Game
    winner: int
    forfeit: Forfeit | None = None

    @property
    def loser(self) -> int:
        """The entrant who lost a game that was not tied."""
        return self.seats[2 - self.winner]


Watcher = Callable[[Fixture, Game, Sequence[Clock]], None]
"""Is shown a game and its two clocks after each move, while neither clock runs."""


def play_game(
    fixture: Fixture,
    players: Sequence[Player],
    clocks: Sequence[Clock],
    watch: Watcher | None = None,
) -> Outcome:
    """`players` and `clocks` have one item for each entrant, of which the fixture picks two."""
    game, left = fixture.start.copy(), [clocks[entrant] for entrant in fixture.seats]
    has_moved = [False, False]
    while not game.is_over:
        seat = game.player - 1
        player = players[fixture.seats[seat]]
        try:
            turn = Turn(left[seat], left[1 - seat], fixture.seed)
            spent = play_move(game, player, turn, not has_moved[seat])
        except ForfeitError as error:
            forfeit = Forfeit(error.fault, str(error), player.close(is_urgent=True))
            return Outcome(fixture.number, fixture.seats, game, 2 - seat, forfeit)
        left[seat], has_moved[seat] = left[seat].after(spent), True
        if watch:
            watch(fixture, game, left)
    return Outcome(fixture.number, fixture.seats, game, game.winner())


def play_move(game: Game, player: Player, turn: Turn, is_first: bool) -> float:
    """Returns the seconds that the player took to choose the move."""
    if player.stopped.is_set():
        raise StoppedError
    try:
        player.get_ready(game, is_first)
    except LoadError as error:  # It was closed after a forfeit, and cannot be restarted.
        raise ForfeitError("crash", str(error)) from None
    started = time.monotonic()
    move = player.move(game, turn)
    spent = time.monotonic() - started if player.seconds_used is None else player.seconds_used
    if spent > turn.allowed:
        raise ForfeitError("time", turn.timeout_message)
    try:
        game.play(move)
    except MOVE_ERRORS as error:
        raise ForfeitError("illegal", str(error)) from None
    return spent

"""A cache of recent games' positions, so that a move does not have to replay its whole game.

The database remains the source of truth. A cached position only ever holds committed events, and is
brought up to date with the game's row before each use.
"""

import threading
from dataclasses import dataclass, field

from sqlalchemy import Connection

from doublecross.games import Game
from doublecross.service.games.events import Event
from doublecross.service.games.hosted import HostedGame
from doublecross.service.storage.rows import events_between


@dataclass
class CachedPosition:
    """One game's position, as of some event. Hold `lock` while using it."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    _game: Game | None = None
    _last_event: int = 0

    def at(self, connection: Connection, hosted: HostedGame) -> Game:
        if self._game is None or self._last_event > hosted.last_event:
            self._game, self._last_event = hosted.setup.new_game(), 0
        if self._last_event < hosted.last_event:
            for event in events_between(connection, hosted.id, self._last_event, hosted.last_event):
                self.apply(event)
        return self._game

    def apply(self, event: Event) -> None:
        """Apply a committed event if it is the next one. Otherwise `at` will read it later."""
        if self._game is not None and event.number == self._last_event + 1:
            event.apply_to(self._game)
            self._last_event = event.number

"""Recent games, kept played through, so that a move costs the same however long its game is.

The database alone says what happened. An entry only ever holds committed events, and is brought up
to the game's row before each use.
"""

import json
import threading
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, select

from doublecross.games import Game
from doublecross.service.models import Board
from doublecross.service.tables import events

KEPT_GAMES = 2000

_EVENTS_BETWEEN = (
    select(events.c.number, events.c.kind, events.c.data)
    .where(events.c.game_id == bindparam("game"))
    .where(events.c.number > bindparam("after"), events.c.number <= bindparam("last"))
    .order_by(events.c.number)
)


class Event(NamedTuple):
    number: int
    kind: str
    data: str


def events_between(connection: Connection, game_id: str, after: int, last: int) -> list[Event]:
    found = connection.execute(_EVENTS_BETWEEN, {"game": game_id, "after": after, "last": last})
    return [Event(*row) for row in found]


@dataclass
class Position:
    """Hold `lock` while using it."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    _game: Game | None = None
    _last_event: int = 0

    def at(self, connection: Connection, row: Row[Any], last_event: int) -> Game:
        if self._game is None or self._last_event > last_event:
            self._game, self._last_event = Board.model_validate_json(row.board).new_game(), 0
        if self._last_event < last_event:
            for event in events_between(connection, row.id, self._last_event, last_event):
                self.apply(event)
        return self._game

    def apply(self, event: Event) -> None:
        """Take in a committed event, if it is the next one."""
        if self._game is not None and event.number == self._last_event + 1:
            if event.kind == "move":
                self._game.play(json.loads(event.data)["move"])
            self._last_event = event.number


class Positions:
    def __init__(self) -> None:
        self.of = lru_cache(KEPT_GAMES)(lambda _game_id: Position())

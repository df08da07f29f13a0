"""`Store`: reads games, locks one, and appends an event to it, each change as one transaction.

A change begins by locking its game's row, or on SQLite the whole database. That lock is what
serializes a game across threads and processes.
"""

import secrets
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, bindparam, exc, func, insert, select, update

from doublecross.games import Game
from doublecross.service.games.clock import Moment
from doublecross.service.games.events import Event
from doublecross.service.games.hosted import Change, HostedGame
from doublecross.service.problems import no_such_game
from doublecross.service.storage import notifications, presence, rows
from doublecross.service.storage.database import Database
from doublecross.service.storage.positions import CachedPosition
from doublecross.service.storage.prepared import Prepared
from doublecross.service.storage.tables import events, games
from doublecross.service.storage.uptime import Uptime

_CACHED_GAMES = 2000
_THIS_GAME = games.c.id == bindparam("game")
_READ_GAME = Prepared(select(games).where(_THIS_GAME))
_UPDATE_GAME = update(games).where(_THIS_GAME)
# Locking also counts the coming event, so that most moves need no second update of the row.
_LOCK_GAME = _UPDATE_GAME.values(
    last_event=games.c.last_event + 1, updated_at=bindparam("now")
).returning(games)
_OUT_OF_TIME = select(games.c.id).where(
    games.c.clock_runs, games.c.flag_at <= bindparam("now"), games.c.computer_due_at.is_(None)
)
_ADD_EVENT = Prepared(insert(events))
_ADD_EVENT_AND_NOTIFY = insert(events).returning(
    func.pg_notify(notifications.CHANNEL, bindparam("notice"))
)


@dataclass
class Locked:
    """A game whose row is locked. The transaction is rolled back unless a change is appended."""

    game: HostedGame
    moment: Moment
    """When the lock was granted."""
    _connection: Connection
    _position: CachedPosition
    change: Change | None = None

    @contextmanager
    def position(self) -> Iterator[Game]:
        """Lend the cached position. The caller must leave it as it was."""
        with self._position.lock:
            yield self._position.at(self._connection, self.game)

    def move_by_id(self, seat: int, move_id: str) -> Event | None:
        return rows.move_by_id(self._connection, self.game.id, seat, move_id)

    def append(self, change: Change | None) -> None:
        self.change = change

    def add(self, another: HostedGame) -> None:
        insert_game(self._connection, another)


class Store:
    def __init__(
        self,
        database: Database,
        announce: Callable[[str, Event], object],
        wall_clock: Callable[[], float] | None = None,
    ) -> None:
        """`announce` is called with each event that this store has committed."""
        self.database = database
        self.name = secrets.token_hex(8)
        self._announce = announce
        self._uptime = Uptime(database, wall_clock)
        self._position_of = lru_cache(_CACHED_GAMES)(lambda _game_id: CachedPosition())

    def wall_clock(self, connection: Connection) -> float:
        """Return the seconds since the epoch, on which all processes agree."""
        return self._uptime.wall_clock(connection)

    def add(self, game: HostedGame) -> HostedGame:
        """Insert a game and return it. If its idempotency key is taken, return that key's game."""
        try:
            with self.database.write() as connection:
                insert_game(connection, game)
        except exc.IntegrityError:
            if game.key_hash and (first := self.by_key(game.key_hash)):
                return first
            raise
        return game

    @contextmanager
    def locked(self, game_id: str) -> Iterator[Locked]:
        with self.database.write() as connection:
            stored, game = self._lock(connection, game_id)
            position = self._position_of(game_id)
            locked = Locked(game, self._moment(connection, game), connection, position)
            yield locked
            if (change := locked.change) is None:
                connection.rollback()
                return
            self._write(connection, stored, change)
        with position.lock:
            position.apply(change.event)
        self._announce(game_id, change.event)

    def by_key(self, key_hash: str) -> HostedGame | None:
        with self.database.read() as connection:
            row = connection.execute(select(games).where(games.c.key_hash == key_hash)).first()
        return rows.game_in(rows.by_name(row)) if row else None

    def game(self, game_id: str) -> HostedGame:
        with self.database.read() as connection:
            return _read(connection, game_id)

    def game_and_position(self, game_id: str) -> tuple[HostedGame, Game]:
        position = self._position_of(game_id)
        with self.database.read() as connection, position.lock:
            game = _read(connection, game_id)
            return game, position.at(connection, game).copy()

    def snapshot(self, game_id: str) -> tuple[HostedGame, Game, Moment, set[int]]:
        """Return what a state shows: the game, its position, the time and the connected seats."""
        game, position = self.game_and_position(game_id)
        seats = {seat for _, seat in self.connected([game_id])}
        if not (game.clock and game.clock.running):
            return game, position, Moment(), seats
        with self.database.read() as connection:
            return game, position, self._moment(connection, game), seats

    def connected(self, game_ids: Collection[str]) -> set[presence.SeatKey]:
        with self.database.read() as connection:
            return presence.connected(connection, game_ids, self.wall_clock(connection))

    def lease_seats(self, seats: set[presence.SeatKey]) -> None:
        with self.database.write() as connection:
            presence.lease(connection, self.name, seats, self.wall_clock(connection))

    def heartbeat(self) -> list[str]:
        """Advance the uptime, and return the games in which a person's time has run out."""
        with self.database.read() as connection:
            if not self._uptime.needs_beat(connection):
                return []
        with self.database.write() as connection:
            return list(connection.scalars(_OUT_OF_TIME, {"now": self._uptime.beat(connection)}))

    def events_after(self, game_id: str, after: int) -> tuple[list[Event], bool]:
        """Return the events after number `after`, and whether the game is over after them."""
        with self.database.read() as connection:
            game = _read(connection, game_id)
            return rows.events_between(connection, game_id, after, game.last_event), game.is_over

    def last_events(self, game_ids: list[str]) -> dict[str, int]:
        query = select(games.c.id, games.c.last_event).where(games.c.id.in_(game_ids))
        with self.database.read() as connection:
            return {row.id: row.last_event for row in connection.execute(query)}

    def computers_moves_due(self) -> dict[str, float]:
        """Return each game that waits for the computer, with the time since which it has waited."""
        due_at = games.c.computer_due_at
        query = select(games.c.id, due_at).where(due_at <= time.time())
        with self.database.read() as connection:
            return {row.id: row.computer_due_at for row in connection.execute(query)}

    def claim_computers_move(self, game_id: str, lease_seconds: float) -> bool:
        """Take a lease on the computer's move, and return False if another process holds one.

        The move becomes due again when the lease runs out.
        """
        with self.database.write() as connection:
            now = time.time()
            claim = update(games).where(games.c.id == game_id, games.c.computer_due_at <= now)
            lease = claim.values(computer_due_at=now + lease_seconds)
            return bool(connection.execute(lease).rowcount)

    def _moment(self, connection: Connection, game: HostedGame) -> Moment:
        if not game.clock:
            return Moment()
        return self._uptime.moment(connection, is_starting=not game.clock.running)

    def _lock(self, connection: Connection, game_id: str) -> tuple[dict[str, Any], HostedGame]:
        """Return a game's row as it is once locked, and the game."""
        if self.database.is_sqlite:  # Beginning the transaction has locked the whole database.
            stored = _row_of(connection, game_id)
            return stored, _game_in(connection, stored)
        lock = {"game": game_id, "now": time.time()}
        stored = _found(connection.execute(_LOCK_GAME, lock).first())
        return stored, _game_in(connection, stored | {"last_event": stored["last_event"] - 1})

    def _write(self, connection: Connection, stored: dict[str, Any], change: Change) -> None:
        game_id, columns = change.game.id, rows.changing_columns(change.game)
        columns["computer_due_at"] = time.time() if change.computer_to_move else None
        if self.database.is_sqlite:
            columns["updated_at"] = time.time()
        if columns.get("clock_runs") and not stored["clock_runs"]:
            self._uptime.wake(connection)
        if changed := {name: value for name, value in columns.items() if value != stored[name]}:
            _update_of(*changed).first(connection, {"game": game_id, **changed})
        event = {"game_id": game_id, **change.event._asdict()}
        if self.database.is_sqlite:
            _ADD_EVENT.first(connection, event)
        else:
            notice = notifications.payload(self.name, game_id, change.event.number)
            connection.execute(_ADD_EVENT_AND_NOTIFY, event | {"notice": notice})


@lru_cache(256)
def _update_of(*columns: str) -> Prepared:
    return Prepared(_UPDATE_GAME, columns)


def _found(row: Sequence[Any] | None) -> dict[str, Any]:
    if row is None:
        raise no_such_game()
    return rows.by_name(row)


def _row_of(connection: Connection, game_id: str) -> dict[str, Any]:
    return _found(_READ_GAME.first(connection, {"game": game_id}))


def _read(connection: Connection, game_id: str) -> HostedGame:
    return _game_in(connection, _row_of(connection, game_id))


def _game_in(connection: Connection, stored: dict[str, Any]) -> HostedGame:
    """Build the game in a row. A rematch that was purged or declined counts as never offered."""
    game = rows.game_in(stored)
    if not game.rematch_id:
        return game
    row = _READ_GAME.first(connection, {"game": game.rematch_id})
    if row is None or (rematch := rows.game_in(rows.by_name(row))).is_declined:
        return replace(game, rematch_id=None, rematch_offered_by=None)
    is_accepted = all(player.joined for player in rematch.players)
    return replace(game, rematch_is_over=rematch.is_over, rematch_is_accepted=is_accepted)


def insert_game(connection: Connection, game: HostedGame) -> None:
    now = time.time()
    times = {"updated_at": now, "computer_due_at": now if game.opening_level else None}
    connection.execute(insert(games), rows.all_columns(game) | times)

"""`RoomStore`: reads rooms, and changes one in a transaction that holds the lock on its row.

That lock is what keeps two processes from pairing the same member. A new game is inserted in the
same transaction as its pairing. Nothing that happens in a game writes to its room.
"""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sqlalchemy import Connection, Row, exc, exists, func, insert, select, update

from doublecross.service.games.hosted import HostedGame
from doublecross.service.problems import no_such_room
from doublecross.service.rooms.room import PRESENT_SECONDS, Room
from doublecross.service.storage.rooms import rows
from doublecross.service.storage.store import Store, insert_game
from doublecross.service.storage.tables import games, members, pairings, rooms

T = TypeVar("T")

_RENEWAL_SECONDS = 5


@dataclass
class LockedRoom:
    """Set `room`, and add to `new_games`, to have them stored when the lock is released."""

    room: Room
    now: float
    new_games: list[HostedGame] = field(default_factory=list)


class RoomStore:
    def __init__(self, games: Store) -> None:
        self._database, self._wall_clock = games.database, games.wall_clock

    def add(self, room: Room) -> Room:
        """Insert a room and return it. If its idempotency key is taken, return that key's room."""
        columns = rows.room_columns(room) | {"version": 0, "updated_at": time.time()}
        try:
            with self._database.write() as connection:
                connection.execute(insert(rooms), columns)
        except exc.IntegrityError:
            if first := self.by_key(room.key_hash):
                return first
            raise
        return room

    def by_key(self, key_hash: str) -> Room | None:
        with self._database.snapshot() as connection:
            row = connection.execute(select(rooms).where(rooms.c.key_hash == key_hash)).first()
            return rows.room_in(connection, row) if row else None

    def room(self, room_id: str) -> tuple[Room, float]:
        """Return the room, and the time."""
        with self._database.snapshot() as connection:
            row = _found(connection.execute(select(rooms).where(rooms.c.id == room_id)).first())
            return rows.room_in(connection, row), self._wall_clock(connection)

    def revision(self, room_id: str) -> tuple[object, float]:
        """Return a value that changes whenever the room or one of its games does, and the time."""
        in_games = select(func.sum(games.c.last_event + 1)).join(pairings)
        changes = in_games.where(pairings.c.room_id == room_id).scalar_subquery()
        with self._database.read() as connection:
            row = connection.execute(select(rooms.c.version, changes).where(rooms.c.id == room_id))
            return tuple(_found(row.first())), self._wall_clock(connection)

    @contextmanager
    def locked(self, room_id: str) -> Iterator[LockedRoom]:
        with self._database.write() as connection:
            before = rows.room_in(connection, _lock(connection, room_id))
            locked = LockedRoom(before, self._wall_clock(connection))
            yield locked
            if locked.room == before:
                connection.rollback()
                return
            for game in locked.new_games:
                insert_game(connection, game)
            _write(connection, before, locked.room)

    def mark_present(self, room_id: str, token_hashes: Collection[str]) -> None:
        """Renew these members' presence, all at once, if any one's is due for it."""
        these = (members.c.room_id == room_id) & members.c.token_hash.in_(token_hashes)
        with self._database.read() as connection:
            until = self._wall_clock(connection) + PRESENT_SECONDS
            is_due = members.c.present_until <= until - _RENEWAL_SECONDS
            if not connection.scalar(select(exists().where(these, is_due))):
                return
        with self._database.write() as connection:
            _lock(connection, room_id)
            connection.execute(update(members).where(these).values(present_until=until))

    def rooms_with_seekers(self) -> list[str]:
        """Return the rooms in which at least two members are there and have asked for a game."""
        room_id = members.c.room_id
        with self._database.read() as connection:
            is_there = members.c.present_until > self._wall_clock(connection)
            seekers = select(room_id).where(members.c.seeking_since.is_not(None), is_there)
            return list(connection.scalars(seekers.group_by(room_id).having(func.count() > 1)))

    def games_not_begun(self) -> list[tuple[str, int]]:
        """Return the rooms' timed games whose clocks have not started, each with its last event.

        If there are any, this writes, so it fails whenever their players could not have moved.
        """
        stopped = select(games.c.id, games.c.last_event, games.c.is_over).join(pairings)
        stopped = stopped.where(pairings.c.is_watched, ~games.c.clock_runs)
        with self._database.read() as connection:
            found = connection.execute(stopped).all()
        if found:
            are_over = pairings.c.game_id.in_([game.id for game in found if game.is_over])
            with self._database.write() as connection:
                connection.execute(update(pairings).where(are_over).values(is_watched=False))
        return [(game.id, game.last_event) for game in found if not game.is_over]


def _found(row: T | None) -> T:
    if row is None:
        raise no_such_room()
    return row


def _lock(connection: Connection, room_id: str) -> Row[Any]:
    lock = update(rooms).where(rooms.c.id == room_id)
    lock = lock.values(version=rooms.c.version + 1, updated_at=time.time())
    return _found(connection.execute(lock.returning(rooms)).first())


def _write(connection: Connection, before: Room, room: Room) -> None:
    event = {"event": room.event, "event_ends_at": room.event_ends_at}
    connection.execute(update(rooms).where(rooms.c.id == room.id), event)
    for member in room.members:
        if member.id > len(before.members):
            connection.execute(insert(members), vars(member) | {"room_id": room.id})
        elif member != before.member(member.id):
            this_member = (members.c.room_id == room.id) & (members.c.id == member.id)
            connection.execute(update(members).where(this_member).values(vars(member)))
    for pairing in room.pairings[len(before.pairings) :]:
        connection.execute(insert(pairings), rows.pairing_columns(room, pairing))

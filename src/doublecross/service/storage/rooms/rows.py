"""Rooms, their members and their pairings, to and from the tables' rows."""

import json
from typing import Any

from sqlalchemy import Connection, Row, bindparam, case, select

from doublecross.service.games.challenge import Challenge, board_fields, compact_json
from doublecross.service.games.clock import TimeControl
from doublecross.service.rooms.room import Ending, Member, Pairing, Room
from doublecross.service.storage.rows import setup_in
from doublecross.service.storage.tables import events, games, members, pairings

_PLAIN_COLUMNS = ["id", "salt", "key_hash", "host_hash", "event", "event_ends_at"]
_MEMBERS = (
    select(*(members.c[name] for name in Member.__annotations__))
    .where(members.c.room_id == bindparam("room"))
    .order_by(members.c.id)
)
_LAST_STANDING = (
    select(events.c.data)
    .where(events.c.game_id == games.c.id, events.c.kind.in_(["move", "resign", "flag"]))
    .order_by(events.c.number.desc())
    .limit(1)
    .scalar_subquery()
)
_PAIRINGS = (
    select(pairings, games.c.last_event, case((games.c.is_over, _LAST_STANDING)).label("ending"))
    .join(games)
    .where(pairings.c.room_id == bindparam("room"))
    .order_by(pairings.c.number)
)


def room_in(connection: Connection, row: Row[Any]) -> Room:
    this_room = {"room": row.id}
    clock = row.clock_seconds and TimeControl(row.clock_seconds, row.clock_increment)
    return Room(
        **{name: getattr(row, name) for name in _PLAIN_COLUMNS},
        settings=Challenge(setup_in(row.board, row.start), row.name, clock=clock),
        members=tuple(Member(**m) for m in connection.execute(_MEMBERS, this_room).mappings()),
        pairings=tuple(map(_pairing_in, connection.execute(_PAIRINGS, this_room))),
    )


def _pairing_in(row: Row[Any]) -> Pairing:
    ending = None
    if row.ending:
        end = json.loads(row.ending)
        ending = Ending(end["winner"], end["reason"], end["scores"] and tuple(end["scores"]))
    seated = row.member_1, row.member_2
    return Pairing(row.number, row.game_id, seated, row.event, row.last_event, ending)


def room_columns(room: Room) -> dict[str, Any]:
    settings = room.settings
    seconds, increment = settings.clock or (None, None)
    return {name: getattr(room, name) for name in _PLAIN_COLUMNS} | {
        "name": settings.name,
        "board": compact_json(board_fields(settings.setup)),
        "start": settings.setup.start,
        "clock_seconds": seconds,
        "clock_increment": increment,
    }


def pairing_columns(room: Room, pairing: Pairing) -> dict[str, Any]:
    return {
        "game_id": pairing.game_id,
        "room_id": room.id,
        "number": pairing.number,
        "member_1": pairing.members[0],
        "member_2": pairing.members[1],
        "event": pairing.event,
        "is_watched": room.settings.clock is not None,
    }

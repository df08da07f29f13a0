"""Reads every stored game as a record, without holding up a running service."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import select

from doublecross.records.model import Record
from doublecross.service.problems import ProblemError
from doublecross.service.rooms.room import occasion_of
from doublecross.service.storage.database import Database
from doublecross.service.storage.store import Store
from doublecross.service.storage.tables import games, pairings, rooms


def stored_records(database: Database, only_finished: bool) -> Iterator[Record]:
    """Yield the games in the order of their last changes. Each is dated by that change, in UTC."""
    query = (
        select(games.c.id, games.c.updated_at, pairings.c.room_id, rooms.c.name, pairings.c.event)
        .select_from(games)
        .outerjoin(pairings, pairings.c.game_id == games.c.id)
        .outerjoin(rooms, rooms.c.id == pairings.c.room_id)
        .order_by(games.c.updated_at, games.c.id)
    )
    with database.read() as connection:
        listed = connection.execute(query.where(games.c.is_over) if only_finished else query).all()
    store = Store(database, announce=lambda *_: None)
    for game_id, updated_at, room_id, room_name, event in listed:
        try:
            game, position = store.game_and_position(game_id)
        except ProblemError:
            continue  # It was purged after it was listed.
        day = datetime.fromtimestamp(updated_at, UTC).date().isoformat()
        occasion = occasion_of(room_name, event) if room_id else None
        yield replace(game.record(position), event=occasion, date=day)

"""Deletes abandoned games and rooms. Nothing else in the service deletes anything."""

import time

from sqlalchemy import ColumnElement, Table, delete, exists, select

from doublecross.service.storage.database import Database
from doublecross.service.storage.tables import games, pairings, rooms

_BATCH = 200  # Small batches keep a running service from waiting long for a lock.


def purge_abandoned(database: Database, idle_seconds: float, dry_run: bool) -> tuple[int, int]:
    """Delete what has been idle for `idle_seconds` and holds no result. Count the games and rooms.

    A room is kept for as long as any of its games is.
    """
    cutoff = time.time() - idle_seconds
    is_abandoned = ~games.c.is_over & (games.c.updated_at < cutoff)
    keeps_a_game = exists().where(
        pairings.c.room_id == rooms.c.id, pairings.c.game_id == games.c.id, ~is_abandoned
    )
    is_deserted = (rooms.c.updated_at < cutoff) & ~keeps_a_game
    return (
        _purge(database, games, is_abandoned, dry_run),
        _purge(database, rooms, is_deserted, dry_run),
    )


def _purge(database: Database, table: Table, condition: ColumnElement[bool], dry_run: bool) -> int:
    with database.read() as connection:
        ids = connection.scalars(select(table.c.id).where(condition)).all()
    if dry_run:
        return len(ids)
    purged = 0
    for start in range(0, len(ids), _BATCH):
        # The condition is tested again, since something may have happened after the listing.
        batch = delete(table).where(table.c.id.in_(ids[start : start + _BATCH]), condition)
        with database.write() as connection:
            purged += connection.execute(batch).rowcount
    return purged

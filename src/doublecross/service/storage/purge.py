"""Deletes abandoned games. Nothing else in the service deletes anything."""

import time

from sqlalchemy import delete, select

from doublecross.service.storage.database import Database
from doublecross.service.storage.tables import games

_BATCH = 200  # Small batches keep a running service from waiting long for a lock.


def purge_abandoned(database: Database, idle_seconds: float, dry_run: bool) -> int:
    """Delete the unfinished games that have had no event for `idle_seconds`, and count them."""
    abandoned = ~games.c.is_over & (games.c.updated_at < time.time() - idle_seconds)
    with database.read() as connection:
        ids = connection.scalars(select(games.c.id).where(abandoned)).all()
    if dry_run:
        return len(ids)
    purged = 0
    for start in range(0, len(ids), _BATCH):
        # The condition is tested again, since a game may have had a move after it was listed.
        batch = delete(games).where(games.c.id.in_(ids[start : start + _BATCH]), abandoned)
        with database.write() as connection:
            purged += connection.execute(batch).rowcount
    return purged

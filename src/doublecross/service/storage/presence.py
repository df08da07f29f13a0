"""Which seats have a player connected. Each process leases a row for each seat that it serves.

The rows of a process that has crashed expire by themselves.
"""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, delete, insert, literal, select, update

from doublecross.service.storage.tables import games, presence

LEASE_SECONDS = 8.0

SeatKey = tuple[str, int]
"""A game's id, and a seat in it."""


def lease(connection: Connection, process: str, seats: set[SeatKey], now: float) -> None:
    """Make these the seats that the process has leases on, and renew them all."""
    own, expires_at = presence.c.process == process, now + LEASE_SECONDS
    connection.execute(update(presence).where(own).values(expires_at=expires_at))
    connection.execute(delete(presence).where(presence.c.expires_at < now))
    found = connection.execute(select(presence.c.game_id, presence.c.seat).where(own))
    held = {(game_id, seat) for game_id, seat in found}
    for game_id, seat in held - seats:
        connection.execute(
            delete(presence).where(own, presence.c.game_id == game_id, presence.c.seat == seat)
        )
    for game_id, seat in seats - held:
        # Selecting from the games adds nothing for one that has just been purged.
        row = select(games.c.id, literal(seat), literal(process), literal(expires_at))
        connection.execute(
            insert(presence).from_select(list(presence.c), row.where(games.c.id == game_id))
        )


_CONNECTED = select(presence.c.game_id, presence.c.seat).where(
    presence.c.game_id.in_(bindparam("games", expanding=True)),
    presence.c.expires_at >= bindparam("now"),
)


def connected(connection: Connection, game_ids: Collection[str], now: float) -> set[SeatKey]:
    found = connection.execute(_CONNECTED, {"games": list(game_ids), "now": now})
    return {(game_id, seat) for game_id, seat in found}

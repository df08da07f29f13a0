"""How the processes on one PostgreSQL database tell each other of their events."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from doublecross.service.storage.database import Database

CHANNEL = "doublecross"


def notice(sender: str, game_id: str, event_number: int) -> str:
    return f"{sender} {game_id} {event_number}"


async def listen(
    database: Database,
    own_name: str,
    heard: Callable[[str, int], object],
    catch_up: Callable[[], Awaitable[object]],
) -> None:
    """Until cancelled. It reconnects whenever it fails, and then has to `catch_up`."""
    import psycopg

    _, address = database.engine.dialect.create_connect_args(database.url)
    options = {**address, **database.driver_options, "autocommit": True}
    while True:
        with suppress(psycopg.Error):
            async with await psycopg.AsyncConnection.connect(**options) as connection:
                await connection.execute(f"LISTEN {CHANNEL}")
                await catch_up()
                async for received in connection.notifies():
                    match received.payload.split():
                        case [sender, game_id, number] if sender != own_name and number.isdecimal():
                            heard(game_id, int(number))
        await asyncio.sleep(0.5)

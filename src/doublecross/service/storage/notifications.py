"""How processes that share a PostgreSQL database announce their events, by LISTEN and NOTIFY."""

import asyncio
from collections.abc import Callable, Coroutine

from doublecross.service.problems import log_trouble
from doublecross.service.storage.cancellation import CancellableQuery
from doublecross.service.storage.database import Database

CHANNEL = "doublecross"


def payload(sender: str, game_id: str, event_number: int) -> str:
    return f"{sender} {game_id} {event_number}"


async def listen(
    database: Database,
    own_name: str,
    heard: Callable[[str, int], object],
    catch_up: Callable[[], Coroutine[None, None, None]],
) -> None:
    """Call `heard` with the game and the number of each event of another process, until cancelled.

    Notifications that are sent while it is not connected are lost, so it calls `catch_up` each time
    that it connects.
    """
    import psycopg

    _, address = database.engine.dialect.create_connect_args(database.url)
    options = {**address, **database.driver_options, "autocommit": True}
    loop = asyncio.get_running_loop()

    # This runs in a thread, since psycopg's asynchronous connections refuse Windows' event loop.
    def receive(query: CancellableQuery) -> None:
        with psycopg.connect(**options) as connection:
            query.attach(connection.fileno())
            connection.execute(f"LISTEN {CHANNEL}")
            asyncio.run_coroutine_threadsafe(catch_up(), loop)
            for received in connection.notifies():
                match received.payload.split():
                    case [sender, game_id, number] if sender != own_name and number.isdecimal():
                        loop.call_soon_threadsafe(heard, game_id, int(number))

    while True:
        query = CancellableQuery()
        try:
            await asyncio.to_thread(receive, query)
        except (psycopg.Error, OSError) as error:
            log_trouble("LISTEN failed, so other processes' events will come late", str(error))
        finally:
            query.cancel()
            query.detach()
        await asyncio.sleep(0.5)

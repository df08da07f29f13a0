"""How the processes on one PostgreSQL database tell each other of their events."""

import asyncio
from collections.abc import Callable, Coroutine

from doublecross.service.problems import complain
from doublecross.service.storage.database import Database
from doublecross.service.storage.errand import Errand

CHANNEL = "doublecross"


def notice(sender: str, game_id: str, event_number: int) -> str:
    return f"{sender} {game_id} {event_number}"


async def listen(
    database: Database,
    own_name: str,
    heard: Callable[[str, int], object],
    catch_up: Callable[[], Coroutine[None, None, None]],
) -> None:
    """Until cancelled. It reconnects whenever it fails, and then has to `catch_up`."""
    import psycopg

    _, address = database.engine.dialect.create_connect_args(database.url)
    options = {**address, **database.driver_options, "autocommit": True}
    loop = asyncio.get_running_loop()

    # In a thread, since psycopg's asynchronous connections refuse Windows' event loop.
    def receive(errand: Errand) -> None:
        with psycopg.connect(**options) as connection:
            errand.hold(connection.fileno())
            connection.execute(f"LISTEN {CHANNEL}")
            asyncio.run_coroutine_threadsafe(catch_up(), loop)
            for received in connection.notifies():
                match received.payload.split():
                    case [sender, game_id, number] if sender != own_name and number.isdecimal():
                        loop.call_soon_threadsafe(heard, game_id, int(number))

    while True:
        errand = Errand()
        try:
            await asyncio.to_thread(receive, errand)
        except (psycopg.Error, OSError) as error:
            complain("LISTEN failed, so other processes' events will come late", str(error))
        finally:
            errand.abandon()
            errand.release()
        await asyncio.sleep(0.5)

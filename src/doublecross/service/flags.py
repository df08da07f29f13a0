"""Keeps the uptime going, and ends the games whose time has run out, with nobody connected."""

import asyncio
from contextlib import suppress

from doublecross.service.host import Host
from doublecross.service.problems import ProblemError, log
from doublecross.service.storage.threads import DatabaseThreads
from doublecross.service.storage.uptime import HEARTBEAT_SECONDS


async def watch_flags(host: Host, threads: DatabaseThreads) -> None:
    """Run until cancelled. Every process does, and the first to lock a game ends it."""
    while True:
        try:
            with suppress(ProblemError):  # The database is down, so the clocks stand still.
                for game_id in await threads.write(host.store.heartbeat):
                    await threads.write(host.flag, game_id)
        except Exception:
            log.exception("The clocks could not be checked")
        await asyncio.sleep(HEARTBEAT_SECONDS)

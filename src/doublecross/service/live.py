"""Server-Sent Events: each game's committed events, in order, with no gap or repeat.

A stream only ever sends the event after its cursor. This process's own events are handed to it
directly; any other news is just a reason to read the table.
"""

import asyncio
import json
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import select

from doublecross.service.database import Database
from doublecross.service.gateway import Gateway
from doublecross.service.positions import Event
from doublecross.service.problems import ProblemError
from doublecross.service.store import CHANNEL, Store
from doublecross.service.tables import games

COMMENT_SECONDS = 15
# SQLite cannot notify. On PostgreSQL, polling only covers for a listener that died unnoticed.
_SQLITE_POLL_SECONDS, _POSTGRES_POLL_SECONDS = 0.25, 5.0
_IDS_A_QUERY = 500


@dataclass(eq=False)
class _Stream:
    cursor: int
    must_read: bool = True
    inbox: deque[Event] = field(default_factory=partial(deque, maxlen=32))
    news: asyncio.Event = field(default_factory=asyncio.Event)


class Hub:
    """Lives on the event loop."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._streams: dict[str, set[_Stream]] = {}
        self._closing = False

    def deliver(self, game_id: str, event: Event) -> None:
        for stream in self._streams.get(game_id, ()):
            stream.inbox.append(event)
            stream.news.set()

    def wake(self, game_id: str, last_event: int | None) -> None:
        """None means that the game is gone."""
        for stream in self._streams.get(game_id, ()):
            held = stream.inbox[-1].number if stream.inbox else 0
            if last_event is None or last_event > max(stream.cursor, held):
                stream.must_read = True
                stream.news.set()

    def close(self) -> None:
        """End every stream, so that the server can stop. Clients resume elsewhere."""
        self._closing = True
        for game_id in self._streams:
            self.wake(game_id, None)

    async def stream(self, store: Store, game_id: str, after: int) -> AsyncIterator[str]:
        stream = _Stream(after)
        self._streams.setdefault(game_id, set()).add(stream)
        try:
            yield ": connected\n\n"
            while not self._closing:
                stream.news.clear()
                events, is_over = await self._next_events(store, game_id, stream)
                if events:
                    stream.cursor = events[-1].number
                    yield "".join(
                        f"id: {n}\nevent: {kind}\ndata: {data}\n\n" for n, kind, data in events
                    )
                if is_over:
                    return
                try:
                    async with asyncio.timeout(COMMENT_SECONDS):
                        await stream.news.wait()
                except TimeoutError:
                    yield ": waiting\n\n"
        except ProblemError:
            return  # The game was purged.
        finally:
            self._streams[game_id].remove(stream)
            if not self._streams[game_id]:
                del self._streams[game_id]

    async def _next_events(
        self, store: Store, game_id: str, stream: _Stream
    ) -> tuple[list[Event], bool]:
        handed = [event for event in stream.inbox if event.number > stream.cursor]
        stream.inbox.clear()
        in_order = all(event.number == n for n, event in enumerate(handed, stream.cursor + 1))
        if in_order and not stream.must_read:
            return handed, any(json.loads(event.data).get("is_over") for event in handed)
        stream.must_read = False
        try:
            return await self._gateway.run(lambda: store.events_after(game_id, stream.cursor))
        except ProblemError as problem:
            if problem.code != "database_unavailable":
                raise
            return [], False  # Polling wakes the stream when the database is back.

    async def poll(self, database: Database) -> None:
        while True:
            await asyncio.sleep(
                _SQLITE_POLL_SECONDS if database.is_sqlite else _POSTGRES_POLL_SECONDS
            )
            await self._look_for_news(database)

    async def listen(self, store: Store) -> None:
        """Hear of other processes' events on PostgreSQL, reconnecting whenever that fails."""
        import psycopg

        database = store.database
        _, address = database.engine.dialect.create_connect_args(database.url)
        options = {**address, **database.driver_options, "autocommit": True}
        while True:
            with suppress(psycopg.Error):
                async with await psycopg.AsyncConnection.connect(**options) as connection:
                    await connection.execute(f"LISTEN {CHANNEL}")
                    await self._look_for_news(database)
                    async for notice in connection.notifies():
                        match notice.payload.split():
                            case [sender, game_id, number] if (
                                sender != store.name and number.isdecimal()
                            ):
                                self.wake(game_id, int(number))
            await asyncio.sleep(0.5)

    async def _look_for_news(self, database: Database) -> None:
        def last_events(ids: list[str]) -> dict[str, int]:
            with database.read() as connection:
                rows = connection.execute(
                    select(games.c.id, games.c.last_event).where(games.c.id.in_(ids))
                )
                return {row.id: row.last_event for row in rows}

        watched = list(self._streams)
        with suppress(ProblemError):
            for start in range(0, len(watched), _IDS_A_QUERY):
                ids = watched[start : start + _IDS_A_QUERY]
                found = await self._gateway.run(partial(last_events, ids))
                for game_id in ids:
                    self.wake(game_id, found.get(game_id))

"""`Hub` publishes each game's committed events to its streams, in order, with no gap or repeat.

A stream's cursor is the number of the last event that it sent, and it only ever sends the next one.
Events that this process committed are handed to the stream directly. News of another process's
event only makes the stream read the events table.
"""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from doublecross.service.games.challenge import compact_json
from doublecross.service.games.events import Event, game_ends_with
from doublecross.service.problems import ProblemError
from doublecross.service.storage import notifications
from doublecross.service.storage.store import Store
from doublecross.service.storage.threads import DatabaseThreads

_SILENCE_SECONDS = 15
# SQLite cannot notify. On PostgreSQL, polling only covers for a listener that died unnoticed.
_SQLITE_POLL_SECONDS, _POSTGRES_POLL_SECONDS = 0.25, 5.0
_IDS_A_QUERY = 500


@dataclass(eq=False)
class _Stream:
    cursor: int
    is_spent: Callable[[], bool] | None = None
    """Only a stream that is told who is connected has this, which says when it should end."""
    connected: list[bool] | None = None
    must_tell: bool = False
    must_read: bool = True
    inbox: deque[Event] = field(default_factory=partial(deque, maxlen=32))
    news: asyncio.Event = field(default_factory=asyncio.Event)


class Hub:
    """The open event streams of this process. Use it only on the event loop."""

    def __init__(self, store: Store, threads: DatabaseThreads) -> None:
        self._store = store
        self._threads = threads
        self._streams: dict[str, set[_Stream]] = {}
        self._closing = False

    def deliver(self, game_id: str, event: Event) -> None:
        for stream in self._streams.get(game_id, ()):
            stream.inbox.append(event)
            stream.news.set()

    def wake(self, game_id: str, last_event: int | None) -> None:
        """Make streams that lack `last_event` read the table. With None, all of them do."""
        for stream in self._streams.get(game_id, ()):
            held = stream.inbox[-1].number if stream.inbox else 0
            if last_event is None or last_event > max(stream.cursor, held):
                stream.must_read = True
                stream.news.set()

    def asking_for_presence(self) -> list[str]:
        """Return the games that have a stream which is to be told who is connected."""
        return [id for id, streams in self._streams.items() if any(s.is_spent for s in streams)]

    def tell_presence(self, game_id: str, connected: list[bool]) -> None:
        for stream in self._streams.get(game_id, ()):
            if stream.is_spent and (stream.connected != connected or stream.is_spent()):
                stream.must_tell |= stream.connected != connected
                stream.connected = connected
                stream.news.set()

    def close(self) -> None:
        """End every stream, so that the server can stop. Clients resume elsewhere."""
        self._closing = True
        for game_id in self._streams:
            self.wake(game_id, None)

    async def stream(
        self, game_id: str, after: int, is_spent: Callable[[], bool] | None = None
    ) -> AsyncGenerator[list[Event]]:
        """Yield batches of events until the game ends, and an empty one after each long silence."""
        stream = _Stream(after, is_spent)
        self._streams.setdefault(game_id, set()).add(stream)
        try:
            while not self._closing:
                stream.news.clear()
                events, is_over = await self._next_events(game_id, stream)
                if events:
                    stream.cursor = events[-1].number
                    yield events
                if is_over or (is_spent and is_spent()):
                    return
                if stream.must_tell:
                    stream.must_tell = False
                    data = compact_json({"connected": stream.connected})
                    yield [Event(0, "presence", 0, None, data)]
                try:
                    async with asyncio.timeout(_SILENCE_SECONDS):
                        await stream.news.wait()
                except TimeoutError:
                    yield []
        except ProblemError:
            return  # The game was purged.
        finally:
            self._streams[game_id].remove(stream)
            if not self._streams[game_id]:
                del self._streams[game_id]

    async def _next_events(self, game_id: str, stream: _Stream) -> tuple[list[Event], bool]:
        handed = [event for event in stream.inbox if event.number > stream.cursor]
        stream.inbox.clear()
        in_order = all(event.number == n for n, event in enumerate(handed, stream.cursor + 1))
        if in_order and not stream.must_read:
            return handed, game_ends_with(handed)
        stream.must_read = False
        try:
            return await self._threads.read(self._store.events_after, game_id, stream.cursor)
        except ProblemError as problem:
            if problem.code != "database_unavailable":
                raise
            return [], False  # Polling wakes the stream when the database is back.

    def watchers(self) -> list[Coroutine[None, None, None]]:
        """Return the background jobs that learn of other processes' events. They never end."""
        database, name = self._store.database, self._store.name
        if database.is_sqlite:
            return [self._poll(_SQLITE_POLL_SECONDS)]
        listener = notifications.listen(database, name, self.wake, self._look_for_news)
        return [self._poll(_POSTGRES_POLL_SECONDS), listener]

    async def _poll(self, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            await self._look_for_news()

    async def _look_for_news(self) -> None:
        watched = list(self._streams)
        with suppress(ProblemError):
            for start in range(0, len(watched), _IDS_A_QUERY):
                ids = watched[start : start + _IDS_A_QUERY]
                found = await self._threads.read(self._store.last_events, ids)
                for game_id in ids:
                    self.wake(game_id, found.get(game_id))

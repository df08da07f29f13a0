"""Notes which players have an event stream open, and tells the streams that ask who is there."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress

from doublecross.service.games.events import Event
from doublecross.service.live import Hub
from doublecross.service.problems import ProblemError, log
from doublecross.service.storage.presence import LEASE_SECONDS, SeatKey
from doublecross.service.storage.store import Store
from doublecross.service.storage.threads import DatabaseThreads

# A phone that loses its signal closes no socket. So a stream is ended after this long, and only a
# client that is really there opens the next.
STREAM_SECONDS = 20.0
# A player counts as connected for this long after a stream ends, which covers opening the next.
LINGER_SECONDS = 3.0
_POLL_SECONDS = 0.5


class Presence:
    """Use it only on the event loop."""

    def __init__(
        self,
        store: Store,
        threads: DatabaseThreads,
        hub: Hub,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._store, self._threads, self._hub, self._clock = store, threads, hub, clock
        self._streams: Counter[SeatKey] = Counter()
        self._left_at: dict[SeatKey, float] = {}
        self._leased: set[SeatKey] = set()
        self._leased_at = 0.0

    async def stream(
        self, game_id: str, after: int, seat: int, *, tells: bool
    ) -> AsyncGenerator[list[Event]]:
        """Yield a game's events, and if it `tells`, who is connected. A spectator has seat 0."""
        key, ends_at = (game_id, seat), self._clock() + STREAM_SECONDS
        self._streams[key] += 1
        try:
            is_spent = (lambda: self._clock() >= ends_at) if tells else None
            async with aclosing(self._hub.stream(game_id, after, is_spent)) as batches:
                async for events in batches:
                    yield events
        finally:
            self._streams[key] -= 1
            if not self._streams[key]:
                del self._streams[key]
                self._left_at[key] = self._clock()

    async def work(self) -> None:
        """Run until cancelled."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                with suppress(ProblemError):  # The database is down. The next round tries again.
                    await self.refresh()
            except Exception:
                log.exception("Who is connected could not be stored")

    async def refresh(self) -> None:
        now = self._clock()
        self._left_at = {key: at for key, at in self._left_at.items() if now < at + LINGER_SECONDS}
        seats = {key for key in (*self._streams, *self._left_at) if key[1]}
        if seats != self._leased or (seats and now > self._leased_at + LEASE_SECONDS / 3):
            await self._threads.write(self._store.lease_seats, seats)
            self._leased, self._leased_at = seats, now
        if watched := self._hub.asking_for_presence():
            connected = await self._threads.read(self._store.connected, watched)
            for game_id in watched:
                self._hub.tell_presence(game_id, [(game_id, s) in connected for s in (1, 2)])

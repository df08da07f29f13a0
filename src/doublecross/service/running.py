"""The parts of one running service, and their lifetime."""

import asyncio
import math
import multiprocessing
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TypeVar

from doublecross.engine import Level, thread_count
from doublecross.service.analysis import proofs, reading
from doublecross.service.analysis.kept_reviews import KeptReviews
from doublecross.service.computer import THINKING_SECONDS, Computer
from doublecross.service.flags import watch_flags
from doublecross.service.games.events import Event
from doublecross.service.host import Charge, Host
from doublecross.service.live import Hub
from doublecross.service.lobby.actions import Lobby
from doublecross.service.lobby.feeds import Feeds
from doublecross.service.lobby.upkeep import Upkeep
from doublecross.service.presence import Presence
from doublecross.service.rate_limits import RateLimiter, StreamLimiter
from doublecross.service.storage.database import Database
from doublecross.service.storage.store import Store
from doublecross.service.storage.threads import DatabaseThreads
from doublecross.service.worker_pool import MOST_WAITING, WorkerPool

T = TypeVar("T")

_QUICK_LEVEL_SECONDS = 0.1
_ANALYSIS_DEPOSIT_SECONDS = 0.25
# Searches run at low priority, but not so low that they starve, as their limits are in real time.
# Beside a busy process on Linux, these get a third and a fifth of a core; niceness 19 gets 1.4%.
_MOVE_NICENESS, _ANALYSIS_NICENESS = 3, 6


@dataclass(frozen=True)
class Settings:
    public_url: str | None = None
    cors_origins: tuple[str, ...] = ()
    rate_limit: bool = True
    limit_scale: float = 1.0
    """Multiplies the limits for each client, and the length of the queues."""
    workers: int | None = None
    """The number of processes for analysis, and also for the computer's moves."""


class Service:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.settings = settings
        self.database_threads = DatabaseThreads(database.wait_seconds, database.writers)
        self.store = Store(database, self._announce)
        self.host = Host(self.store)
        self.hub = Hub(self.store, self.database_threads)
        self.presence = Presence(self.store, self.database_threads, self.hub)
        self.lobby = Lobby(self.host)
        self.feeds = Feeds(self.lobby, self.database_threads)
        self.upkeep = Upkeep(self.lobby, self.database_threads)
        # Each kind of work has its own processes, so that none waits behind a slower kind.
        spare_cores = min(max(thread_count(None) - 1, 1), 4)
        queue = math.ceil(MOST_WAITING * settings.limit_scale)
        self._move_pool = WorkerPool(settings.workers or spare_cores, niceness=_MOVE_NICENESS)
        self.analysis_pool = WorkerPool(
            settings.workers or max(spare_cores, 2), proofs.__name__, _ANALYSIS_NICENESS, queue
        )
        self.reading_pool = WorkerPool(1, reading.__name__, most_waiting=queue)
        self.pools = {
            "computer": self._move_pool,
            "analysis": self.analysis_pool,
            "reading": self.reading_pool,
        }
        self.reviews = KeptReviews()
        self.stream_limiter = StreamLimiter(settings.rate_limit, settings.limit_scale)
        self._computer = Computer(self.host, self.database_threads, self._move_pool)
        self._analysis_seconds = self._limiter("much analysis", burst=120, per_second=1)
        self._new_games = self._limiter("many new games", burst=60, per_second=0.5)
        self._room_requests = self._limiter("many requests in rooms", burst=1000, per_second=20)
        self._engine_seconds = self._limiter("much work for the computer", burst=60, per_second=1)

    @asynccontextmanager
    async def running(self, _app: object) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        self.reading_pool.start()
        jobs = [self._computer.work() for _ in range(self._move_pool.count)]
        jobs += [*self.hub.watchers(), self.presence.work()]
        jobs.append(watch_flags(self.host, self.database_threads))
        jobs += [self.feeds.work(), self.upkeep.work()]
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            for workers in self.pools.values():
                workers.close()
            # The loop must run meanwhile, to cancel any query that is stalled.
            await asyncio.to_thread(self.database_threads.close)
            self.store.database.close()

    def stop(self) -> None:
        """End all streams and searches, so that the server can stop. Clients retry elsewhere."""
        self.hub.close()
        self.feeds.close()
        for workers in self.pools.values():
            workers.retire()
        # Workers hold nothing that must be saved, and on a busy machine would be slow to stop.
        for child in multiprocessing.active_children():
            child.kill()

    async def change(
        self, client: str, work: Callable[[Charge], T], *, new_game: bool = False
    ) -> T:
        """Run a write that may start a game or wake the computer, within the rate limits."""
        due_game: str | None = None

        def charge(game_id: str, level: Level | None) -> None:
            nonlocal due_game
            due_game = game_id if level else None
            if new_game and self.settings.rate_limit:
                self._new_games.spend(client, 1)
            if level and self.settings.rate_limit:
                seconds = THINKING_SECONDS if level.is_expert else _QUICK_LEVEL_SECONDS
                self._engine_seconds.spend(client, seconds)

        result = await self.database_threads.write(work, charge)
        if due_game:
            self._computer.notify(due_game, client)
        return result

    def charge_room_request(self, client: str) -> None:
        """A room's games do not count as new games, since a whole class shares one address."""
        if self.settings.rate_limit:
            self._room_requests.spend(client, 1)

    def admit_analysis(self, client: str) -> Callable[[float], None]:
        """Take a deposit for one job, and return a function to call with the seconds that it used.

        The time that a job asks for is no guide to its cost, since a queue may shorten it.
        """
        if not self.settings.rate_limit:
            return lambda _: None
        self._analysis_seconds.spend(client, _ANALYSIS_DEPOSIT_SECONDS)
        return lambda used: self._analysis_seconds.adjust(client, used - _ANALYSIS_DEPOSIT_SECONDS)

    def _limiter(self, what: str, burst: float, per_second: float) -> RateLimiter:
        scale = self.settings.limit_scale
        return RateLimiter(what, scale * burst, scale * per_second)

    def _announce(self, game_id: str, event: Event) -> None:
        self._loop.call_soon_threadsafe(self.hub.deliver, game_id, event)

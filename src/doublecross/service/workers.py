"""Child processes, which keep engine work away from people's moves."""

import asyncio
import os
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from typing import TypeVar

from doublecross.engine.play.levels import Level
from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.parallel.processes import SearchProcesses, WorkerEngine, resume_searching
from doublecross.service.problems import ProblemError, complain

T = TypeVar("T")
Job = Callable[[], Iterator[str]]

_ENGINE_MEMORY_MB = 256
_MOST_WAITING = 16

_lines: Iterator[str]  # In a child process: the job that it is in.


@cache
def engine() -> WorkerEngine:
    """The child process's one engine: its next question is usually about a nearby position."""
    return WorkerEngine(threads=1, memory_mb=_ENGINE_MEMORY_MB)


def think(position: Game, level: Level, seconds: float) -> Move:
    return engine().best_move(position, time_limit=seconds, level=level)


def _prepare(module: str, niceness: int) -> None:
    """Imports come first, since a low priority would make them slow on a busy host."""
    import_module(module)
    if hasattr(os, "nice"):
        os.nice(niceness)


def _begin(job: Job) -> str | None:
    global _lines
    resume_searching()
    _lines = job()
    return _next_line()


def _next_line() -> str | None:
    return next(_lines, None)


class _Worker:
    """Its process starts when it is needed, and again after it has died."""

    def __init__(self, prepare: Callable[[], None]) -> None:
        self._prepare = prepare
        self.process: SearchProcesses | None = None
        self.is_retired = False

    def started(self) -> SearchProcesses:
        if self.process is None:
            self.process = SearchProcesses(1)
            self.process.submit(self._prepare)
        return self.process

    async def call(self, work: Callable[[], T]) -> T:
        if not self.is_retired:
            try:
                return await asyncio.wrap_future(self.started().submit(work))
            except BrokenProcessPool:
                self.close()
        if self.is_retired:
            raise ProblemError("engine_busy", "the server is stopping", retry_after=1)
        complain("A worker process died", "it was killed, perhaps for want of memory")
        raise ProblemError("engine_busy", "the engine was restarted", retry_after=1)

    async def call_with_retry(self, work: Callable[[], T]) -> T:
        with suppress(ProblemError):
            return await self.call(work)
        return await self.call(work)

    def stop_searching(self) -> None:
        if self.process:
            self.process.stop()

    def close(self) -> None:
        if self.process:
            self.process.close()
        self.process = None


@dataclass(eq=False)
class _Place:
    """One job's, first in the queue and then at a worker."""

    client: str
    worker: _Worker | None = None
    is_called: asyncio.Event = field(default_factory=asyncio.Event)
    must_give_way: bool = False


class Workers:
    """Lives on the event loop. Clients take turns. Jobs must be picklable and safe to repeat."""

    def __init__(self, count: int, module: str = __name__, niceness: int = 0) -> None:
        """`module` is the one that holds their jobs."""
        self.count = count
        self._all = [_Worker(partial(_prepare, module, niceness)) for _ in range(count)]
        # The worker used last has the table that the next question is likeliest to need.
        self._idle = list(self._all)
        self._places: list[_Place] = []

    def start(self) -> None:
        """Without this, each process starts with its first job."""
        for worker in self._all:
            worker.started()

    def check_room(self, client: str) -> None:
        """Half of the queue is kept for clients that have no other job."""
        has_a_job = any(place.client == client for place in self._places)
        if len(self._places) >= self.count + _MOST_WAITING * (1 if has_a_job else 2):
            raise ProblemError("engine_busy", "the engine has too much to do", retry_after=5)

    async def call(self, work: Callable[[], T], client: str = "") -> T:
        self.check_room(client)
        async with self._borrowed(_Place(client)) as worker:
            return await worker.call_with_retry(work)

    async def stream(self, job: Job, client: str) -> AsyncGenerator[str]:
        """Once a line has been given, a worker's death is not made good, but raised."""
        async with self._borrowed(place := _Place(client)) as worker:
            try:
                line = await worker.call_with_retry(partial(_begin, job))
                if place.must_give_way:
                    worker.stop_searching()  # Beginning undoes an earlier stop.
                while line is not None:
                    yield line
                    line = await worker.call(_next_line)
            finally:
                worker.stop_searching()  # Its search may go on though the client has left.

    @asynccontextmanager
    async def _borrowed(self, place: _Place) -> AsyncIterator[_Worker]:
        self._places.append(place)
        try:
            self._deal()
            await place.is_called.wait()
            assert place.worker
            yield place.worker
        finally:
            self._places.remove(place)
            if place.worker:
                self._idle.append(place.worker)
            self._deal()

    def _deal(self) -> None:
        """A worker goes to whoever holds fewest, and nobody keeps two while another has none."""
        jobs = Counter(place.client for place in self._places)
        while waiting := [place for place in self._places if not place.worker]:
            held = Counter(place.client for place in self._places if place.worker)
            first = min(waiting, key=lambda place: (held[place.client], jobs[place.client]))
            if not self._idle:
                [(holder, count)] = held.most_common(1)
                if count > 1 and not held[first.client]:
                    self._cut_short(holder)
                return
            first.worker = self._idle.pop()
            first.is_called.set()

    def _cut_short(self, client: str) -> None:
        """Its oldest search ends with what it has, as if out of time."""
        for place in self._places:
            if place.client == client and place.worker:
                place.must_give_way = True
                return place.worker.stop_searching()

    def retire(self) -> None:
        """Refuse all further work."""
        for worker in self._all:
            worker.is_retired = True

    def close(self) -> None:
        for worker in self._all:
            worker.close()

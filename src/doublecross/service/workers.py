"""Pools of child processes, which keep searches from delaying the server's other requests."""

import asyncio
import os
import threading
import time
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from typing import TypeVar

from doublecross.engine import Engine, Level
from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.parallel.processes import SearchProcesses, resume_searching, worker_engine
from doublecross.service.problems import ProblemError, log_trouble

T = TypeVar("T")
Job = Callable[[], Iterator[str]]

_ENGINE_MEMORY_MB = 256
_MOST_WAITING = 16
_SHORTEST_SEARCH_SECONDS = 0.02

_lines: Iterator[str]  # In a child process, this is the output of the job that is running.


@cache
def engine() -> Engine:
    """Return this child's one engine, whose transposition table carries over from job to job."""
    return worker_engine(threads=1, memory_mb=_ENGINE_MEMORY_MB)


def think(position: Game, level: Level, seconds: float) -> Move:
    return engine().best_move(position, time_limit=seconds, level=level)


def think_on_the_clock(position: Game, level: Level, seconds: float) -> tuple[Move, float]:
    """Return a move and the seconds that it took.

    The numbered levels count nodes and ignore a time limit, so a timer stops them.
    """
    timer = threading.Timer(seconds, engine().stop)
    began_at = time.monotonic()
    if seconds < _SHORTEST_SEARCH_SECONDS:
        return think(position, Level.casual, 1), time.monotonic() - began_at
    timer.start()
    try:
        return think(position, level, seconds), time.monotonic() - began_at
    finally:
        timer.cancel()
        timer.join()  # Otherwise it might stop the next search.


def _prepare(module: str, niceness: int) -> None:
    """Import the jobs' module before lowering the priority, which would make importing slow."""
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
    """One child process, which is started when it is first needed, and again after it has died."""

    def __init__(self, prepare: Callable[[], None]) -> None:
        self._prepare = prepare
        self.process: SearchProcesses | None = None
        self.is_retired = False

    def started(self) -> SearchProcesses:
        if self.process is None:
            self.process = SearchProcesses(1)
            self.process.submit(self._prepare)
        return self.process

    async def call(self, work: Callable[[], T], tries: int = 2) -> T:
        """Run `work` in the process. If that dies, run it in a new one, up to `tries` in all."""
        while tries and not self.is_retired:
            try:
                return await asyncio.wrap_future(self.started().submit(work))
            except BrokenProcessPool:
                self.close()
                tries -= 1
            if not self.is_retired:
                log_trouble("A worker process died", "it was killed, perhaps for want of memory")
        cause = "the server is stopping" if self.is_retired else "the engine was restarted"
        raise ProblemError("engine_busy", cause, retry_after=1)

    def stop_searching(self) -> None:
        if self.process:
            self.process.stop()

    def close(self) -> None:
        if self.process:
            self.process.close()
        self.process = None


@dataclass(eq=False)
class _QueuedJob:
    """A job's entry in the pool, from when it starts to wait until it gives its worker back."""

    client: str
    worker: _Worker | None = None
    has_worker: asyncio.Event = field(default_factory=asyncio.Event)
    is_preempted: bool = False


class WorkerPool:
    """Worker processes that are shared fairly between clients. Use it only on the event loop.

    Jobs must be picklable, and safe to repeat.
    """

    def __init__(self, count: int, module: str = __name__, niceness: int = 0) -> None:
        """Each worker imports `module`, where its jobs are defined, as it starts."""
        self.count = count
        self._all = [_Worker(partial(_prepare, module, niceness)) for _ in range(count)]
        # This is a stack, since the worker used last has the most useful transposition table.
        self._idle = list(self._all)
        self._jobs: list[_QueuedJob] = []

    def start(self) -> None:
        """Start every process now, rather than with its first job."""
        for worker in self._all:
            worker.started()

    def check_capacity(self, client: str) -> None:
        """Raise `engine_busy` if the queue is full. Half of it is kept for clients with no job."""
        has_a_job = any(queued.client == client for queued in self._jobs)
        if len(self._jobs) >= self.count + _MOST_WAITING * (1 if has_a_job else 2):
            raise ProblemError("engine_busy", "the engine has too much to do", retry_after=5)

    async def call(self, work: Callable[[], T], client: str = "") -> T:
        self.check_capacity(client)
        async with self._borrowed(_QueuedJob(client)) as worker:
            return await worker.call(work)

    async def stream(self, job: Job, client: str) -> AsyncGenerator[str]:
        """Yield a job's lines. If its worker dies, it is retried only before its first line."""
        async with self._borrowed(queued := _QueuedJob(client)) as worker:
            try:
                line = await worker.call(partial(_begin, job))
                if queued.is_preempted:
                    worker.stop_searching()  # `_begin` cleared the request to stop.
                while line is not None:
                    yield line
                    line = await worker.call(_next_line, tries=1)
            finally:
                worker.stop_searching()  # Otherwise the search would outlive a client that left.

    @asynccontextmanager
    async def _borrowed(self, queued: _QueuedJob) -> AsyncIterator[_Worker]:
        self._jobs.append(queued)
        try:
            self._assign_workers()
            await queued.has_worker.wait()
            assert queued.worker
            yield queued.worker
        finally:
            self._jobs.remove(queued)
            if queued.worker:
                self._idle.append(queued.worker)
            self._assign_workers()

    def _assign_workers(self) -> None:
        """Give each idle worker to the waiting client that holds the fewest.

        If none is idle, and one client holds several while another has none, preempt the former.
        """
        jobs = Counter(queued.client for queued in self._jobs)
        while waiting := [queued for queued in self._jobs if not queued.worker]:
            held = Counter(queued.client for queued in self._jobs if queued.worker)
            first = min(waiting, key=lambda queued: (held[queued.client], jobs[queued.client]))
            if not self._idle:
                [(holder, count)] = held.most_common(1)
                if count > 1 and not held[first.client]:
                    self._preempt(holder)
                return
            first.worker = self._idle.pop()
            first.has_worker.set()

    def _preempt(self, client: str) -> None:
        """Make the client's oldest search end with what it has found, as if it were out of time."""
        for queued in self._jobs:
            if queued.client == client and queued.worker:
                queued.is_preempted = True
                return queued.worker.stop_searching()

    def retire(self) -> None:
        """Refuse all further work."""
        for worker in self._all:
            worker.is_retired = True

    def close(self) -> None:
        for worker in self._all:
            worker.close()

"""The child processes that keep searches from delaying the server's other requests."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from importlib import import_module
from typing import TypeVar

from doublecross.engine import Engine, Level, load_networks, move_on_the_clock
from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.parallel.processes import SearchProcesses, resume_searching, worker_engine
from doublecross.service.problems import ProblemError, log_trouble

T = TypeVar("T")
Job = Callable[..., Iterator[str]]

_ENGINE_MEMORY_MB = 256

_lines: Iterator[str]  # In a child process, this is the output of the job that is running.


@cache
def engine() -> Engine:
    """Return this child's one engine, whose transposition table carries over from job to job."""
    return worker_engine(threads=1, memory_mb=_ENGINE_MEMORY_MB)


def think(position: Game, level: Level, seconds: float) -> Move:
    return engine().best_move(position, time_limit=seconds, level=level)


def think_on_the_clock(position: Game, level: Level, seconds: float) -> tuple[Move, float]:
    """Return a move and the seconds that it took."""
    searcher = engine()
    load_networks()
    began_at = time.monotonic()
    return move_on_the_clock(searcher, position, level, seconds), time.monotonic() - began_at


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


class Worker:
    """One child process, which is started when it is first needed, and again after it has died."""

    def __init__(self, module: str, niceness: int) -> None:
        """The process imports `module`, where its jobs are defined, as it starts."""
        self._prepare = partial(_prepare, module, niceness)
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

    async def lines(self, job: Job, is_preempted: Callable[[], bool]) -> AsyncIterator[str]:
        """Yield a job's lines. If the process dies, it is retried only before its first line."""
        line = await self.call(partial(_begin, job))
        if is_preempted():
            self.stop_searching()  # `_begin` cleared the request to stop.
        while line is not None:
            yield line
            line = await self.call(_next_line, tries=1)

    def stop_searching(self) -> None:
        if self.process:
            self.process.stop()

    def close(self) -> None:
        if self.process:
            self.process.close()
        self.process = None

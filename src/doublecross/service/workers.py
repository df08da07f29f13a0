"""Child processes of low priority, which keep engine work away from people's moves."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from doublecross.engine.batch.processes import SearchProcesses, resume_searching
from doublecross.service.problems import ProblemError

T = TypeVar("T")
Job = Callable[[], Iterator[str]]

ENGINE_MEMORY_MB = 256
_MOST_WAITING = 16

_lines: Iterator[str]  # In a child process: the job that it is in.


def _begin(job: Job) -> None:
    global _lines
    resume_searching()
    _lines = job()


def _next_line() -> str | None:
    return next(_lines, None)


class _Worker:
    """Its process starts with its first job, and again after it has died."""

    def __init__(self) -> None:
        self.process = SearchProcesses(1, low_priority=True)

    async def call(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.wrap_future(self.process.submit(work))
        except BrokenProcessPool:
            self.process = SearchProcesses(1, low_priority=True)
            raise ProblemError("engine_busy", "the engine was restarted", retry_after=1) from None


class Workers:
    """Lives on the event loop. Jobs take turns, and must be picklable."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._all = [_Worker() for _ in range(count)]
        # The worker used last has the table that the next question is likeliest to need.
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        for worker in self._all:
            self._idle.put_nowait(worker)
        self._jobs = 0

    def check_room(self) -> None:
        if self._jobs >= self.count + _MOST_WAITING:
            raise ProblemError("engine_busy", "the engine has too much to do", retry_after=5)

    async def call(self, work: Callable[[], T]) -> T:
        self.check_room()
        async with self._borrowed() as worker:
            return await worker.call(work)

    async def stream(self, job: Job) -> AsyncGenerator[str]:
        async with self._borrowed() as worker:
            try:
                await worker.call(partial(_begin, job))
                while (line := await worker.call(_next_line)) is not None:
                    yield line
            finally:
                worker.process.stop()  # Its search may go on though the client has left.

    @asynccontextmanager
    async def _borrowed(self) -> AsyncIterator[_Worker]:
        self._jobs += 1
        try:
            worker = await self._idle.get()
            try:
                yield worker
            finally:
                self._idle.put_nowait(worker)
        finally:
            self._jobs -= 1

    def close(self) -> None:
        for worker in self._all:
            worker.process.close()

"""Runs blocking database work in threads, and refuses the request if that takes too long."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from sqlalchemy import exc

from doublecross.service.problems import ProblemError, log_trouble
from doublecross.service.storage.cancellation import CancellableQuery, current_query
from doublecross.service.storage.database import READERS, WRITERS, is_unavailable

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class DatabaseThreads:
    """Two thread pools, so that reads go on while every writer is waiting for a lock.

    All work must be safe to repeat, as the methods of `Host` and `Store` are.
    """

    def __init__(self, wait_seconds: float, writers: int = WRITERS) -> None:
        self._wait_seconds = wait_seconds
        self._readers = ThreadPoolExecutor(READERS, "database-reader")
        self._writers = ThreadPoolExecutor(writers, "database-writer")
        self._queues = WeakValueDictionary[str, asyncio.Lock]()

    async def read(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return await self._run(self._readers, partial(work, *arguments))

    async def write(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return await self._run(self._writers, partial(work, *arguments))

    async def write_in_turn(
        self, row: str, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """Write to a row that many want at once. They wait here, and so take only one writer."""
        queue = self._queues.setdefault(row, asyncio.Lock())
        try:
            async with asyncio.timeout(self._wait_seconds), queue:
                return await self.write(work, *arguments)
        except TimeoutError:
            raise _unavailable(f"no answer within {self._wait_seconds:g} s") from None

    def close(self) -> None:
        for threads in (self._readers, self._writers):
            threads.shutdown(cancel_futures=True)

    async def _run(self, threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        query = CancellableQuery()
        try:
            async with asyncio.timeout(self._wait_seconds):
                return await asyncio.wrap_future(threads.submit(_with_retry, query, work))
        except TimeoutError:
            query.cancel()
            cause = f"no answer within {self._wait_seconds:g} s"
        except asyncio.CancelledError:
            # The client hung up. Cancelling at once would cut a healthy connection each time.
            asyncio.get_running_loop().call_later(self._wait_seconds, query.cancel)
            raise
        except exc.SQLAlchemyError as error:
            if not is_unavailable(error):
                raise
            cause = str(getattr(error, "orig", error))
        raise _unavailable(cause)


def _unavailable(cause: str) -> ProblemError:
    log_trouble("The database is unavailable", cause)
    detail = "the database is unavailable; it is safe to send the same request again"
    return ProblemError("database_unavailable", detail, retry_after=1)


def _with_retry(query: CancellableQuery, work: Callable[[], T]) -> T:
    """Run `work`, and again if its connection was dead, as all are after the database restarts."""
    current_query.set(query)
    try:
        try:
            return work()
        except exc.DBAPIError as error:
            if query.is_cancelled or not error.connection_invalidated:
                raise
        return work()
    finally:
        query.detach()

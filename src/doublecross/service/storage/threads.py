"""Runs blocking database work away from the event loop, and answers in time or refuses."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import exc

from doublecross.service.problems import ProblemError, complain
from doublecross.service.storage.database import READERS, WRITERS, is_unavailable
from doublecross.service.storage.errand import Errand, current_errand

T = TypeVar("T")


class DatabaseThreads:
    """Reads have threads of their own, since every writer may be waiting for a lock.

    All work must be safe to repeat, as the host's and the store's is.
    """

    def __init__(self, wait_seconds: float) -> None:
        self._wait_seconds = wait_seconds
        self._readers = ThreadPoolExecutor(READERS, "database-reader")
        self._writers = ThreadPoolExecutor(WRITERS, "database-writer")

    async def read(self, work: Callable[[], T]) -> T:
        return await self._run(self._readers, work)

    async def write(self, work: Callable[[], T]) -> T:
        return await self._run(self._writers, work)

    def close(self) -> None:
        for threads in (self._readers, self._writers):
            threads.shutdown(cancel_futures=True)

    async def _run(self, threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        errand = Errand()
        try:
            async with asyncio.timeout(self._wait_seconds):
                return await asyncio.wrap_future(threads.submit(_with_retry, errand, work))
        except TimeoutError:
            errand.abandon()
            cause = f"no answer within {self._wait_seconds:g} s"
        except asyncio.CancelledError:
            # Cutting a sound connection whenever a client hangs up would renew the whole pool.
            self._abandon_later(errand)
            raise
        except exc.SQLAlchemyError as error:
            if not is_unavailable(error):
                raise
            cause = str(getattr(error, "orig", error))
        complain("The database is unavailable", cause)
        detail = "the database is unavailable; it is safe to send the same request again"
        raise ProblemError("database_unavailable", detail, retry_after=1)

    def _abandon_later(self, errand: Errand) -> None:
        asyncio.get_running_loop().call_later(self._wait_seconds, errand.abandon)


def _with_retry(errand: Errand, work: Callable[[], T]) -> T:
    """After the database restarts, the first use of the pool finds its connections dead."""
    current_errand.set(errand)
    try:
        try:
            return work()
        except exc.DBAPIError as error:
            if errand.is_abandoned or not error.connection_invalidated:
                raise
        return work()
    finally:
        errand.release()

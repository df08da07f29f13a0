"""Runs blocking database work away from the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import exc

from doublecross.service.problems import ProblemError
from doublecross.service.storage.database import CONNECTIONS, UNAVAILABLE

T = TypeVar("T")
log = logging.getLogger("uvicorn.error")


class DatabaseThreads:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(CONNECTIONS, "database")
        self._was_down = False

    async def run(self, work: Callable[[], T]) -> T:
        """The work must be safe to repeat, as all of the host's and the store's is."""
        try:
            result = await asyncio.get_running_loop().run_in_executor(
                self._threads, _with_retry, work
            )
        except UNAVAILABLE as error:
            if not self._was_down:
                log.error("The database is unavailable: %s", getattr(error, "orig", error))
            self._was_down = True
            detail = "the database is unavailable; it is safe to send the same request again"
            raise ProblemError("database_unavailable", detail, retry_after=1) from None
        self._was_down = False
        return result

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


def _with_retry(work: Callable[[], T]) -> T:
    """After the database restarts, the first use of the pool finds its connections dead."""
    try:
        return work()
    except exc.DBAPIError as error:
        if not error.connection_invalidated:
            raise
    return work()

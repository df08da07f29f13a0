"""Lets one thread cancel the database work that another thread is waiting on."""

import socket
import threading
from contextlib import suppress
from contextvars import ContextVar

from sqlalchemy import exc


class CancellableQuery:
    """One call's database work, which another thread can cancel by shutting its socket down.

    A frozen PostgreSQL keeps its sockets open and enforces no time-out of its own, and libpq has no
    time-out for an answer. So only cutting the connection frees the thread that waits on it.
    """

    def __init__(self) -> None:
        self.is_cancelled = False
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None

    def check(self) -> None:
        if self.is_cancelled:
            raise exc.TimeoutError("the work was given up")

    def attach(self, fileno: int) -> None:
        """Make `cancel` cut the connection that has this file descriptor, until `detach`."""
        self.detach()
        with self._lock:
            # The driver may close its descriptor and the number be reused, so we keep a duplicate.
            self._socket = socket.socket(fileno=socket.dup(fileno))
        if self.is_cancelled:
            self.cancel()

    def detach(self) -> None:
        with self._lock:
            if self._socket:
                self._socket.close()
            self._socket = None

    def cancel(self) -> None:
        with self._lock, suppress(OSError):
            self.is_cancelled = True
            if self._socket:
                self._socket.shutdown(socket.SHUT_RDWR)


current_query: ContextVar[CancellableQuery | None] = ContextVar("current_query", default=None)

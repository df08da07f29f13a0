"""One piece of database work, which another thread can give up on."""

import socket
import threading
from contextlib import suppress
from contextvars import ContextVar

from sqlalchemy import exc


class Errand:
    """A PostgreSQL that is frozen keeps its sockets open and enforces no time-out of its own, and
    libpq has none for an answer. Only cutting the connection frees the thread that waits on it."""

    def __init__(self) -> None:
        self.is_abandoned = False
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None

    def check(self) -> None:
        if self.is_abandoned:
            raise exc.TimeoutError("the work was given up")

    def hold(self, fileno: int) -> None:
        """This connection is the errand's own until `release`."""
        self.release()
        with self._lock:
            # A copy, since the driver may close its own, and the number be used again.
            self._socket = socket.socket(fileno=socket.dup(fileno))
        if self.is_abandoned:
            self.abandon()

    def release(self) -> None:
        with self._lock:
            if self._socket:
                self._socket.close()
            self._socket = None

    def abandon(self) -> None:
        with self._lock, suppress(OSError):
            self.is_abandoned = True
            if self._socket:
                self._socket.shutdown(socket.SHUT_RDWR)


current_errand: ContextVar[Errand | None] = ContextVar("current_errand", default=None)

"""How long a search may go on, and with how many threads."""

import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real

from doublecross.games.errors import brief
from doublecross.games.moves import as_integer

MAX_THREADS = 256
DEFAULT_MEMORY_MB = 1024
PLAYING_MEMORY_MB = 256
SOLVE_SECONDS, REVIEW_SECONDS, MOVE_SECONDS = 60.0, 8.0, 1.0
_WAIT_SECONDS = 0.02


class OutOfBudgetError(Exception):
    """A search ran out of time or nodes, or was stopped. It never reaches a user."""


@dataclass
class Budget:
    """The limits of one call, and what it has used of them."""

    deadline: float = math.inf
    """On the clock of `time.monotonic`."""
    nodes: float = math.inf
    threads: int = 1
    is_stopped: Callable[[], bool] = lambda: False
    nodes_spent: int = 0

    @property
    def seconds(self) -> float:
        return self.deadline - time.monotonic()

    @property
    def nodes_left(self) -> float:
        return self.nodes - self.nodes_spent

    def is_spent(self) -> bool:
        return self.is_stopped() or self.seconds <= 0

    def check(self) -> None:
        if self.is_spent():
            raise OutOfBudgetError

    @contextmanager
    def holding(self, lock: "threading.Lock") -> Iterator[None]:
        """Waits for the lock no longer than the budget lasts."""
        while not lock.acquire(timeout=_WAIT_SECONDS):
            self.check()
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def at_most(self, seconds: float) -> Iterator[None]:
        whole, self.deadline = self.deadline, min(self.deadline, time.monotonic() + seconds)
        try:
            yield
        finally:
            self.deadline = whole


def deadline_after(time_limit: float | None) -> float:
    if time_limit is None:
        return math.inf
    if isinstance(time_limit, bool) or not isinstance(time_limit, Real) or not time_limit >= 0:
        raise ValueError(f"time_limit must be a number of seconds or None, not {brief(time_limit)}")
    return time.monotonic() + min(time_limit, 1e9)


def positive(value: object, name: str) -> int:
    number = as_integer(value)
    if number is None or number < 1:
        raise ValueError(f"{name} must be a positive integer, not {brief(value)}")
    return number


def thread_count(threads: int | None) -> int:
    """None means every core that this process may use."""
    if threads is not None:
        return min(positive(threads, "threads"), MAX_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1

"""`Limit`, which says when a search must end, and the checks on what users give for one."""

import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from numbers import Real

from doublecross.games.errors import brief
from doublecross.games.moves import as_integer

MAX_THREADS = 256
DEFAULT_MEMORY_MB, PLAYING_MEMORY_MB = 1024, 256
SOLVE_SECONDS, REVIEW_SECONDS, MOVE_SECONDS = 60.0, 8.0, 1.0
_WAIT_SECONDS = 0.02
# A search for a move ends this much early, to leave time for stopping threads and freeing memory.
_RESERVE_SHARE, _RESERVE_SECONDS = 0.04, 0.002


class LimitReachedError(Exception):
    """A search ran out of time or nodes, or was stopped. It never reaches a user."""


@dataclass
class Limit:
    """What one search may use, and what it has used. `Limit()` lets a search run to its end."""

    time: float = math.inf
    """Seconds, counted from when the limit is made."""
    nodes: int | None = None
    threads: int = 1
    is_stopped: Callable[[], bool] = lambda: False
    """The search calls this often, and ends once it returns True."""
    nodes_spent: int = 0
    started: float = field(default_factory=lambda: time.monotonic())

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.started

    @property
    def seconds_left(self) -> float:
        return self.time - self.elapsed

    @property
    def max_nodes(self) -> float:
        return math.inf if self.nodes is None else self.nodes

    @property
    def nodes_left(self) -> float:
        return self.max_nodes - self.nodes_spent

    @property
    def is_infinite(self) -> bool:
        return self.time == math.inf and self.nodes is None

    def is_reached(self) -> bool:
        """Whether the time is up or the search is stopped. Searches count their own nodes."""
        return self.is_stopped() or self.seconds_left <= 0

    def check(self) -> None:
        if self.is_reached():
            raise LimitReachedError

    def cap_nodes(self, nodes: int) -> None:
        """Allow at most this many nodes, on one thread, since only one thread repeats itself."""
        self.nodes, self.threads = int(min(self.max_nodes, nodes)), 1

    @contextmanager
    def at_most(self, seconds: float) -> Iterator[None]:
        """Allow the block at most this much of the time that is left."""
        whole, self.time = self.time, min(self.time, self.elapsed + seconds)
        try:
            yield
        finally:
            self.time = whole

    @contextmanager
    def holding(self, lock: "threading.Lock") -> Iterator[None]:
        """Hold the lock for the block, but give up waiting for it if the limit is reached."""
        while not lock.acquire(timeout=_WAIT_SECONDS):
            self.check()
        try:
            yield
        finally:
            lock.release()


def proof_limit(time_limit: float | None) -> Limit:
    """Check a user's `time_limit`, and make it a limit. None means no limit."""
    if time_limit is None:
        return Limit()
    if isinstance(time_limit, bool) or not isinstance(time_limit, Real) or not time_limit >= 0:
        raise ValueError(f"time_limit must be a number of seconds or None, not {brief(time_limit)}")
    return Limit(float(min(time_limit, 1e9)))


def move_limit(time_limit: float | None, nodes: int | None) -> Limit:
    """Make the limit for a search that would never end by itself. `nodes` replaces the time."""
    limit = proof_limit(time_limit)
    if nodes is not None:
        return Limit(nodes=positive(nodes, "nodes"))
    if time_limit in (None, math.inf):
        raise ValueError("a search needs a limit: give time_limit in seconds, or nodes")
    limit.time -= _RESERVE_SHARE * limit.time + _RESERVE_SECONDS
    return limit


def positive(value: object, name: str) -> int:
    number = as_integer(value)
    if number is None or number < 1:
        raise ValueError(f"{name} must be a positive integer, not {brief(value)}")
    return number


def thread_count(threads: int | None) -> int:
    """Check a user's `threads`. None means every core that this process may use."""
    if threads is not None:
        return min(positive(threads, "threads"), MAX_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1

"""How long a search may go on."""

import math
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real

from doublecross.games.errors import brief
from doublecross.games.moves import as_integer

MAX_THREADS = 256


class OutOfBudgetError(Exception):
    """A search ran out of time or nodes. It never reaches a user."""


@dataclass(frozen=True)
class Budget:
    deadline: float = math.inf
    """On the clock of `time.monotonic`."""
    nodes: float = math.inf
    """On the searcher's running count."""
    heartbeat: Callable[[], object] | None = None
    """Called now and then while a search runs."""

    @property
    def seconds(self) -> float:
        return self.deadline - time.monotonic()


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

"""Child processes for searches: they stop when asked, and never outlive their parent."""

import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from contextvars import ContextVar
from ctypes import c_bool
from typing import Any, NamedTuple, TypeVar

from doublecross.engine import Engine, stop_when

T = TypeVar("T")

# Python refuses a larger pool on Windows.
MAX_PROCESSES = 61 if sys.platform == "win32" else sys.maxsize
_LINGER_SECONDS = 2

# In a child, this is shared with its parent. It has no lock that a killed child could keep.
_stopped = c_bool(False)


class TaskLimits(NamedTuple):
    is_stopped: Callable[[], bool]
    most_memory_mb: int


_IN_A_CHILD = TaskLimits(lambda: _stopped.value, sys.maxsize)
task_limits = ContextVar("task_limits", default=_IN_A_CHILD)
"""A cluster's worker sets this for each task, since it may serve several runs at once."""


class SearchProcesses(ProcessPoolExecutor):
    def __init__(self, count: int, linger: bool = False) -> None:
        """SIGTERM often goes to a whole group. With `linger`, a child outlasts it for long enough
        to be stopped by its parent, and to hand over what it has."""
        context = multiprocessing.get_context("spawn")
        self._stopped = context.RawValue(c_bool)
        super().__init__(count, context, _become_a_child, (self._stopped, linger))

    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        if sys.platform == "win32":
            return super().submit(work, *args, **kwargs)
        # A child that starts here inherits the mask, so no signal can catch it half started.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
        try:
            return super().submit(work, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def stop(self) -> None:
        """Stop every `worker_engine` in the children."""
        self._stopped.value = True

    def close(self) -> None:
        self.stop()
        self.shutdown(cancel_futures=True)


def _become_a_child(stopped: c_bool, linger: bool) -> None:
    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    global _stopped
    _stopped = stopped
    # Ctrl-C and a missing kernel are the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        if linger:
            signal.signal(signal.SIGTERM, lambda *_: signal.alarm(_LINGER_SECONDS))
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})
    warnings.simplefilter("ignore", RuntimeWarning)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def is_stopped() -> bool:
    return task_limits.get().is_stopped()


def resume_searching() -> None:
    """Undo a stop. The child does this, since only it knows when the stopped search has ended."""
    _stopped.value = False


def worker_engine(threads: int, memory_mb: int) -> Engine:
    """Make an engine that whoever gave out the task can stop."""
    limits = task_limits.get()
    return stop_when(Engine(threads, min(memory_mb, limits.most_memory_mb)), limits.is_stopped)

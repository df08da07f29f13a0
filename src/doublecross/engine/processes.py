"""Child processes for searches: they stop when asked, and never outlive their parent."""

import multiprocessing
import os
import signal
import threading
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.synchronize import Event

from doublecross.engine.budget import Budget, OutOfBudgetError, deadline_after

_stop: Event | None = None  # Set only in a child.


class SearchProcesses(ProcessPoolExecutor):
    """While `stop` is set, every search under a `stoppable_budget` runs out of it at once."""

    def __init__(self, count: int, low_priority: bool = False) -> None:
        context = multiprocessing.get_context("spawn")
        self.stop = context.Event()
        super().__init__(count, context, _become_a_child, (self.stop, low_priority))

    def close(self) -> None:
        self.stop.set()
        self.shutdown(cancel_futures=True)


def _become_a_child(stop: Event, low_priority: bool) -> None:
    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    global _stop
    _stop = stop
    # Ctrl-C and a missing kernel are the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore", RuntimeWarning)
    if low_priority and hasattr(os, "nice"):
        os.nice(19)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def is_stopped() -> bool:
    return _stop is not None and _stop.is_set()


def resume_searching() -> None:
    """For a child: only it knows that the stopped search has ended."""
    if _stop is not None:
        _stop.clear()


def stoppable_budget(seconds: float) -> Budget:
    def give_up_if_stopped() -> None:
        if is_stopped():
            raise OutOfBudgetError

    return Budget(deadline_after(seconds), heartbeat=give_up_if_stopped)

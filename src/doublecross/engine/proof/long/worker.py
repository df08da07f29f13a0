"""What runs on a cluster's worker: time slices, with tables that last from one to the next."""

import sys
import threading
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from doublecross.engine.limits import Limit, thread_count
from doublecross.engine.proof.long.entries import Root
from doublecross.engine.proof.long.searchers import (
    Outcome,
    SliceSearcher,
    TimeSlice,
    slice_searcher,
)

_IDLE_SECONDS = 10


class WorkerKey(NamedTuple):
    """Tells one proof's state from another's, on a worker that serves several."""

    root: Root
    memory_mb: int
    is_suspect: bool
    """Tables that were given suspect bounds must not serve a new proof of the same position."""


@dataclass
class WorkerState:
    searcher: SliceSearcher
    lock: "threading.Lock" = field(default_factory=threading.Lock)
    used_at: float = field(default_factory=time.monotonic)


_states: dict[WorkerKey, WorkerState] = {}
_lock = threading.Lock()


def work(
    key: WorkerKey,
    entries: bytes,
    time_slice: TimeSlice,
    threads: int,
    most_memory_mb: int = sys.maxsize,
) -> Outcome:
    """Import the entries that this worker has not seen, and search one time slice."""
    with _lock:
        # A run that was killed could not clear its state, whose memory this one may need.
        for other, old in list(_states.items()):
            if other != key and old.used_at < time.monotonic() - _IDLE_SECONDS:
                del _states[other]
        if key not in _states:
            _states[key] = WorkerState(slice_searcher(key.root, min(key.memory_mb, most_memory_mb)))
        state = _states[key]
        state.used_at = time.monotonic()
    with state.lock:
        state.searcher.import_entries(entries)
        return state.searcher.search(time_slice, Limit(threads=thread_count(threads)))


def clear(key: WorkerKey) -> None:
    with _lock:
        _states.pop(key, None)

"""What runs on a cluster's worker: spells of search, with tables that last from one to the next."""

import threading
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from doublecross.engine.kernel import bytes_in, new_searcher
from doublecross.engine.limits import Limit, thread_count
from doublecross.engine.proof.long.entries import Whole
from doublecross.engine.proof.long.searchers import (
    KernelPieces,
    Outcome,
    PlainPieces,
    Spell,
    pieces_for,
)

_IDLE_SECONDS = 60


class Desk(NamedTuple):
    """Which tables to use."""

    whole: Whole
    memory_mb: int
    is_suspect: bool
    """Tables that were given suspect bounds must not serve a new proof of the same position."""


@dataclass
class _Tables:
    pieces: KernelPieces | PlainPieces
    lock: "threading.Lock" = field(default_factory=threading.Lock)
    used_at: float = field(default_factory=time.monotonic)


_tables: dict[Desk, _Tables] = {}
_lock = threading.Lock()


def work(desk: Desk, news: bytes, spell: Spell, threads: int) -> Outcome:
    """`news` are notes from elsewhere."""
    with _lock:
        if desk not in _tables:
            # A run that was killed could not clear its desk.
            for other, old in list(_tables.items()):
                if old.used_at < time.monotonic() - _IDLE_SECONDS:
                    del _tables[other]
            searcher = new_searcher(desk.memory_mb)
            _tables[desk] = _Tables(pieces_for(searcher, desk.whole, bytes_in(desk.memory_mb)))
        tables = _tables[desk]
        tables.used_at = time.monotonic()
    with tables.lock:
        tables.pieces.learn(news)
        return tables.pieces.search(spell, Limit(threads=thread_count(threads)))


def clear(desk: Desk) -> None:
    with _lock:
        _tables.pop(desk, None)

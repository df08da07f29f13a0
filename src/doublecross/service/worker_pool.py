"""A queue in front of some worker processes, which shares them fairly between clients.

A long queue is worked off by giving each search less time, so that a crowd waits and is answered,
and is not refused.
"""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from doublecross.service.problems import ProblemError
from doublecross.service.workers import Job, Worker

T = TypeVar("T")

MOST_WAITING = 128
ROUND_SECONDS = 10.0
"""The searches in a queue are shortened until they would all end within about this time."""
LEAST_SECONDS = 0.5

_CHECK_SECONDS = 1.0


@dataclass(eq=False)
class Ticket:
    """A job's place in the pool, from when it starts to wait until it gives its worker back."""

    client: str = ""
    seconds: float = 0.0
    """How long the job may search."""
    may_shorten: bool = False
    """If so, the pool may lower `seconds`, and passes it to the job as a keyword argument."""
    used_seconds: float = 0.0
    """How long the job held its worker, once it has ended."""
    is_preempted: bool = False
    worker: Worker | None = None
    has_worker: asyncio.Event = field(default_factory=asyncio.Event)
    due_at: float = 0.0
    started_at: float = 0.0


class WorkerPool:
    """Use it only on the event loop. Jobs must be picklable, and safe to repeat."""

    def __init__(
        self,
        count: int,
        module: str = Worker.__module__,
        niceness: int = 0,
        most_waiting: int = MOST_WAITING,
    ) -> None:
        self.count = count
        self.shortened = 0
        """How many searches have had less time than was asked for."""
        self._most_waiting = most_waiting
        self._all = [Worker(module, niceness) for _ in range(count)]
        # This is a stack, since the worker used last has the most useful transposition table.
        self._idle = list(self._all)
        self._tickets: list[Ticket] = []

    @property
    def running(self) -> int:
        return self.count - len(self._idle)

    @property
    def waiting(self) -> int:
        return len(self._tickets) - self.running

    def start(self) -> None:
        """Start every process now, rather than with its first job."""
        for worker in self._all:
            worker.started()

    def check_capacity(self, client: str) -> None:
        """Raise `engine_busy` if the queue is full. Half of it is kept for clients with no job."""
        has_a_job = any(ticket.client == client for ticket in self._tickets)
        if self.waiting >= self._most_waiting * (1 if has_a_job else 2):
            raise ProblemError("engine_busy", "the engine has too much to do", retry_after=5)

    async def call(self, work: Callable[[], T], ticket: Ticket | None = None) -> T:
        ticket = ticket or Ticket()
        self.check_capacity(ticket.client)
        async with self._borrowed(ticket) as worker:
            return await worker.call(work)

    async def stream(self, job: Job, ticket: Ticket) -> AsyncGenerator[str]:
        async with self._borrowed(ticket) as worker:
            if ticket.may_shorten:
                job = partial(job, seconds=ticket.seconds)
            try:
                async for line in worker.lines(job, lambda: ticket.is_preempted):
                    yield line
            finally:
                worker.stop_searching()  # Otherwise the search would outlive a client that left.

    @asynccontextmanager
    async def _borrowed(self, ticket: Ticket) -> AsyncIterator[Worker]:
        asked = ticket.seconds
        # Earliest deadline first: a hint overtakes reviews, but cannot hold one back for ever.
        ticket.due_at = time.monotonic() + asked
        self._tickets.append(ticket)
        try:
            self._assign_workers()
            while not ticket.worker:
                try:
                    async with asyncio.timeout(_CHECK_SECONDS):
                        await ticket.has_worker.wait()
                except TimeoutError:
                    self._preempt_long_search()
            yield ticket.worker
        finally:
            self._tickets.remove(ticket)
            if ticket.worker:
                ticket.used_seconds = time.monotonic() - ticket.started_at
                self.shortened += ticket.is_preempted or ticket.seconds < asked
                self._idle.append(ticket.worker)
                if self.waiting > self.count:
                    self._shorten_waiting()
            self._assign_workers()

    def _shorten_waiting(self) -> None:
        """Divide a round between the waiting clients, and each client's part between its jobs.

        No job's time grows again as the queue drains, so the last get no more than the first.
        """
        waiting = [ticket for ticket in self._tickets if not ticket.worker]
        jobs = Counter(ticket.client for ticket in waiting)
        for ticket in waiting:
            share = ROUND_SECONDS * self.count / len(jobs) / jobs[ticket.client]
            if ticket.may_shorten:
                ticket.seconds = min(ticket.seconds, max(share, LEAST_SECONDS))

    def _assign_workers(self) -> None:
        """Give each idle worker to the waiting client that holds the fewest.

        If none is idle, and one client holds several while another has none, preempt the former.
        """
        jobs = Counter(ticket.client for ticket in self._tickets)
        while waiting := [ticket for ticket in self._tickets if not ticket.worker]:
            running = [ticket for ticket in self._tickets if ticket.worker]
            held = Counter(ticket.client for ticket in running)
            first = min(waiting, key=lambda t: (held[t.client], jobs[t.client], t.due_at))
            if not self._idle:
                [(holder, count)] = held.most_common(1)
                if count > 1 and not held[first.client]:
                    _preempt(next(ticket for ticket in running if ticket.client == holder))
                return
            first.worker, first.started_at = self._idle.pop(), time.monotonic()
            first.has_worker.set()

    def _preempt_long_search(self) -> None:
        """End the oldest search that has had a whole round. It may be a classmate's who waits."""
        running = [ticket for ticket in self._tickets if ticket.worker and ticket.may_shorten]
        oldest = min(running, key=lambda ticket: ticket.started_at, default=None)
        if self.waiting and oldest and time.monotonic() - oldest.started_at > ROUND_SECONDS:
            _preempt(oldest)

    def retire(self) -> None:
        """Refuse all further work."""
        for worker in self._all:
            worker.is_retired = True

    def close(self) -> None:
        for worker in self._all:
            worker.close()


def _preempt(ticket: Ticket) -> None:
    """Make a search end with what it has found, as if it were out of time."""
    assert ticket.worker
    ticket.is_preempted = True
    ticket.worker.stop_searching()

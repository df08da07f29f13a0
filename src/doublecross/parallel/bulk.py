"""One task on very many games, over any pool of workers, with the results in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeVar

from doublecross.engine import Engine
from doublecross.games import Game
from doublecross.parallel.processes import is_stopped, worker_engine

Item = TypeVar("Item")
Result = TypeVar("Result")
Task = Callable[[Engine, Game], Result]
Work = Callable[[list[Any]], Iterator[Result]]
"""Runs in a worker. It takes a batch of arguments, and yields their results one by one."""

# Long enough to hide the cost of sending a batch, and short enough to lose little to a crash.
_BATCH_SECONDS = 0.2
_LARGEST_BATCH = 128
# How far the others may get ahead of a hard position. This is what keeps memory flat.
_AHEAD_PER_WORKER = 1000
# While no result comes, the pool is still asked for its width, and so notices a loss of workers.
_POLL_SECONDS = 1.0


@dataclass(frozen=True)
class Pool:
    executor: Executor
    width: Callable[[], int]
    """Returns how many tasks it can run at once. A cluster may grow or shrink."""
    memory_mb: int
    """The memory for each task."""
    threads: int = 1


def each_alone(task: Task[Result], pool: Pool) -> Work[Result]:
    """Give each game a new engine, so that no result depends on the worker or the order."""
    return partial(_run_each, task, pool.memory_mb, pool.threads)


def _run_each(
    task: Task[Result], memory_mb: int, threads: int, games: list[Game]
) -> Iterator[Result]:
    return (task(worker_engine(threads, memory_mb), game) for game in games)


def _run_batch(work: Work[Result], arguments: list[Any]) -> tuple[list[Result], float]:
    """Results for the first arguments, at least one, and the time that they took."""
    started, results = time.monotonic(), []
    for result in work(arguments):
        results.append(result)
        if time.monotonic() > started + 2 * _BATCH_SECONDS or is_stopped():
            break
    return results, time.monotonic() - started


@dataclass
class _Batch(Generic[Item, Result]):
    items: list[Item]
    future: Future[tuple[list[Result], float]]


class BulkRun(Generic[Item, Result]):
    """Iterate over it for each item with its result."""

    def __init__(
        self,
        pool: Pool,
        work: Work[Result],
        items: Iterator[Item],
        argument_of: Callable[[Item], object],
    ) -> None:
        self._pool, self._items, self._argument_of = pool, items, argument_of
        self._work = partial(_run_batch, work)
        self._running: dict[Future[tuple[list[Result], float]], _Batch[Item, Result]] = {}
        self._unreported: deque[_Batch[Item, Result]] = deque()
        self._held = 0
        self._batch_size = 1

    def __iter__(self) -> Iterator[tuple[Item, Result]]:
        self._top_up()
        while self._unreported:
            for future in wait(self._running, _POLL_SECONDS, FIRST_COMPLETED).done:
                self._finish(self._running.pop(future))
            self._top_up()
            while self._unreported and self._unreported[0].future not in self._running:
                batch = self._unreported.popleft()
                self._held -= len(batch.items)
                yield from zip(batch.items, batch.future.result()[0], strict=True)
            self._top_up()

    def stopped_at(self) -> tuple[Item, Result] | None:
        """Once the workers are told to stop: the next item that was running, and how far it got."""
        if not self._unreported:
            return None
        items, future = self._unreported[0].items, self._unreported[0].future
        if not future.done() or future.cancelled() or future.exception():
            return None
        results, _ = future.result()
        return items[0], results[0]

    def _top_up(self) -> None:
        width = self._pool.width()
        while len(self._running) < 2 * width and self._held < _AHEAD_PER_WORKER * width:
            items = list(islice(self._items, self._batch_size))
            if not items:
                return
            self._held += len(items)
            self._unreported.append(self._start(items))

    def _start(self, items: list[Item]) -> _Batch[Item, Result]:
        future = self._pool.executor.submit(self._work, list(map(self._argument_of, items)))
        self._running[future] = _Batch(items, future)
        return self._running[future]

    def _finish(self, batch: _Batch[Item, Result]) -> None:
        results, seconds = batch.future.result()
        fitting = int(_BATCH_SECONDS * len(results) / max(seconds, 1e-6))
        self._batch_size = max(1, min(fitting, 2 * self._batch_size, _LARGEST_BATCH))
        # What proved too slow for one batch is shared out again, in its place in the order.
        batch.items, rest = batch.items[: len(results)], batch.items[len(results) :]
        for start in reversed(range(0, len(rest), self._batch_size)):
            again = self._start(rest[start : start + self._batch_size])
            self._unreported.insert(self._unreported.index(batch) + 1, again)

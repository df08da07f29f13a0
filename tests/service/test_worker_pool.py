"""The queue in front of the workers, with workers that answer when the test lets them."""

import asyncio
from types import SimpleNamespace

import pytest

from doublecross.service import rate_limits, worker_pool
from doublecross.service.problems import ProblemError
from doublecross.service.worker_pool import LEAST_SECONDS, ROUND_SECONDS, Ticket, WorkerPool


class Queue:
    """A pool on a clock of its own. `begun` lists each job's name and the seconds that it got."""

    def __init__(self, patch, count, **options):
        self.now, self.begun, self.may_end = 0.0, [], asyncio.Event()
        patch.setattr(worker_pool, "time", SimpleNamespace(monotonic=lambda: self.now))
        patch.setattr(worker_pool, "_CHECK_SECONDS", 0)
        worker = SimpleNamespace(lines=self._lines, stop_searching=lambda: None)
        patch.setattr(worker_pool, "Worker", lambda *_: worker)
        self.pool, self._tasks = WorkerPool(count, **options), []

    async def _lines(self, job, _):
        self.begun.append(job())
        await self.may_end.wait()
        yield "done"

    async def add(self, name, ticket):
        async def run():
            async for _ in self.pool.stream(lambda seconds=None: (name, seconds), ticket):
                pass

        self.pool.check_capacity(ticket.client)
        self._tasks.append(asyncio.create_task(run()))
        await self.settle()
        return ticket

    async def settle(self):
        for _ in range(10):
            await asyncio.sleep(0)

    async def finish(self):
        self.may_end.set()
        await asyncio.gather(*self._tasks)
        return self.begun


def test_a_full_queue_has_room_for_another_client_who_goes_first_and_keeps_its_time(monkeypatch):
    async def scenario():
        queue = Queue(monkeypatch, 1, most_waiting=16)
        for _ in range(17):
            await queue.add("greedy", Ticket("greedy", 8, may_shorten=True))
        with pytest.raises(ProblemError, match="too much to do"):
            await queue.add("greedy", Ticket("greedy"))
        await queue.add("modest", Ticket("modest", 3, may_shorten=True))
        return await queue.finish()

    shortened = [("greedy", LEAST_SECONDS)] * 16
    assert asyncio.run(scenario()) == [("greedy", 8), ("modest", 3), *shortened]


def test_a_crowd_shares_one_round_and_a_short_job_overtakes_only_recent_ones(monkeypatch):
    async def scenario():
        queue = Queue(monkeypatch, 1)
        for name in ["first", "old"] + ["recent"] * 7:
            await queue.add(name, Ticket("school", 8, may_shorten=True))
            queue.now = 9 if name in ("old", "recent") else 0
        await queue.add("hint", Ticket("school", 0.7, may_shorten=True))
        await queue.add("puzzle", Ticket("school", 5))
        return await queue.finish(), queue.pool.shortened

    begun, shortened = asyncio.run(scenario())
    share = ROUND_SECONDS / 10
    assert begun[:4] == [("first", 8), ("old", share), ("hint", 0.7), ("puzzle", None)]
    assert (begun[4:], shortened) == ([("recent", share)] * 7, 8)


def test_a_long_search_is_ended_only_for_somebody_who_waits_and_waiting_is_free(monkeypatch):
    async def scenario():
        queue = Queue(monkeypatch, 2)
        older = await queue.add("older", Ticket("school", 25, may_shorten=True))
        queue.now = 1
        newer = await queue.add("newer", Ticket("school", 25, may_shorten=True))
        waiting = await queue.add("waiting", Ticket("school", 25, may_shorten=True))
        assert not older.is_preempted
        queue.now = 2 * ROUND_SECONDS
        await queue.settle()
        assert (older.is_preempted, newer.is_preempted) == (True, False)
        assert (await queue.finish())[-1] == ("waiting", 25)
        assert (older.used_seconds, waiting.used_seconds) == (2 * ROUND_SECONDS, 0)

    asyncio.run(scenario())


def test_a_search_that_cost_more_than_its_deposit_must_be_paid_off(monkeypatch):
    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(monotonic=lambda: 0.0))
    limiter = rate_limits.RateLimiter("much", burst=10, per_second=1)
    limiter.spend("a", 1)
    limiter.adjust("a", 29)
    with pytest.raises(ProblemError) as refusal:
        limiter.spend("a", 1)
    assert refusal.value.retry_after == 21

"""Plays the computer's moves. The games table is their queue, so a crash loses none.

A process takes a short lease on a move, and searches in a child process of low priority. If two
processes ever search for the same move, only the first to finish finds the game unchanged, and
plays.
"""

import asyncio
import time
from collections import Counter, OrderedDict
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from doublecross.engine import seconds_for_move
from doublecross.service.host import Host
from doublecross.service.problems import ProblemError, log
from doublecross.service.storage.threads import DatabaseThreads
from doublecross.service.worker_pool import WorkerPool
from doublecross.service.workers import think, think_on_the_clock

THINKING_SECONDS, LEAST_THINKING_SECONDS = 1.0, 0.05
_LEASE_SECONDS = 5.0
_POLL_SECONDS = 1.0
_REMEMBERED_GAMES = 50_000


class ScheduledMove(NamedTuple):
    game_id: str
    client: str | None
    seconds: float
    """How long the search may take."""
    share: float
    """The client's fair share of the workers: 0.5 is half of one worker's time."""


class FairScheduler:
    """Fair queueing: shares the workers' time equally between clients, however many games each has.

    Each client has a virtual finish time, which moves on by the time that it uses divided by its
    share. A game's place in the queue is the later of that time and the time when its move fell
    due.

    No address is stored in the database, so a process knows the client only for changes that it
    accepted itself. All other games, left by a crash or by a busy process, count as one more
    client's.
    """

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._clients: OrderedDict[str, str] = OrderedDict()
        self._finish_time: dict[str | None, float] = {}

    def set_client(self, game_id: str, client: str) -> None:
        self._clients[game_id] = client
        self._clients.move_to_end(game_id)
        if len(self._clients) > _REMEMBERED_GAMES:
            self._clients.popitem(last=False)

    def choose(self, due: dict[str, float]) -> ScheduledMove:
        """Choose the next game from `due`, which maps each game's id to when its move fell due."""

        def rank(game_id: str) -> tuple[float, float]:
            finish_time = self._finish_time.get(self._clients.get(game_id), 0)
            return max(due[game_id], finish_time), due[game_id]

        game_id = min(due, key=rank)
        client, now = self._clients.get(game_id), rank(game_id)[0]
        self._finish_time = {who: at for who, at in self._finish_time.items() if at >= now}
        waiting = Counter(map(self._clients.get, due))
        share = self._workers / len(waiting)
        seconds = THINKING_SECONDS * min(share / waiting[client], 1)
        return ScheduledMove(game_id, client, max(seconds, LEAST_THINKING_SECONDS), share)

    def spend(self, turn: ScheduledMove, began_at: float, seconds: float) -> None:
        since = max(self._finish_time.get(turn.client, 0), began_at)
        self._finish_time[turn.client] = since + seconds / turn.share


class Computer:
    def __init__(self, host: Host, threads: DatabaseThreads, workers: WorkerPool) -> None:
        self._workers = workers
        self._host = host
        self._threads = threads
        self._scheduler = FairScheduler(workers.count)
        self._has_work = asyncio.Event()

    def notify(self, game_id: str, client: str) -> None:
        """Wake the computer, because this client's request has given it the turn in this game."""
        self._scheduler.set_client(game_id, client)
        self._has_work.set()

    async def work(self) -> None:
        """Play due moves one at a time, until cancelled."""
        while True:
            self._has_work.clear()
            try:
                while due := await self._threads.read(self._host.store.computers_moves_due):
                    await self._play(self._scheduler.choose(due))
            except ProblemError:
                pass  # The database is down, or the worker died. The move will still be due.
            except Exception:  # A fault in one game must not stop the computer in the others.
                log.exception("The computer failed to move")
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._has_work.wait()

    async def _play(self, turn: ScheduledMove) -> None:
        store, threads, began_at = self._host.store, self._threads, time.time()
        if not await threads.write(store.claim_computers_move, turn.game_id, _LEASE_SECONDS):
            return
        game, position = await threads.read(store.game_and_position, turn.game_id)
        if not (level := game.computer_to_move(position)):
            return
        if (clock := game.clock) and clock.running:
            allowed = seconds_for_move(
                position, clock.left[clock.running - 1], clock.control.increment
            )
            search = partial(think_on_the_clock, position, level, min(turn.seconds, allowed))
            move, thought = await self._workers.call(search)
        else:
            move = await self._workers.call(partial(think, position, level, turn.seconds))
            thought = 0.0
        await threads.write(self._host.computers_move, game, move, thought)
        self._scheduler.spend(turn, began_at, time.time() - began_at)

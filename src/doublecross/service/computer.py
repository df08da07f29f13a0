"""The computer's moves. The games table is their queue, so a crash loses none.

A process claims a move for a short lease, and thinks in a child process of low priority. If two
ever think about the same move, only the first to finish finds the game as it was, and plays.
"""

import asyncio
import time
from collections import Counter, OrderedDict
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from doublecross.service.host import Host
from doublecross.service.problems import ProblemError, log
from doublecross.service.storage.threads import DatabaseThreads
from doublecross.service.workers import Workers, think

THINKING_SECONDS, LEAST_THINKING_SECONDS = 1.0, 0.05
_LEASE_SECONDS = 5.0
_POLL_SECONDS = 1.0
_REMEMBERED_GAMES = 50_000


class Turn(NamedTuple):
    game_id: str
    client: str | None
    seconds: float
    """How long to think."""
    share: float
    """The part of one thinker's time that the client has a right to."""


class Turns:
    """Shares the thinkers' time equally between clients, however many games each has.

    No address is stored, so a process knows only whose changes it accepted itself. The other games,
    left by a crash or to a busy process, count as one more client's.
    """

    def __init__(self, thinkers: int) -> None:
        self._thinkers = thinkers
        self._clients: OrderedDict[str, str] = OrderedDict()
        self._paid_up_at: dict[str | None, float] = {}

    def note(self, game_id: str, client: str) -> None:
        self._clients[game_id] = client
        self._clients.move_to_end(game_id)
        if len(self._clients) > _REMEMBERED_GAMES:
            self._clients.popitem(last=False)

    def choose(self, due: dict[str, float]) -> Turn:
        """The game due longest, counting none as due until its client has sat out the time used."""

        def rank(game_id: str) -> tuple[float, float]:
            paid_up_at = self._paid_up_at.get(self._clients.get(game_id), 0)
            return max(due[game_id], paid_up_at), due[game_id]

        game_id = min(due, key=rank)
        client, now = self._clients.get(game_id), rank(game_id)[0]
        self._paid_up_at = {who: at for who, at in self._paid_up_at.items() if at >= now}
        waiting = Counter(map(self._clients.get, due))
        share = self._thinkers / len(waiting)
        seconds = THINKING_SECONDS * min(share / waiting[client], 1)
        return Turn(game_id, client, max(seconds, LEAST_THINKING_SECONDS), share)

    def spend(self, turn: Turn, began_at: float, seconds: float) -> None:
        since = max(self._paid_up_at.get(turn.client, 0), began_at)
        self._paid_up_at[turn.client] = since + seconds / turn.share


class Computer:
    def __init__(self, host: Host, threads: DatabaseThreads, workers: Workers) -> None:
        self._workers = workers
        self._host = host
        self._threads = threads
        self._turns = Turns(workers.count)
        self._nudged = asyncio.Event()

    def nudge(self, game_id: str, client: str) -> None:
        """The client has made a move due."""
        self._turns.note(game_id, client)
        self._nudged.set()

    async def work(self) -> None:
        """Play due moves one at a time, until cancelled."""
        while True:
            self._nudged.clear()
            try:
                while due := await self._threads.read(self._host.store.computers_moves_due):
                    await self._play(self._turns.choose(due))
            except ProblemError:
                pass  # The database is down, or the worker died. The move will still be due.
            except Exception:  # One game's fault must not end the computer's play in all.
                log.exception("The computer failed to move")
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._nudged.wait()

    async def _play(self, turn: Turn) -> None:
        store, threads, began_at = self._host.store, self._threads, time.time()
        claim = partial(store.claim_computers_move, turn.game_id, _LEASE_SECONDS)
        if not await threads.write(claim):
            return
        game, position = await threads.read(partial(store.game_and_position, turn.game_id))
        if not (level := game.computer_to_move(position)):
            return
        move = await self._workers.call(partial(think, position, level, turn.seconds))
        await threads.write(partial(self._host.computers_move, game, move))
        self._turns.spend(turn, began_at, time.time() - began_at)

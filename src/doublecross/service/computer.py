"""The computer's moves. The games table is their queue, so a crash loses none.

A process claims a move for a short lease, and thinks in a child process of low priority. If two
ever think about the same move, its fixed `move_id` lets only one of them play it.
"""

import asyncio
import time
from contextlib import suppress
from functools import partial

from sqlalchemy import select, update

from doublecross.engine.play.opponent import best_move
from doublecross.service.gateway import Gateway, log
from doublecross.service.models import NewMove
from doublecross.service.problems import ProblemError
from doublecross.service.store import Store
from doublecross.service.tables import games
from doublecross.service.workers import Workers

THINKING_SECONDS = 1.0
_LEASE_SECONDS = 5.0
_POLL_SECONDS = 1.0


class Computer:
    def __init__(self, store: Store, gateway: Gateway, workers: Workers) -> None:
        self._workers = workers
        self._store = store
        self._gateway = gateway
        self._nudged = asyncio.Event()

    def nudge(self) -> None:
        """A move may be due."""
        self._nudged.set()

    async def work(self) -> None:
        """Play due moves one at a time, until cancelled."""
        while True:
            self._nudged.clear()
            try:
                while game_id := await self._gateway.run(self._claim):
                    await self._play(game_id)
            except ProblemError:
                pass  # The database is down, or the worker died. The move will still be due.
            except Exception:  # One game's fault must not end the computer's play in all.
                log.exception("The computer failed to move")
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._nudged.wait()

    def _claim(self) -> str | None:
        while True:
            is_due = games.c.computer_due_at <= time.time()
            longest_waiting = select(games.c.id).where(is_due).order_by(games.c.computer_due_at)
            with self._store.database.read() as connection:
                game_id: str | None = connection.scalar(longest_waiting.limit(1))
            if game_id is None:
                return None
            claim = update(games).where(games.c.id == game_id, is_due)
            with self._store.database.write() as connection:
                if connection.execute(
                    claim.values(computer_due_at=time.time() + _LEASE_SECONDS)
                ).rowcount:
                    return game_id

    async def _play(self, game_id: str) -> None:
        row, game = await self._gateway.run(lambda: self._store.load(game_id))
        if row.is_over or game.player != row.computer_seat:
            return
        think = partial(
            best_move, game, time_limit=THINKING_SECONDS, level=row.computer_level, threads=1
        )
        move = await self._workers.call(think)
        request = NewMove(move_id=f"move {game.ply + 1}", move=list(move), ply=game.ply)
        with suppress(ProblemError):  # The person resigned, or another process moved first.
            await self._gateway.run(
                lambda: self._store.move(game_id, None, request, lambda _: None)
            )

"""The computer's moves. The games table is their queue, so a crash loses none.

A process claims a move for a short lease, and thinks in a child process of low priority. If two
ever think about the same move, only the first to finish finds the game as it was, and plays.
"""

import asyncio
from contextlib import suppress
from functools import cache, partial

from doublecross.engine.batch.processes import WorkerEngine
from doublecross.engine.play.levels import Level
from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.service.host import Host
from doublecross.service.problems import ProblemError
from doublecross.service.storage.threads import DatabaseThreads, log
from doublecross.service.workers import ENGINE_MEMORY_MB, Workers

THINKING_SECONDS = 1.0
_LEASE_SECONDS = 5.0
_POLL_SECONDS = 1.0


@cache
def _engine() -> WorkerEngine:
    """One for the worker process, so that its tables last from move to move."""
    return WorkerEngine(threads=1, memory_mb=ENGINE_MEMORY_MB)


def _think(position: Game, level: Level) -> Move:
    return _engine().best_move(position, time_limit=THINKING_SECONDS, level=level)


class Computer:
    def __init__(self, host: Host, threads: DatabaseThreads, workers: Workers) -> None:
        self._workers = workers
        self._host = host
        self._threads = threads
        self._nudged = asyncio.Event()

    def nudge(self) -> None:
        """A move may be due."""
        self._nudged.set()

    async def work(self) -> None:
        """Play due moves one at a time, until cancelled."""
        claim = partial(self._host.store.claim_computers_move, _LEASE_SECONDS)
        while True:
            self._nudged.clear()
            try:
                while game_id := await self._threads.run(claim):
                    await self._play(game_id)
            except ProblemError:
                pass  # The database is down, or the worker died. The move will still be due.
            except Exception:  # One game's fault must not end the computer's play in all.
                log.exception("The computer failed to move")
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._nudged.wait()

    async def _play(self, game_id: str) -> None:
        host = self._host
        game, position = await self._threads.run(partial(host.store.game_and_position, game_id))
        if not (level := game.computer_to_move(position)):
            return
        move = await self._workers.call(partial(_think, position, level))
        await self._threads.run(partial(host.computers_move, game, move))

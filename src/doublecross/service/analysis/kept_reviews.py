"""Lets everybody who asks for the review of one game share one search, and keeps its result.

A review depends only on the game's record, so a kept one never goes out of date. Reviews are kept
in memory and not in the database, where anybody could fill the disk with them.
"""

import asyncio
import json
import math
from collections import OrderedDict
from collections.abc import AsyncIterator
from typing import NamedTuple

from doublecross.service.worker_pool import Ticket

_MOST_BYTES = 32 * 2**20


class _Kept(NamedTuple):
    text: str
    asked_seconds: float
    searched_seconds: float
    """This is less than was asked if the search was shortened, and infinite if it was complete."""


class _Search:
    """A review that is waiting or under way. It is stopped when its last reader leaves."""

    def __init__(self, lines: AsyncIterator[str]) -> None:
        self.lines: list[str] = []
        self.readers = 0
        self._news = asyncio.Event()
        self.task = asyncio.create_task(self._collect(lines))

    async def _collect(self, lines: AsyncIterator[str]) -> None:
        try:
            async for line in lines:
                self.lines.append(line)
                self._news.set()
        finally:
            self._news.set()

    async def read(self) -> AsyncIterator[str]:
        """Yield every line from the first on, and then raise whatever ended the search early."""
        sent = 0
        while sent < len(self.lines) or not self.task.done():
            if sent < len(self.lines):
                yield self.lines[sent]
                sent += 1
            else:
                self._news.clear()
                await self._news.wait()
        self.task.result()


class KeptReviews:
    """Use it only on the event loop. A `source` is the JSON of a game's record."""

    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self.reused = 0
        """How many requests have needed no search of their own."""
        self._free_bytes = most_bytes
        self._kept: OrderedDict[str, _Kept] = OrderedDict()
        self._searches: dict[tuple[str, float], _Search] = {}

    def find(self, source: str, seconds: float, may_be_shortened: bool = False) -> str | None:
        """Return all the lines of a kept review that is as good as a search of `seconds`."""
        if not (kept := self._kept.get(source)):
            return None
        if seconds > max(kept.searched_seconds, kept.asked_seconds if may_be_shortened else 0):
            return None
        self._kept.move_to_end(source)
        self.reused += 1
        return kept.text

    async def share(
        self, source: str, ticket: Ticket, lines: AsyncIterator[str]
    ) -> AsyncIterator[str]:
        """Yield `lines`, a search that has not begun, or those of the same search if one has."""
        key = source, ticket.seconds
        if (search := self._searches.get(key)) and not search.task.done():
            self.reused += 1
        else:
            search = self._searches[key] = _Search(lines)
            search.task.add_done_callback(lambda _: self._keep(*key, ticket, search))
        search.readers += 1
        try:
            async for line in search.read():
                yield line
        finally:
            search.readers -= 1
            if not search.readers:
                search.task.cancel()
                if self._searches.get(key) is search:
                    del self._searches[key]

    def _keep(self, source: str, asked: float, ticket: Ticket, search: _Search) -> None:
        if search.task.cancelled() or search.task.exception() or ticket.is_preempted:
            return
        accuracies = json.loads(search.lines[-1])["accuracy"]
        is_solved = all(each["solved"] == each["moves"] for each in accuracies)
        # More time would add nothing to a review that solved every move with time to spare.
        seconds = math.inf if is_solved and ticket.used_seconds < ticket.seconds else ticket.seconds
        if source in self._kept:
            if self._kept[source].searched_seconds > seconds:
                return
            self._forget(source)
        kept = self._kept[source] = _Kept("".join(search.lines), asked, seconds)
        self._free_bytes -= len(source) + len(kept.text)
        while self._free_bytes < 0:
            self._forget(next(iter(self._kept)))

    def _forget(self, source: str) -> None:
        self._free_bytes += len(source) + len(self._kept.pop(source).text)

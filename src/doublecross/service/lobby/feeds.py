"""Follows the rooms that somebody is watching, and tells each stream what has changed.

One stream carries a whole room with all of its boards, since a browser allows only six connections
to a host. A process polls each watched room once, however many watch it, and so sees the changes
of every process in the same way.
"""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from doublecross.service.lobby.actions import Lobby
from doublecross.service.problems import ProblemError, log
from doublecross.service.rooms.room import Room
from doublecross.service.rooms.views import RoomGame, RoomSummary, game_of, summary_of
from doublecross.service.storage.threads import DatabaseThreads

_POLL_SECONDS, _SILENCE_SECONDS = 0.25, 15


class Snapshot(NamedTuple):
    revision: object
    room: Room
    summary: RoomSummary
    games: dict[str, RoomGame]


def take_snapshot(lobby: Lobby, room_id: str, last: Snapshot | None = None) -> Snapshot:
    """Read a room, using again whatever has not changed since the `last` snapshot."""
    revision, now = lobby.store.revision(room_id)
    if last and last.revision == revision:
        return last._replace(summary=summary_of(last.room, now))
    room, now = lobby.store.room(room_id)
    games = {}
    for pairing in room.pairings:
        id = pairing.game_id
        if last and id in last.games and last.games[id].last_event_id == pairing.last_event:
            games[id] = last.games[id]
        elif pairing.ending:
            games[id] = game_of(pairing, None)
        else:
            with suppress(ProblemError):  # It has just been purged.
                games[id] = game_of(pairing, lobby.host.store.game_and_position(id)[1])
    return Snapshot(revision, room, summary_of(room, now), games)


@dataclass
class _Feed:
    snapshot: Snapshot | None = None
    """None until the first poll."""
    streams: set[asyncio.Event] = field(default_factory=set)
    has_ended: bool = False


class Feeds:
    """The open room streams of this process. Use it only on the event loop."""

    def __init__(self, lobby: Lobby, threads: DatabaseThreads) -> None:
        self._lobby, self._threads = lobby, threads
        self._feeds: dict[str, _Feed] = {}
        self._closing = False

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self._closing = True
        for feed in self._feeds.values():
            for news in feed.streams:
                news.set()

    async def stream(self, room_id: str) -> AsyncGenerator[list[RoomSummary | RoomGame]]:
        """Yield the room and all its games, and then whichever of them change.

        After a long silence it yields an empty list. It begins with the next poll, so that it never
        shows a room as it was before a request that the same client has already had answered.
        """
        feed, news = self._feeds.setdefault(room_id, _Feed()), asyncio.Event()
        feed.streams.add(news)
        loop = asyncio.get_running_loop()
        sent, sent_at = None, loop.time()
        try:
            while not (self._closing or feed.has_ended):
                changes: list[RoomSummary | RoomGame] = []
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(sent_at + _SILENCE_SECONDS):
                        await news.wait()
                    news.clear()
                    if feed.snapshot:
                        changes, sent = _changes(sent, feed.snapshot), feed.snapshot
                if changes or loop.time() >= sent_at + _SILENCE_SECONDS:
                    yield changes
                    sent_at = loop.time()
        finally:
            feed.streams.remove(news)
            if not feed.streams:
                del self._feeds[room_id]

    async def work(self) -> None:
        """Poll until cancelled."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            for room_id, feed in list(self._feeds.items()):
                await self._poll(room_id, feed)

    async def _poll(self, room_id: str, feed: _Feed) -> None:
        streams = list(feed.streams)
        try:
            read = self._threads.read(take_snapshot, self._lobby, room_id, feed.snapshot)
            feed.snapshot = await read
        except ProblemError as problem:
            if problem.code == "database_unavailable":
                return
            feed.has_ended = True  # The room was purged.
        except Exception:
            log.exception("A room could not be read")
            feed.has_ended = True
        for news in feed.streams if feed.has_ended else streams:
            news.set()


def _changes(sent: Snapshot | None, snapshot: Snapshot) -> list[RoomSummary | RoomGame]:
    changes: list[RoomSummary | RoomGame] = []
    if not sent or sent.summary != snapshot.summary:
        changes.append(snapshot.summary)
    if not sent or sent.games is not snapshot.games:
        known = sent.games if sent else {}
        changes += (game for id, game in snapshot.games.items() if known.get(id) is not game)
    return changes

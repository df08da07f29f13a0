"""What happens in rooms as time passes: presence is renewed, games begin, and no-shows forfeit.

Every process does all of this. Each step checks again under a lock, so none happens twice.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from doublecross.service.games import tokens
from doublecross.service.lobby.actions import Lobby
from doublecross.service.problems import ProblemError, log
from doublecross.service.storage.threads import DatabaseThreads

ROUND_SECONDS = 0.5
FIRST_MOVE_SECONDS = 60
"""A game's clocks do not run until both players have moved, so this limits each move till then."""


class Upkeep:
    """Use it only on the event loop."""

    def __init__(self, lobby: Lobby, threads: DatabaseThreads) -> None:
        self._lobby, self._threads = lobby, threads
        self._streaming = Counter[tuple[str, str]]()
        self._seen: set[tuple[str, str]] = set()
        self._waited: dict[tuple[str, int], float] = {}

    def see(self, room_id: str, token: str | None) -> None:
        """Note that a token's holder has just looked at a room."""
        if token:
            self._seen.add((room_id, tokens.hashed(token)))

    @contextmanager
    def seeing(self, room_id: str, token: str | None) -> Iterator[None]:
        """Keep a token's holder present in a room while the block runs."""
        viewer = Counter([(room_id, tokens.hashed(token))] if token else [])
        self._streaming += viewer
        try:
            yield
        finally:
            self._streaming -= viewer

    async def work(self) -> None:
        """Run until cancelled."""
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            await self.do_a_round()

    async def do_a_round(self) -> None:
        for step in (self._renew_presence, self._pair, self._forfeit_no_shows):
            with _carrying_on():
                await step()

    async def _renew_presence(self) -> None:
        by_room = defaultdict(list)
        for room_id, token_hash in {*self._seen, *self._streaming}:
            by_room[room_id].append(token_hash)
        self._seen.clear()
        for room_id, token_hashes in by_room.items():
            with _carrying_on():
                mark_present = self._lobby.store.mark_present
                await self._threads.write_in_turn(room_id, mark_present, room_id, token_hashes)

    async def _pair(self) -> None:
        for room_id in await self._threads.read(self._lobby.store.rooms_with_seekers):
            with _carrying_on():
                await self._threads.write_in_turn(room_id, self._lobby.pair, room_id)

    async def _forfeit_no_shows(self) -> None:
        """The wait is counted in rounds that reached the database, which leaves outages out."""
        waiting = await self._threads.write(self._lobby.store.games_not_begun)
        self._waited = {
            game: self._waited.get(game, -ROUND_SECONDS) + ROUND_SECONDS for game in waiting
        }
        for (game_id, last_event), seconds in self._waited.items():
            if seconds >= FIRST_MOVE_SECONDS:
                await self._threads.write(self._lobby.host.forfeit_no_show, game_id, last_event)


@contextmanager
def _carrying_on() -> Iterator[None]:
    """A fault in one room must not stop the others. The next round tries again."""
    try:
        with suppress(ProblemError):
            yield
    except Exception:
        log.exception("A room could not be kept up")

"""Runs games concurrently in threads, and ends the players' processes however the run ends."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Self

from doublecross.tournament.entrants import Entrant
from doublecross.tournament.players.base import Player
from doublecross.tournament.referee import Outcome, play_game
from doublecross.tournament.schedule import Fixture

_POLL_SECONDS = 0.05


class Runner:
    def __init__(self, entrants: Sequence[Entrant], concurrency: int = 1) -> None:
        self._entrants, self._concurrency = entrants, concurrency
        self._slots: list[list[Player]] = []
        """Each concurrent game takes a slot, which has its own player for every entrant."""
        self._threads = ThreadPoolExecutor(concurrency)
        self._running: dict[Future[Outcome], list[Player]] = {}
        self.is_stopped = False

    def __enter__(self) -> Self:
        return self

    def stop(self) -> None:
        """Safe in a signal handler, since it takes no lock."""
        self.is_stopped = True

    def load(self) -> None:
        """Raises `LoadError` for a player that cannot be run."""
        for player in self._free_slot():
            loading = self._threads.submit(player.load)
            while not wait([loading], _POLL_SECONDS).done:
                if self.is_stopped:
                    return
            loading.result()

    def play(self, fixtures: Iterable[Fixture]) -> Iterator[Outcome]:
        """The outcomes, in the order in which the games end."""
        waiting, clocks = iter(fixtures), [entrant.clock for entrant in self._entrants]
        while not self.is_stopped:
            while len(self._running) < self._concurrency and (fixture := next(waiting, None)):
                slot = self._free_slot()
                self._running[self._threads.submit(play_game, fixture, slot, clocks)] = slot
            if not self._running:
                return
            for game in wait(self._running, _POLL_SECONDS, FIRST_COMPLETED).done:
                del self._running[game]
                # The signal that stopped the run may have killed a player too. That is no forfeit.
                if not self.is_stopped:
                    yield game.result()

    def _free_slot(self) -> list[Player]:
        for slot in self._slots:
            if slot not in self._running.values():
                return slot
        self._slots.append([entrant.new_player() for entrant in self._entrants])
        return self._slots[-1]

    def __exit__(self, *_: object) -> None:
        players = [player for slot in self._slots for player in slot]
        # The stop is repeated, since an engine misses one that comes just before its search starts.
        while True:
            for player in players:
                player.stop()
            if not wait(self._running, _POLL_SECONDS).not_done:
                break
        self._threads.shutdown()
        with ThreadPoolExecutor(len(players) or 1) as closers:
            list(closers.map(lambda player: player.close(self.is_stopped), players))

"""Runs games concurrently in threads, and ends the players' processes however the run ends."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from typing import Self, TypeVar

from doublecross.tournament.entrants import Entrant
from doublecross.tournament.players.base import Player
from doublecross.tournament.players.process import NoThreadError, in_thread
from doublecross.tournament.referee import Outcome, Watcher, play_game
from doublecross.tournament.schedule import Fixture

T = TypeVar("T")

_POLL_SECONDS = 0.05


class Runner:
    def __init__(
        self, entrants: Sequence[Entrant], concurrency: int = 1, watch: Watcher | None = None
    ) -> None:
        self._entrants, self._concurrency, self._watch = entrants, concurrency, watch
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
            loading = self._start(player.load)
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
                self._running[
                    self._start(partial(play_game, fixture, slot, clocks, self._watch))
                ] = slot
            if not self._running:
                return
            for game in wait(self._running, _POLL_SECONDS, FIRST_COMPLETED).done:
                del self._running[game]
                # The signal that stopped the run may have killed a player too. That is no forfeit.
                if not self.is_stopped:
                    yield game.result()

    def _start(self, work: Callable[[], T]) -> Future[T]:
        try:
            return self._threads.submit(work)
        except RuntimeError:
            raise NoThreadError from None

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
        self._threads.shutdown(cancel_futures=True)
        closers = []
        for player in players:
            try:
                closers.append(in_thread(player.close, self.is_stopped))
            except NoThreadError:
                player.close(is_urgent=True)
        for closer in closers:
            closer.join()

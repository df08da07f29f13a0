"""What the referee asks of a player."""

import threading
from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from doublecross.games import Game
from doublecross.games.moves import MoveLike
from doublecross.tournament.clock import Turn

Fault = Literal["time", "crash", "illegal"]


class Forfeit(NamedTuple):
    fault: Fault
    cause: str
    last_words: tuple[str, ...] = ()
    """The player's last lines of output. Each field is stored under its name."""


class ForfeitError(Exception):
    def __init__(self, fault: Fault, cause: str) -> None:
        super().__init__(cause)
        self.fault = fault


class LoadError(ValueError):
    """The player cannot be run at all."""


class StoppedError(Exception):
    """The tournament ended during this game, which is dropped."""


class Player(ABC):
    """One entrant in one game at a time. Only `stop` is called from another thread."""

    def __init__(self) -> None:
        self.stopped = threading.Event()
        self.seconds_used: float | None = None
        """How long its last move took, if it can tell that apart from this process's own delays."""

    def load(self) -> None:  # noqa: B027
        """Raises `LoadError` if the player cannot be run."""

    def get_ready(self, game: Game, is_new_game: bool) -> None:  # noqa: B027
        """Called before each move. The time that it takes is not charged to the player."""

    @abstractmethod
    def move(self, game: Game, turn: Turn) -> MoveLike: ...

    def stop(self) -> None:
        """Abandon the game in progress."""
        self.stopped.set()

    def close(self, is_urgent: bool = False) -> tuple[str, ...]:
        """End its processes, and return their last lines of output. A later game restarts them."""
        return ()

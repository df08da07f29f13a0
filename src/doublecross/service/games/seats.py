"""Who sits in a hosted game."""

from typing import NamedTuple

from doublecross.engine.play.levels import Level
from doublecross.service.games import tokens


class Player(NamedTuple):
    name: str | None = None
    token_hashes: tuple[str, ...] = ()
    """Several, once a rematch is taken up both by its invitation and by an old token."""
    computer: Level | None = None

    @property
    def joined(self) -> bool:
        return bool(self.token_hashes or self.computer)

    def holds(self, token: str) -> bool:
        return any(tokens.matches(token, known) for known in self.token_hashes)


class Ticket(NamedTuple):
    """A seat in a game, as only its holder is told of it."""

    id: str
    seat: int
    token: str

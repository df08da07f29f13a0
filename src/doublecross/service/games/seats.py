"""Who sits in a hosted game."""

from typing import NamedTuple

from doublecross.engine import Level
from doublecross.service.games import tokens


class Player(NamedTuple):
    name: str | None = None
    token_hashes: tuple[str, ...] = ()
    """A seat has two tokens if a rematch was joined both by invitation and with the old token."""
    computer: Level | None = None

    @property
    def joined(self) -> bool:
        return bool(self.token_hashes or self.computer)

    def holds(self, token: str) -> bool:
        return any(tokens.matches(token, known) for known in self.token_hashes)


class Credentials(NamedTuple):
    """A game's id, a seat in it, and the secret token that is sent only to that seat's player."""

    id: str
    seat: int
    token: str

"""Who sits in a hosted game."""

from typing import NamedTuple

from doublecross.engine import Level
from doublecross.service.games import tokens

_FORMER_TOKENS = 10


class Player(NamedTuple):
    name: str | None = None
    token_hashes: tuple[str, ...] = ()
    """A seat has one token, unless the second release gave it two."""
    computer: Level | None = None
    former_hashes: tuple[str, ...] = ()
    """The latest of the tokens from which the seat was transferred."""

    @property
    def joined(self) -> bool:
        return bool(self.token_hashes or self.computer)

    def holds(self, token: str) -> bool:
        return any(tokens.matches(token, known) for known in self.token_hashes)

    def held(self, token: str) -> bool:
        return any(tokens.matches(token, known) for known in self.former_hashes)

    def transferred(self, token: str) -> "Player":
        former = (*self.former_hashes, *self.token_hashes)[-_FORMER_TOKENS:]
        return self._replace(token_hashes=(tokens.hashed(token),), former_hashes=former)


class Credentials(NamedTuple):
    """A game's id, a seat in it, and the secret token that is sent only to that seat's player."""

    id: str
    seat: int
    token: str

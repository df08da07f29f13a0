"""`Room` decides who may do what in a room, and what each action changes.

It is immutable. An action either raises `ProblemError` or returns the room as it is afterwards,
and changes nothing more when it is repeated. `now` is in seconds since the epoch.
"""

import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from doublecross.service.games import tokens
from doublecross.service.games.challenge import Challenge
from doublecross.service.games.clock import Clock
from doublecross.service.games.hosted import HostedGame
from doublecross.service.games.seats import Player
from doublecross.service.games.standing import LossReason
from doublecross.service.problems import ProblemError

MOST_MEMBERS, MOST_GAMES = 200, 2000
PRESENT_SECONDS = 15
"""How long a member counts as present after the last sign of them."""


@dataclass(frozen=True, kw_only=True)
class Member:
    id: int
    name: str
    is_bot: bool
    token_hash: str
    is_removed: bool = False
    present_until: float = 0.0
    seeking_since: float | None = None
    opponent: int | None = None
    """Whom the member has challenged. With None, a member who is seeking will play anybody."""


class Wish(NamedTuple):
    """A request for a game."""

    opponent: int | None = None
    games: int | None = None
    """How many games the member knows that they have been given."""
    event: int | None = None
    """The event that the game must count for."""


class Ending(NamedTuple):
    winner: int
    reason: LossReason | None
    scores: tuple[int, int] | None


class Pairing(NamedTuple):
    """A game of the room's."""

    number: int
    game_id: str
    members: tuple[int, int]
    """Who sits in seats 1 and 2."""
    event: int | None
    last_event: int = 0
    ending: Ending | None = None
    """This and `last_event` are not stored, but are read from the game itself."""

    def seat_of(self, member: int) -> int:
        return self.members.index(member) + 1


@dataclass(frozen=True, kw_only=True)
class Room:
    id: str
    settings: Challenge
    """What each game is made from. Its `name` is the room's."""
    salt: str
    key_hash: str
    host_hash: str
    event: int = 0
    """The number of the latest event, or 0 before the first."""
    event_ends_at: float = 0.0
    members: tuple[Member, ...] = ()
    """In the order of their ids, which count from 1. A removed member stays here."""
    pairings: tuple[Pairing, ...] = ()

    @classmethod
    def create(cls, settings: Challenge, key: str, id: str, salt: str) -> Self:
        settings = replace(settings, setup=settings.setup.settled())
        host_hash = tokens.hashed(tokens.derive(key, salt, "host"))
        return cls(
            id=id, settings=settings, salt=salt, key_hash=tokens.hashed(key), host_hash=host_hash
        )

    def hosts_token(self, settings: Challenge, key: str) -> str:
        if settings.fingerprint() != self.settings.fingerprint():
            raise ProblemError("key_reused", "that key has already created a different room")
        return tokens.derive(key, self.salt, "host")

    @cached_property
    def in_progress(self) -> dict[int, Pairing]:
        """The unfinished game of each member who has one."""
        return {id: each for each in self.pairings if not each.ending for id in each.members}

    def member(self, id: int) -> Member:
        return self.members[id - 1]

    def names_in(self, pairing: Pairing) -> tuple[str, str]:
        return self.member(pairing.members[0]).name, self.member(pairing.members[1]).name

    def games_of(self, member: Member) -> int:
        return sum(member.id in pairing.members for pairing in self.pairings)

    def running_event(self, now: float) -> int | None:
        return self.event if now < self.event_ends_at else None

    def is_present(self, member: Member, now: float) -> bool:
        is_about = now < member.present_until or member.id in self.in_progress
        return is_about and not member.is_removed

    def is_seeking(self, member: Member, now: float) -> bool:
        """Whether the member wants a game. That lapses while they are away, or as an event ends."""
        since = member.seeking_since
        is_asking = since is not None and not since < self.event_ends_at <= now
        return is_asking and now < member.present_until

    def member_with(self, token: str) -> Member:
        member = self._holder_of(token)
        if member is None:
            raise ProblemError("unauthorized", "that token is not a member's in this room")
        if member.is_removed:
            raise ProblemError("removed", "the host has removed you from this room")
        return member

    def check_host(self, token: str) -> None:
        if tokens.matches(token, self.host_hash):
            return
        if self._holder_of(token):
            raise ProblemError("host_only", "only the room's host may do that")
        raise ProblemError("unauthorized", "that token is not the host's of this room")

    def members_token(self, key: str) -> str:
        return tokens.derive(key, self.salt, "member")

    def join(self, name: str, is_bot: bool, key: str, now: float) -> Self:
        token, name = self.members_token(key), " ".join(name.split())
        if self._holder_of(token):
            return self
        if not _as_read(name):
            raise ProblemError("invalid_request", "name may not be empty", field="name")
        if len(self.members) >= MOST_MEMBERS:
            raise ProblemError("room_full", f"this room has had its {MOST_MEMBERS} members")
        # Records hold only names, so a removed member who has played keeps theirs.
        for other in self.members:
            is_kept = not other.is_removed or self.games_of(other)
            if is_kept and _as_read(other.name) == _as_read(name):
                raise ProblemError("name_taken", "somebody in this room has that name")
        member = Member(
            id=len(self.members) + 1,
            name=name,
            is_bot=is_bot,
            token_hash=tokens.hashed(token),
            present_until=now + PRESENT_SECONDS,
        )
        return replace(self, members=(*self.members, member))

    def seek(self, token: str, wish: Wish, now: float) -> Self:
        """Ask for one game. A wish that has been met, or comes too late, changes nothing."""
        member, (opponent, games, event) = self.member_with(token), wish
        if games not in (None, self.games_of(member)) or event not in (
            None,
            self.running_event(now),
        ):
            return self
        if member.id in self.in_progress:
            raise ProblemError("already_playing", "finish your game in this room first")
        self._check_not_full()
        if opponent is not None:
            if self._named(opponent, "opponent").is_removed or opponent == member.id:
                cause = "opponent must be another member of the room"
                raise ProblemError("invalid_request", cause, field="opponent")
            if self.running_event(now):
                raise ProblemError("event_running", "there are no challenges during an event")
        is_repeated = self.is_seeking(member, now) and member.opponent == opponent
        return self._with(
            member,
            seeking_since=member.seeking_since if is_repeated else now,
            opponent=opponent,
            present_until=now + PRESENT_SECONDS,
        )

    def withdraw(self, token: str) -> Self:
        return self._not_seeking(self.member_with(token))

    def decline(self, token: str, challenger: int) -> Self:
        member, other = self.member_with(token), self._named(challenger, "member")
        return self._not_seeking(other) if other.opponent == member.id else self

    def remove(self, token: str, id: int) -> Self:
        self.check_host(token)
        room = self._without_challenges(to=id)._not_seeking(self._named(id, "member"))
        return room._with(room.member(id), is_removed=True)

    def start_event(self, token: str, number: int, seconds: float, now: float) -> Self:
        self.check_host(token)
        if number <= self.event:
            return self
        if self.running_event(now):
            raise ProblemError("event_running", f"event {self.event} has not ended")
        if number != self.event + 1:
            cause = f"the next event is number {self.event + 1}"
            raise ProblemError("invalid_request", cause, field="event")
        self._check_not_full()
        room = self._without_challenges()
        for member in self.members:
            # A request that lapsed with the last event would otherwise come back to life.
            if not self.is_seeking(member, now):
                room = room._not_seeking(member)
        return replace(room, event=number, event_ends_at=now + seconds)

    def end_event(self, token: str, number: int, now: float) -> Self:
        self.check_host(token)
        self.check_event(number)
        return replace(self, event_ends_at=now) if self.running_event(now) == number else self

    def check_event(self, number: int | None) -> None:
        if number and number > self.event:
            raise ProblemError(
                "invalid_request", f"there has been no event {number}", field="event"
            )

    def pair(
        self, first: Member, second: Member, game_id: str, salt: str, now: float
    ) -> tuple[Self, HostedGame]:
        """Seat two members in a new game. Each one's token in the room also holds that seat."""
        players = tuple(Player(each.name, (each.token_hash,)) for each in (first, second))
        setup, control = self.settings.setup, self.settings.clock
        clock = control and Clock.set_to(control)
        game = HostedGame(id=game_id, setup=setup, salt=salt, players=players, clock=clock)
        number = self.pairings[-1].number + 1 if self.pairings else 1
        pairing = Pairing(number, game_id, (first.id, second.id), self.running_event(now))
        room = self._not_seeking(first)._not_seeking(second)
        return replace(room, pairings=(*self.pairings, pairing)), game

    def _check_not_full(self) -> None:
        if len(self.pairings) >= MOST_GAMES:
            raise ProblemError("room_full", f"this room has had its {MOST_GAMES} games")

    def _holder_of(self, token: str) -> Member | None:
        token_hash = tokens.hashed(token)
        return next((each for each in self.members if each.token_hash == token_hash), None)

    def _named(self, id: int, field: str) -> Member:
        if id > len(self.members):
            raise ProblemError("invalid_request", f"this room has no member {id}", field=field)
        return self.member(id)

    def _without_challenges(self, to: int | None = None) -> Self:
        room = self
        for member in self.members:
            if member.opponent and to in (None, member.opponent):
                room = room._not_seeking(member)
        return room

    def _not_seeking(self, member: Member) -> Self:
        return self._with(member, seeking_since=None, opponent=None)

    def _with(self, member: Member, **changed: Any) -> Self:
        members = list(self.members)
        members[member.id - 1] = replace(self.member(member.id), **changed)
        return replace(self, members=tuple(members))


def occasion_of(room_name: str | None, event: int | None) -> str:
    """Return what the record of a room's game has as its `event`."""
    return (room_name or "Room") + (f", event {event}" if event else "")


def _as_read(name: str) -> str:
    """Leave out what a reader would not notice: case, spaces, and characters that do not show."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in folded if unicodedata.category(each) not in ("Zs", "Cf"))

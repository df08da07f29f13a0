"""Chooses who plays whom, and who starts."""

from collections import Counter
from collections.abc import Iterator

from doublecross.service.rooms.room import MOST_GAMES, Member, Room
from doublecross.service.rooms.standings import standings_of

GATHERING_SECONDS = 3
"""Those who ask to be paired wait this long for others, so that there is a choice of opponents."""
REPEAT_SECONDS = 20
"""Two who have just played wait this long for anybody else, before they are paired again."""
MOST_GAMES_OF_TWO_BOTS = 10
_POINTS_A_MEETING = 4
"""Having met once counts against a pair as much as this gap in their points."""


def pairs_in(room: Room, now: float) -> list[tuple[Member, Member]]:
    """Return the members who are to begin a game now, each pair in the order of its seats."""
    free = [member for member in room.members if room.is_seeking(member, now)]
    if len(free) < 2:
        return []
    free.sort(key=lambda member: member.seeking_since or 0)
    chooser = _Chooser(room, now)
    pairs = [*_accepted_challenges(free)]
    pairs += chooser.pairs([member for member in free if member.opponent is None])
    return [chooser.seated(*pair) for pair in pairs][: MOST_GAMES - len(room.pairings)]


def _accepted_challenges(free: list[Member]) -> Iterator[tuple[Member, Member]]:
    """Take these pairs out of `free`. Whoever will play anybody accepts the oldest challenge."""
    for member in list(free):
        other = next((each for each in free if each.id == member.opponent), None)
        if member in free and other and other.opponent in (None, member.id):
            free.remove(member)
            free.remove(other)
            yield member, other


class _Chooser:
    """A greedy matching: whoever has waited longest gets the opponent who suits them best."""

    def __init__(self, room: Room, now: float) -> None:
        self._now, self._event = now, room.running_event(now)
        self._points = Counter({p.member: p.points for p in standings_of(room, self._event)})
        self._meetings = Counter[frozenset[int]]()
        self._extra_starts = Counter[int]()
        self._last_game: dict[int, tuple[int, int]] = {}
        for pairing in room.pairings:
            if pairing.event == self._event:
                first, second = pairing.members
                self._meetings[frozenset(pairing.members)] += 1
                self._extra_starts.update({first: 1, second: -1})
                self._last_game[first] = self._last_game[second] = pairing.members
        self._company = sum(room.is_present(member, now) for member in room.members)

    def pairs(self, waiting: list[Member]) -> Iterator[tuple[Member, Member]]:
        """`waiting` starts with whoever has waited longest."""
        # A bot is always waiting, so it takes two members to show that others have had time to ask.
        has_gathered = len(waiting) > 1 and self._waited(waiting[1]) >= GATHERING_SECONDS
        if not has_gathered and len(waiting) < self._company:
            return
        if not self._event:
            waiting.sort(key=lambda member: member.is_bot)
        while waiting:
            member = waiting.pop(0)
            if others := [other for other in waiting if self._may_meet(member, other)]:
                other = min(others, key=lambda other: self._cost(member, other))
                waiting.remove(other)
                yield member, other

    def seated(self, one: Member, other: Member) -> tuple[Member, Member]:
        """Seat 1 goes to whoever has had it less, or else to whoever did not have it last."""

        def has_started(member: Member) -> tuple[int, bool]:
            last_game = self._last_game.get(member.id)
            return self._extra_starts[member.id], bool(last_game and last_game[0] == member.id)

        return (other, one) if has_started(other) < has_started(one) else (one, other)

    def _waited(self, member: Member) -> float:
        return self._now - (member.seeking_since or 0)

    def _may_meet(self, one: Member, other: Member) -> bool:
        pair = frozenset((one.id, other.id))
        # Left to themselves, two quick bots would soon use up all of the room's games.
        if one.is_bot and other.is_bot and self._meetings[pair] >= MOST_GAMES_OF_TWO_BOTS:
            return False
        have_just_met = any(pair == set(self._last_game.get(id, ())) for id in pair)
        have_waited = min(self._waited(one), self._waited(other)) >= REPEAT_SECONDS
        return not have_just_met or have_waited or self._company == 2

    def _cost(self, member: Member, other: Member) -> tuple[bool, int, int]:
        """Bots are for people to play, but outside an event a person would rather meet a person."""
        is_last_resort = other.is_bot and (member.is_bot or not self._event)
        gap = abs(self._points[member.id] - self._points[other.id])
        meetings = self._meetings[frozenset((member.id, other.id))]
        want_one_seat = abs(self._extra_starts[member.id] + self._extra_starts[other.id])
        return is_last_resort, gap + _POINTS_A_MEETING * meetings, want_one_seat

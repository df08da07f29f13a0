"""Who is paired with whom, and who starts."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from doublecross.games.setup import Setup
from doublecross.service.games.challenge import Challenge
from doublecross.service.rooms import pairing
from doublecross.service.rooms.pairing import GATHERING_SECONDS, REPEAT_SECONDS, pairs_in
from doublecross.service.rooms.room import Ending, Room, Wish


class Club:
    """A room whose members are always present. A name that starts with "bot" is a bot's."""

    def __init__(self, names, event=False):
        self.now, settings = 1000.0, Challenge(Setup())
        self.room = Room.create(settings, "key", "id", "salt")
        for name in names.split():
            self.room = self.room.join(name, name.startswith("bot"), name, 10**9)
        if event:
            host = self.room.hosts_token(settings, "key")
            self.room = self.room.start_event(host, 1, 10**6, self.now)

    def member(self, name):
        return self.room.member_with(self.room.members_token(name))

    def seek(self, names, opponent=None):
        for name in names.split():
            token, other = self.room.members_token(name), opponent and self.member(opponent).id
            self.room = self.room.seek(token, Wish(other), self.now)
        present = tuple(replace(member, present_until=10**9) for member in self.room.members)
        self.room = replace(self.room, members=present)
        return self

    def played(self, first, second, winner):
        room, _ = self.room.pair(self.member(first), self.member(second), "game", "salt", self.now)
        finished = room.pairings[-1]._replace(ending=Ending(winner, None, None))
        self.room = replace(room, pairings=(*room.pairings[:-1], finished))
        return self

    def seats_after(self, seconds):
        self.now += seconds
        return [(first.name, second.name) for first, second in pairs_in(self.room, self.now)]

    def pairs_after(self, seconds):
        return {"-".join(sorted(pair)) for pair in self.seats_after(seconds)}


def test_members_wait_a_moment_for_others_unless_nobody_else_is_there():
    club = Club("a b c").seek("a b")
    assert club.pairs_after(GATHERING_SECONDS - 1) == set()
    assert club.pairs_after(1) == {"a-b"}
    assert Club("a b").seek("a b").pairs_after(0) == {"a-b"}


def test_winners_meet_winners():
    club = Club("a b c d").played("a", "b", 1).played("c", "d", 2)
    assert club.seek("a b c d").pairs_after(0) == {"a-d", "b-c"}


def test_a_new_opponent_is_preferred_to_an_old_one_with_equal_points():
    club = Club("a b c d e").played("a", "b", 0).played("a", "d", 2).played("b", "e", 2)
    assert club.seek("a b c").pairs_after(GATHERING_SECONDS) == {"a-c"}


def test_two_who_have_just_played_wait_for_somebody_else():
    club = Club("a b c").played("a", "b", 1).seek("a b")
    assert club.pairs_after(REPEAT_SECONDS - 1) == set()
    assert club.seats_after(1) == [("b", "a")]
    assert Club("a b").played("a", "b", 1).seek("a b").seats_after(0) == [("b", "a")]


def test_a_challenge_is_met_by_a_challenge_or_by_one_who_will_play_anybody():
    club = Club("a b c d").seek("a", "c").seek("b", "a")
    assert club.pairs_after(REPEAT_SECONDS) == set()
    assert club.seek("d", "c").seek("c").pairs_after(0) == {"a-c"}
    assert club.seek("c", "d").pairs_after(0) == {"c-d"}


def test_outside_an_event_a_bot_gets_only_a_person_whom_no_person_wants():
    club = Club("bot a b c").seek("bot")
    club.now += 100
    assert club.seek("a").pairs_after(1) == set()
    assert club.seek("b").pairs_after(GATHERING_SECONDS) == {"a-b"}
    assert club.seek("c").pairs_after(0) == {"a-b", "bot-c"}


def test_in_an_event_bots_play_people_rather_than_each_other():
    club = Club("bot1 bot2 a b", event=True).seek("bot1 bot2 a b")
    assert club.pairs_after(0) == {"a-bot1", "b-bot2"}


def test_two_bots_do_not_play_each_other_for_ever():
    club = Club("bot1 bot2")
    while seats := club.seek("bot1 bot2").seats_after(REPEAT_SECONDS):
        club.played(*seats[0], 1)
    assert Counter(game.members for game in club.room.pairings) == {(1, 2): 5, (2, 1): 5}


def test_no_more_games_begin_than_a_room_may_have(monkeypatch):
    monkeypatch.setattr(pairing, "MOST_GAMES", 2)
    assert len(Club("a b c d").played("a", "b", 1).seek("a b c d").pairs_after(0)) == 1


@pytest.mark.parametrize("seed", range(3))
def test_over_many_rounds_starts_are_even_and_opponents_new(seed):
    chance, names = random.Random(seed), [f"p{number}" for number in range(30)]
    club = Club(" ".join(names), event=True)
    for _ in range(8):
        seats = club.seek(" ".join(chance.sample(names, 30))).seats_after(REPEAT_SECONDS)
        assert sorted(name for pair in seats for name in pair) == sorted(names)
        for pair in seats:
            club.played(*pair, chance.randrange(3))
    games = [game.members for game in club.room.pairings]
    assert len(set(map(frozenset, games))) >= 0.9 * len(games)
    assert set(Counter(first for first, _ in games).values()) <= {3, 4, 5}

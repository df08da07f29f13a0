"""Rooms on a real database, as two processes share it, with a wall clock that the tests move."""

import asyncio
import csv
import io
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hosting import Table, ignore, refusal
from sqlalchemy import exc, func, select, update

from doublecross import Result, read_games
from doublecross.games.setup import Setup
from doublecross.service.games.challenge import Challenge
from doublecross.service.games.clock import TimeControl
from doublecross.service.lobby import upkeep
from doublecross.service.lobby.actions import Lobby
from doublecross.service.lobby.feeds import take_snapshot
from doublecross.service.rooms import room as rules
from doublecross.service.rooms.pairing import GATHERING_SECONDS
from doublecross.service.rooms.standings import as_csv
from doublecross.service.storage import tables
from doublecross.service.storage.threads import DatabaseThreads

from servers import PATIENCE

ONE_BOX = Setup(rows=2, cols=2, rules="classic")
SECOND_WINS = "b1 a2 b3 c2"


class Club:
    def __init__(self, processes, names="", clock=None):
        self.processes, self.lobbies = processes, [Lobby(host) for host in processes.hosts]
        settings = Challenge(ONE_BOX, "Club", clock=clock)
        self.id, host = self.lobbies[0].create(settings, uuid.uuid4().hex, ignore)
        self.tokens, self.ids = {"host": host}, {}
        for name in names.split():
            self.join(name)

    def join(self, name, key=None):
        id, name, token = self.lobbies[1].join(self.id, name, False, key or uuid.uuid4().hex)
        self.ids[name], self.tokens[name] = id, token
        return id, token

    def do(self, action, name, *arguments):
        """Each request goes to the other process."""
        self.lobbies.reverse()
        return getattr(self.lobbies[0], action)(self.id, self.tokens[name], *arguments)

    def seek(self, name, opponent=None, **conditions):
        self.do("seek", name, rules.Wish(opponent and self.ids[opponent], **conditions))

    def game(self, first, second):
        self.seek(first, second)
        self.seek(second, first)
        return self.table_of(first)

    def table_of(self, name):
        room = self.seen.room
        pairing = room.in_progress[self.ids[name]]
        tokens = {seat: self.tokens[n] for seat, n in enumerate(room.names_in(pairing), 1)}
        return Table(self.processes, pairing.game_id, tokens)

    @property
    def seen(self):
        return take_snapshot(self.lobbies[0], self.id)

    def member(self, name):
        return self.seen.summary.members[self.ids[name] - 1]


def points(standings):
    return [(place.rank, place.name, place.points) for place in standings]


def test_processes_that_pair_at_once_give_each_member_one_game(processes):
    club = Club(processes, "a b c d e f g")
    for name in "abcdef":
        club.seek(name)
    processes.now += GATHERING_SECONDS
    barrier = threading.Barrier(6)

    def race(number):
        barrier.wait()
        if number < 4:
            club.lobbies[number % 2].pair(club.id)
        else:
            club.lobbies[number % 2].seek(club.id, club.tokens["a"], rules.Wish(club.ids["b"], 0))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(race, range(6)))
    assert [member.games for member in club.seen.summary.members] == [1] * 6 + [0]
    with processes.database.read() as connection:
        assert connection.scalar(select(func.count()).select_from(tables.games)) == 3


def test_every_request_can_be_repeated_after_a_lost_answer(processes):
    club, key, settings = Club(processes, "b"), uuid.uuid4().hex, Challenge(ONE_BOX)
    assert len({lobby.create(settings, key, ignore) for lobby in club.lobbies}) == 1
    assert refusal(club.lobbies[0].create, Challenge(Setup()), key, ignore) == "key_reused"
    assert club.join("a", key) == club.join("a", key)

    club.seek("a", games=0)
    club.seek("b", games=0)
    club.seek("b", games=0)
    assert refusal(club.seek, "b") == "already_playing"
    first = club.table_of("a").play(SECOND_WINS)
    club.seek("b", games=0)
    assert not club.member("b").is_seeking
    second = club.game("a", "b")
    club.do("forfeit", "a", first.id)
    assert not second.state.is_over

    for number in (1, 2):
        club.do("start_event", "host", number, 60)
        processes.now += 10
        club.do("start_event", "host", number, 60)
        club.do("end_event", "host", number - 1)
        assert club.seen.summary.event.seconds_left == 50
        assert refusal(club.do, "start_event", "host", number + 1, 60) == "event_running"
        club.do("end_event", "host", number)
    club.do("start_event", "host", 2, 60)
    assert not club.seen.summary.event.is_running


def test_an_event_counts_the_games_that_began_during_it(processes):
    club = Club(processes, "a b c d")
    before = club.game("a", "b")
    club.seek("c", "a")
    club.do("start_event", "host", 1, 10)
    assert not club.member("c").is_seeking
    assert refusal(club.seek, "c", "d") == "event_running"
    club.seek("c")
    club.seek("d")
    processes.now += GATHERING_SECONDS
    club.lobbies[0].pair(club.id)
    before.play(SECOND_WINS)
    club.seek("a")
    processes.now += 10
    club.seek("a", event=1)
    event = club.seen.summary.event
    assert (event.is_running, event.is_over, club.member("a").is_seeking) == (False, False, False)

    club.table_of("c").do("resign", 2)
    club.game("a", "b").play(SECOND_WINS)
    summary = club.seen.summary
    assert summary.event.is_over
    assert points(summary.event.standings) == [(1, "c", 2), (2, "d", 0)]
    assert points(summary.standings) == [(1, "c", 2), (1, "a", 2), (1, "b", 2), (4, "d", 0)]


def test_only_the_hosts_token_does_the_hosts_work(processes):
    club, other = Club(processes, "a b"), Club(processes, "z")
    club.tokens |= {"other host": other.tokens["host"], "stranger": other.tokens["z"]}
    for action in (("start_event", 1, 60), ("end_event", 1), ("remove", 2)):
        codes = [refusal(club.do, action[0], who, *action[1:]) for who in list(club.tokens)[1:]]
        assert codes == ["host_only", "host_only", "unauthorized", "unauthorized"]
    assert refusal(club.seek, "host") == refusal(club.seek, "stranger") == "unauthorized"
    game = club.game("a", "b")
    assert refusal(processes.hosts[0].resign, game.id, club.tokens["host"]) == "unauthorized"


def test_a_removed_member_forfeits_and_can_do_no_more(processes):
    club = Club(processes, "a b c idle")
    game = club.game("a", "b")
    club.seek("c", "a")
    for name in ("a", "a", "idle"):
        club.do("remove", "host", club.ids[name])
    assert (game.state.winner, game.state.reason, game.events) == (2, "forfeit", ["resign"])
    assert refusal(club.seek, "a") == "removed"
    assert not club.member("c").is_seeking
    assert refusal(club.seek, "c", "a") == refusal(club.seek, "c", "c") == "invalid_request"
    assert refusal(club.join, "a") == "name_taken"
    club.join("idle")
    room = club.seen.room
    [record] = read_games(io.StringIO(club.lobbies[0].records(room, room.pairings)))
    assert (record.players, record.result) == (("a", "b"), Result(2, "forfeit"))


def test_a_challenge_can_be_declined_or_withdrawn_and_lapses_when_its_member_leaves(processes):
    club = Club(processes, "a b c")
    club.seek("a", "b")
    club.do("decline", "c", club.ids["a"])
    assert club.member("a").opponent == club.ids["b"]
    club.do("decline", "b", club.ids["a"])
    club.seek("c", "b")
    club.do("withdraw", "c")
    assert not any(member.is_seeking for member in club.seen.summary.members)
    club.seek("a", "b")
    processes.now += rules.PRESENT_SECONDS
    club.seek("b", "a")
    assert (club.member("a").is_present, club.seen.games) == (False, {})


def test_names_that_read_alike_are_one_name_and_limits_hold(processes, monkeypatch):
    monkeypatch.setattr(rules, "MOST_MEMBERS", 3)
    monkeypatch.setattr(rules, "MOST_GAMES", 1)
    club = Club(processes, "Zoë b")
    for name in ("ZOË", " Zoe\u0308 ", "Z\u200boë", "\uff3aoë"):
        assert refusal(club.join, name) == "name_taken"
    assert refusal(club.join, " \u200b") == "invalid_request"
    club.join("Zoe")
    club.game("Zoë", "b")
    assert refusal(club.join, "d") == refusal(club.seek, "Zoe") == "room_full"


def test_names_stay_text_in_a_spreadsheet(processes):
    unsafe = ["=1+1", "+1", "-1", "@SUM(A1)", "007", "\uff1d2", "TRUE", "March 3", "'x"]
    safe = ['a", =1', "b;=1", "Zoë 蓝方", "Mark", "Trueman"]
    club = Club(processes)
    for first, second in zip(*[iter(unsafe + safe)] * 2, strict=True):
        club.join(first)
        club.join(second)
        club.game(first, second).do("resign", 1)
    text = as_csv(club.seen.room, None).encode().decode("utf-8-sig")
    names = {row["name"] for row in csv.DictReader(io.StringIO(text))}
    assert names == {*safe, *(f"'{name}" for name in unsafe)}


@pytest.fixture
def threads():
    with closing(DatabaseThreads(PATIENCE)) as started:
        yield started


def test_a_crowd_at_one_room_leaves_writers_free_for_the_games(threads):
    gate = threading.Event()

    async def crowd_and_move():
        crowd = asyncio.gather(*(threads.write_in_turn("room", gate.wait) for _ in range(30)))
        await asyncio.sleep(0)
        await threads.write(gate.set)
        return await crowd

    assert asyncio.run(crowd_and_move()) == [True] * 30


def test_a_request_that_never_gets_its_turn_is_refused():
    gate = threading.Event()

    async def crowd(threads):
        waiting = (threads.write_in_turn("room", gate.wait) for _ in range(3))
        problems = await asyncio.gather(*waiting, return_exceptions=True)
        gate.set()
        return {problem.code for problem in problems}

    with closing(DatabaseThreads(0.01)) as impatient:
        assert asyncio.run(crowd(impatient)) == {"database_unavailable"}


def run_rounds(keeper, count):
    async def rounds():
        for _ in range(count):
            await keeper.do_a_round()

    asyncio.run(rounds())


def test_following_a_room_keeps_a_member_present_and_so_gets_them_paired(processes, threads):
    club = Club(processes, "a b c")
    keeper = upkeep.Upkeep(club.lobbies[0], threads)
    club.seek("a")
    club.seek("b")
    processes.now += 100
    with keeper.seeing(club.id, club.tokens["a"]):
        run_rounds(keeper, 1)
        assert [member.is_present for member in club.seen.summary.members] == [True, False, False]
        keeper.see(club.id, club.tokens["b"])
        run_rounds(keeper, 1)
    assert club.member("a").game == club.member("b").game is not None


def test_a_no_show_forfeits_but_not_for_an_outage(processes, threads, monkeypatch):
    monkeypatch.setattr(upkeep, "FIRST_MOVE_SECONDS", 2 * upkeep.ROUND_SECONDS)
    club, untimed = Club(processes, "a b c d", TimeControl(60.0)), Club(processes, "a b")
    late, begun = club.game("a", "b"), club.game("c", "d").play("b1 a2")
    keeper, patient = upkeep.Upkeep(club.lobbies[0], threads), untimed.game("a", "b")
    run_rounds(keeper, 2)
    late.play("b1")
    run_rounds(keeper, 2)

    def locked():
        raise exc.TimeoutError("the database is locked")

    with monkeypatch.context() as outage:
        outage.setattr(processes.database, "write", locked)
        processes.now += 3600
        run_rounds(keeper, 3)
    assert not late.state.is_over
    run_rounds(keeper, 1)
    assert (late.state.winner, late.state.reason) == (1, "forfeit")
    run_rounds(keeper, 1)
    assert club.lobbies[0].store.games_not_begun() == []
    assert not (begun.state.is_over or patient.state.is_over)


def test_purge_deletes_idle_rooms_that_hold_no_result(processes, cli):
    empty, stuck, finished, playing, mixed = (Club(processes, "a b") for _ in range(5))
    stuck.game("a", "b")
    for club in (finished, mixed):
        club.game("a", "b").play(SECOND_WINS)
    mixed.game("a", "b")
    live = playing.game("a", "b")
    with processes.database.write() as connection:
        for table in (tables.games, tables.rooms):
            connection.execute(update(table).values(updated_at=0))
    live.play("b1")
    fresh = Club(processes)
    address = processes.database.url.render_as_string(hide_password=False)
    call = ["purge", "--database", address, "--older-than", "30d"]
    expected = "{0} 2 abandoned games.\n{0} 2 abandoned rooms.\n"
    assert cli(*call, "--dry-run").stdout == expected.format("Would purge")
    assert cli(*call).stdout == expected.format("Purged")
    assert {refusal(lambda club=club: club.seen) for club in (empty, stuck)} == {"room_not_found"}
    assert [len(club.seen.games) for club in (finished, playing, mixed, fresh)] == [1, 1, 1, 0]
    assert len(mixed.game("a", "b").state.players) == 2

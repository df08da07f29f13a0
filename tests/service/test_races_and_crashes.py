"""Races, crashes and outages."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import httpx

from doublecross import DotsAndBoxes

from game_client import Hosted, problem
from servers import Postgres, eventually, steady_server
from support import read_one

STICKS = [list(stick) for stick in DotsAndBoxes(31, 31).legal_moves()]


def race(function, count=6):
    barrier = threading.Barrier(count)

    def run(index):
        barrier.wait()
        return function(index)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def test_of_racing_moves_one_is_played(pair):
    game = Hosted(pair[0], rows=31, cols=31)
    for ply in range(8):
        answers = race(
            lambda i, ply=ply: game.move(1 + ply % 2, STICKS[6 * ply + i], server=pair[i % 2])
        )
        assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
    assert game.state() == game.state(pair[1]) and game.state()["ply"] == 8


def test_one_move_id_sent_to_both_is_played_once(pair):
    game = Hosted(pair[0], rows=31, cols=31)
    for ply in range(8):
        answers = race(lambda i, ply=ply: game.move(1 + ply % 2, STICKS[ply], server=pair[i % 2]))
        assert {(answer.status_code, answer.text) for answer in answers} == {(200, answers[0].text)}
    assert game.state()["moves"] == STICKS[:8]


def test_of_racing_joins_one_gets_the_seat(pair):
    game = Hosted(pair[0], join=False)
    answers = race(lambda i: game.join(pair[i % 2]))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5


def test_racing_retries_create_one_game(pair):
    key = {"Idempotency-Key": "a-long-random-key-0002"}
    answers = race(lambda i: pair[i % 2].http.post("/api/games", json={}, headers=key))
    assert len({answer.json()["token"] for answer in answers}) == 1


def test_events_cross_processes_and_resume_without_gap_or_repeat(pair):
    game = Hosted(pair[0], rows=31, cols=31)
    with game.events() as events:
        for ply in range(10):
            game.move(1 + ply % 2, STICKS[ply], server=pair[ply % 3 == 0])
        seen = list(islice(events, 6))
    with game.events(pair[1], headers={"Last-Event-ID": "6"}, params={"after": 1}) as events:
        game.post("resign", 1)
        seen += events
    assert [number for number, _, _ in seen] == list(range(1, 13))
    assert [data["move"] for _, kind, data in seen if kind == "move"] == STICKS[:10]
    with game.events(params={"after": 11}) as events:
        assert [kind for _, kind, _ in events] == ["resign"]
    assert pair[0].http.get(f"{game.path}/events?after=12").status_code == 204


def test_kill_9_under_load_loses_and_doubles_nothing(new_database):
    with steady_server(new_database(), "--no-rate-limit") as server:
        games = [Hosted(server, rows=31, cols=31) for _ in range(6)]
        thinking = Hosted(server, rows=9, cols=9, rules="classic", opponent="expert", seat=2)
        acknowledged = [[] for _ in games]

        def play_until_the_crash(index):
            try:
                for ply, stick in enumerate(STICKS):
                    answer = games[index].move(1 + ply % 2, stick)
                    acknowledged[index].append(answer.raise_for_status().json())
            except httpx.TransportError:
                pass

        with ThreadPoolExecutor(len(games)) as pool:
            players = pool.map(play_until_the_crash, range(len(games)))
            eventually(lambda: min(map(len, acknowledged)) >= 5)
            server.kill_and_restart()
            list(players)
        for game, answers in zip(games, acknowledged, strict=True):
            count = len(answers)
            assert game.state()["moves"] in (STICKS[:count], STICKS[: count + 1])
            assert game.move(2 - count % 2, STICKS[count - 1]).json() == answers[-1]
            assert game.move(1 + count % 2, STICKS[count]).status_code == 200
            record = read_one(server.http.get(f"{game.path}/record").content, strict=True)
            assert list(map(list, record.game.history)) == STICKS[: count + 1]
        assert eventually(lambda: thinking.state()["movers"]) == [1]


def test_an_outage_gives_503_and_then_everything_recovers(postgres):
    with Postgres() as own:
        database = own.new_database()
        first, second = steady_server(database), steady_server(database)
        with first, second:
            game = Hosted(first)
            with game.events(second, params={"after": 1}) as events:
                own.stop()
                assert problem(game.move(1, STICKS[0])) == (503, "database_unavailable")
                own.start()
                assert game.move(1, STICKS[0]).status_code == 200
                assert next(events)[2]["move"] == STICKS[0]
            listeners = "SELECT FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
            eventually(lambda: own.execute(listeners) == 2)

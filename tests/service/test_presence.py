"""Who is connected."""

import asyncio
import json
from contextlib import closing

from doublecross.service.live import Hub
from doublecross.service.presence import LINGER_SECONDS, STREAM_SECONDS, Presence
from doublecross.service.storage.presence import LEASE_SECONDS
from doublecross.service.storage.threads import DatabaseThreads

from game_client import Hosted, problem
from servers import PATIENCE


def connected(game):
    return [player.connected for player in game.state.players]


def test_presence_crosses_processes_and_outlasts_only_a_short_break(processes):
    game = processes.game()

    async def watch(threads):
        here, there = (
            Presence(host.store, threads, Hub(host.store, threads), lambda: processes.now)
            for host in processes.hosts
        )

        async def after(seconds):
            processes.now += seconds
            await here.refresh()
            await there.refresh()
            return connected(game)

        async def told():
            [message] = await anext(spectator)
            return json.loads(message.data)["connected"]

        player = here.stream(game.id, 0, 2, tells=False)
        spectator = there.stream(game.id, 0, 0, tells=True)
        await anext(player), await anext(spectator)
        assert await after(0) == await told() == [False, True]
        for _ in range(3):
            assert await after(LEASE_SECONDS / 2) == [False, True]
        await player.aclose()
        assert await after(LINGER_SECONDS - 0.1) == [False, True]
        assert await after(0.2) == await told() == [False, False]
        await after(STREAM_SECONDS)
        assert [batch async for batch in spectator] == []

    with closing(DatabaseThreads(PATIENCE)) as threads:
        asyncio.run(watch(threads))


def test_the_players_of_a_crashed_process_expire(processes):
    game = processes.game()
    processes.hosts[0].store.lease_seats({(game.id, 1), (game.id, 2), ("a purged game", 1)})
    processes.now += LEASE_SECONDS - 1
    processes.hosts[1].store.lease_seats({(game.id, 2)})
    assert connected(game) == [True, True]
    processes.now += 2
    assert connected(game) == [False, True]


def test_a_stream_with_a_token_shows_its_player_until_the_seat_is_moved(pair):
    game = Hosted(pair[0])
    as_first = {"Authorization": f"Bearer {game.tokens[1]}"}
    with game.events(headers=as_first) as own, game.events(pair[1], params={"presence": 1}) as told:
        assert (0, "presence", {"connected": [True, False]}) in told
        assert game.post("transfer", 1).json()["seat"] == 1
        assert [next(own)[1] for _ in range(2)] == ["join", "transfer"]
    assert problem(pair[1].http.get(f"{game.path}/events", headers=as_first)) == (401, "seat_moved")

"""The service under load on loopback, on both databases, beside a bare route."""

import argparse
import asyncio
import json
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from sqlalchemy import insert

from doublecross import DotsAndBoxes
from doublecross.service.storage.database import Database
from doublecross.service.storage.tables import events, games

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from game_client import Hosted
from servers import Postgres, Server

GAMES, MOVES_EACH, ROUNDS, IDLE_STREAMS, STORED_GAMES = 200, 20, 5, 1000, 100_000
STICKS = list(DotsAndBoxes(31, 31).legal_moves())

# Requests are written by hand: an HTTP library would cost the client more than the server.


async def play(port: int, game: Hosted, count: int, first: int = 0) -> list[float]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    latencies = []
    for ply, stick in enumerate(STICKS[first : first + count], first):
        body = json.dumps({"move_id": str(ply), "move": stick, "ply": ply})
        start = time.perf_counter()
        writer.write(
            f"POST {game.path}/moves HTTP/1.1\r\nHost: localhost\r\n"
            "Content-Type: application/json\r\n"
            f"Authorization: Bearer {game.tokens[1 + ply % 2]}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head)
        if not head.startswith(b"HTTP/1.1 200") or not length:
            raise SystemExit(head.decode())
        await reader.readexactly(int(length[1]))
        latencies.append(time.perf_counter() - start)
    writer.close()
    return latencies


async def watch(game: Hosted) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    reader, writer = await asyncio.open_connection("127.0.0.1", game.server.port)
    writer.write(f"GET {game.path}/events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    await reader.readuntil(b"event: join")
    return reader, writer


class Load(NamedTuple):
    rate: float
    median_ms: float
    p99_ms: float
    cpu_ms: float
    """The server process's CPU time for a move, its background work included."""


def cpu_seconds(server: Server) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def load(server: Server, hosted: list[Hosted], first: int, watched: bool) -> Load:
    """Play the next `MOVES_EACH` moves of every game, from the ply `first`."""
    streams = [await watch(game) for game in hosted if watched]
    last_move = f'"ply":{first + MOVES_EACH},'.encode()
    start, cpu = time.perf_counter(), cpu_seconds(server)
    spectators = asyncio.gather(*(reader.readuntil(last_move) for reader, _ in streams))
    played = await asyncio.gather(*(play(server.port, game, MOVES_EACH, first) for game in hosted))
    await spectators
    moves = len(hosted) * MOVES_EACH
    rate, cpu = moves / (time.perf_counter() - start), cpu_seconds(server) - cpu
    centiles = quantiles([1000 * latency for game in played for latency in game], n=100)
    for _, writer in streams:
        writer.close()
    return Load(rate, centiles[49], centiles[98], 1000 * cpu / moves)


def compare(server: Server, bare: Server) -> list[Hosted]:
    """Load each by turns, so that whatever else the machine is doing slows all alike."""
    untimed, timed = (
        [Hosted(server, rows=31, cols=31, clock=clock) for _ in range(GAMES)]
        for clock in (None, {"seconds": 3600, "increment": 2})
    )
    loads = {"bare route": (bare, untimed), "untimed": (server, untimed), "timed": (server, timed)}
    rounds = [
        [asyncio.run(load(to, games, first, to is server)) for to, games in loads.values()]
        for first in range(0, ROUNDS * MOVES_EACH, MOVES_EACH)
    ]
    for name, results in zip(loads, zip(*rounds, strict=True), strict=True):
        rate, p50, p99, cpu = map(median, zip(*results, strict=True))
        print(
            f"  {name}: {rate:.0f} a second, p50 {p50:.0f} ms, p99 {p99:.0f} ms, CPU {cpu:.2f} ms"
        )
    share = median(ours.rate / theirs.rate for theirs, ours, _ in rounds)
    by_cpu = median(theirs.cpu_ms / ours.cpu_ms for theirs, ours, _ in rounds)
    print(f"  untimed moves run at {share:.2f} of the bare route's rate ({by_cpu:.2f} by CPU time)")
    cost = median(without.rate / with_clock.rate for _, without, with_clock in rounds)
    by_cpu = median(with_clock.cpu_ms / without.cpu_ms for _, without, with_clock in rounds)
    print(f"  a timed move costs {cost:.2f} of an untimed one ({by_cpu:.2f} by CPU time)")
    return untimed


async def idle_memory(server: Server, hosted: list[Hosted]) -> None:
    streams = [await watch(hosted[index % len(hosted)]) for index in range(IDLE_STREAMS)]
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    resident = int(status.partition("VmRSS:")[2].split()[0]) / 1024
    print(f"  {len(streams)} idle streams: {resident:.0f} MB in all")
    for _, writer in streams:
        writer.close()


def lone_moves(server: Server, count: int) -> list[float]:
    return asyncio.run(play(server.port, Hosted(server, rows=31, cols=31), count))


def store_many_games(address: str) -> None:
    ids = [f"{number:020x}" for number in range(STORED_GAMES)]
    game = {"board": "{}", "salt": "", "last_event": 1, "is_over": False, "updated_at": 0}
    event = {"number": 1, "kind": "move", "seat": 1, "move_id": "0", "data": "{}"}
    with Database(address).write() as connection:
        connection.execute(insert(games), [{"id": id, "key_hash": id, **game} for id in ids])
        connection.execute(insert(events), [{"game_id": id, **event} for id in ids])


def measure(new_database: Callable[[], str], only_ratios: bool) -> None:
    yardstick = [str(Path(__file__).with_name("bare_route.py"))]
    with (
        Server(new_database(), "--no-rate-limit", "--database-timeout", "60") as server,
        Server(new_database(), command=yardstick) as bare,
    ):
        hosted = compare(server, bare)
        if only_ratios:
            return
        asyncio.run(idle_memory(server, hosted))

        whole = lone_moves(server, len(STICKS))
        store_many_games(server.database)
        with Server(new_database(), "--no-rate-limit") as fresh:
            # By turns, so that whatever else the machine is doing slows both alike.
            rounds = [[lone_moves(one, 100) for one in (fresh, server)] for _ in range(10)]
        few, many = (1000 * median(map(median, side)) for side in zip(*rounds, strict=True))
        first, last = (1000 * median(part) for part in (whole[:200], whole[-200:]))
        print(
            f"  a lone move: {first:.2f} ms early, {last:.2f} ms near move {len(STICKS)}; "
            f"{few:.2f} ms in a new database, {many:.2f} ms among {STORED_GAMES:,} games"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the ratios, and only on SQLite")
    is_quick = parser.parse_args().quick
    print("SQLite")
    with tempfile.TemporaryDirectory() as folder:
        measure(lambda: f"sqlite:///{tempfile.mkdtemp(dir=folder)}/games.db", is_quick)
    if not is_quick:
        print("PostgreSQL")
        with Postgres() as postgres:
            measure(postgres.new_database, only_ratios=False)

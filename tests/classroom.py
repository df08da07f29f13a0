"""A simulated class in a room, for a test and for `benchmarks/rooms.py`.

Each pupil does what the page does: it follows the room, asks for games during an event, follows its
game, and sends every request again until it is answered. It also sends some requests twice, as if
their answers had been lost.
"""

import csv
import io
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections import Counter, defaultdict
from contextlib import ExitStack, closing, contextmanager, suppress

import httpx

from doublecross import DotsAndBoxes, read_games

from servers import PATIENCE
from support import ROOT

_LOST_ANSWERS = 0.1
_RETRY_SECONDS = 0.8


class Caller:
    """A client that tries the next server after each failure, as a proxy would."""

    def __init__(self, urls):
        self.urls, self.token = list(urls), None
        self.http = httpx.Client(timeout=PATIENCE, trust_env=False, verify=False)
        self.retries = 0

    def ask(self, path, body=None, key=None):
        headers = self._authorization() | ({"Idempotency-Key": key} if key else {})
        give_up = time.monotonic() + PATIENCE
        while True:
            with suppress(httpx.TransportError):
                method, url = "GET" if body is None else "POST", f"{self.urls[0]}/api/{path}"
                response = self.http.request(method, url, json=body, headers=headers)
                if response.status_code != 503:
                    assert response.is_success, f"{path}: {response.text}"
                    return response
            assert time.monotonic() < give_up, f"{path} was never answered"
            self.retries += 1
            self._move_on()

    def events(self, path):
        """The stream's events, until it ends or breaks."""
        url = f"{self.urls[0]}/api/{path}"
        with (
            suppress(httpx.TransportError),
            self.http.stream("GET", url, headers=self._authorization()) as response,
        ):
            assert response.status_code in (200, 204, 503), response.status_code
            name = None
            for line in response.iter_lines():
                field, _, value = line.partition(": ")
                if field == "event":
                    name = value
                elif field == "data":
                    yield name, json.loads(value)
        self._move_on()

    def _authorization(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def _move_on(self):
        self.urls.append(self.urls.pop(0))
        time.sleep(_RETRY_SECONDS)


class Pupil(threading.Thread):
    def __init__(self, urls, room, number, thinking_seconds):
        super().__init__(name=f"Pupil {number}", daemon=True)
        first = number % len(urls)
        self.caller, self.room = Caller(urls[first:] + urls[:first]), f"rooms/{room}"
        self.random, self.thinking_seconds = random.Random(number), thinking_seconds
        self.moves = {}
        """For each game that it saw, its answered moves by their ply."""
        self.is_done = False
        joined = self.send(f"{self.room}/join", {"name": self.name}, uuid.uuid4().hex).json()
        self.member, self.caller.token = joined["member"], joined["token"]

    def send(self, path, body, key=None):
        answer = self.caller.ask(path, body, key)
        if self.random.random() < _LOST_ANSWERS:
            assert self.caller.ask(path, body, key).content == answer.content
        return answer

    def run(self):
        with closing(self.caller.http):
            while me := self.wait_for_a_game():
                self.play(me["game"], me["seat"])
        self.is_done = True

    def wait_for_a_game(self):
        while True:
            for name, room in self.caller.events(f"{self.room}/events"):
                if name != "room":
                    continue
                me, event = room["members"][self.member - 1], room["event"]
                if me["game"]:
                    return me
                if event and event["is_over"]:
                    return None
                if event and event["is_running"] and not me["is_seeking"]:
                    self.send(f"{self.room}/seek", {"games": me["games"], "event": 1})

    def play(self, id, seat):
        assert id not in self.moves
        mine, path = self.moves.setdefault(id, {}), f"games/{id}"
        while not (state := self.caller.ask(path).json())["is_over"]:
            if state["player"] != seat:
                for _, event in self.caller.events(f"{path}/events?after={state['last_event_id']}"):
                    if event.get("player") == seat or event.get("is_over"):
                        break
                continue
            time.sleep(self.thinking_seconds * self.random.uniform(0.5, 1.5))
            sticks = DotsAndBoxes(state["rows"], state["cols"]).legal_moves()
            move = self.random.choice([s for s in sticks if list(s) not in state["moves"]])
            # With no `ply`, only its id keeps a repeated move from being judged afresh.
            answer = self.send(f"{path}/moves", {"move_id": uuid.uuid4().hex, "move": move})
            mine[answer.json()["ply"] - 1] = move


@contextmanager
def connected(url, player, *options):
    """`doublecross connect` as a process. Its `said()` is what it has printed."""
    command = [sys.executable, "-m", "doublecross", "connect", url, player, *options]
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, cwd=ROOT)
        process.said = lambda: os.pread(log.fileno(), 10**6, 0).decode()
        try:
            yield process
        finally:
            process.terminate()
            process.wait(PATIENCE)


class Classroom(ExitStack):
    def __init__(self, servers, settings, pupils, bots, thinking_seconds=0):
        super().__init__()
        self.servers, self.host = servers, Caller(server.url for server in servers)
        self.callback(self.host.http.close)
        created = self.host.ask("rooms", settings, uuid.uuid4().hex).json()
        self.path, self.host.token = f"rooms/{created['id']}", created["token"]
        urls = self.host.urls
        self.pupils = [Pupil(urls, created["id"], n + 1, thinking_seconds) for n in range(pupils)]
        self.bots = [
            self.enter_context(connected(f"{urls[n % len(urls)]}/#room={created['id']}", bot))
            for n, bot in enumerate(bots)
        ]
        for pupil in self.pupils:
            pupil.start()

    def state(self):
        assert all(pupil.is_alive() or pupil.is_done for pupil in self.pupils)
        assert all(bot.poll() is None for bot in self.bots), [bot.said() for bot in self.bots]
        return self.host.ask(self.path).json()

    def kill_servers(self):
        for server in self.servers:
            server.process.kill()
        for server in self.servers:
            server.process.wait()

    def check(self):
        """Hold the finished event against what the pupils saw, and return some counts."""
        for pupil in self.pupils:
            pupil.join(PATIENCE)
            assert pupil.is_done
        state = self.state()
        games = [game for game in state["games"] if game["event"] == 1]
        file = self.host.ask(f"{self.path}/records?event=1").content
        records = list(read_games(io.BytesIO(file), strict=True))
        assert records and not any(record.warnings for record in records)
        # No pupil or bot resigns or is slow, so every game must have been played out.
        assert [record.result.reason for record in records] == [None] * len(games)

        pupils = {pupil.name: pupil for pupil in self.pupils}
        for game, record in zip(games, records, strict=True):
            played = list(enumerate(zip(record.game.history, record.game.movers, strict=True)))
            for seat, name in enumerate(record.players, 1):
                if name in pupils:
                    stored = {ply: move for ply, (move, mover) in played if mover == seat}
                    assert pupils[name].moves[game["id"]] == stored

        recount = defaultdict(Counter)
        for record in records:
            winner = record.game.winner()
            for seat, name in enumerate(record.players, 1):
                recount[name]["wins" if winner == seat else "losses" if winner else "ties"] += 1
        expected = {
            name: (2 * count["wins"] + count["ties"], count["wins"], count["ties"], count["losses"])
            for name, count in recount.items()
        }
        table = self.host.ask(f"{self.path}/standings?event=1").content.decode("utf-8-sig")
        for rows in (state["event"]["standings"], list(csv.DictReader(io.StringIO(table)))):
            columns = ("points", "wins", "ties", "losses")
            assert {row["name"]: tuple(int(row[c]) for c in columns) for row in rows} == expected

        starts = Counter(record.players[0] for record in records)
        starts.subtract(record.players[1] for record in records)
        return {
            "games": len(records),
            "games of bots": sum(not set(r.players) <= set(pupils) for r in records),
            "different pairs": len({frozenset(record.players) for record in records}),
            "largest gap between a member's first and second seats": max(map(abs, starts.values())),
            "moves": sum(record.game.ply for record in records),
            "requests sent again": sum(pupil.caller.retries for pupil in self.pupils),
        }

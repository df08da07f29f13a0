"""One server on a host that is short of files, kills workers, and mislabels scripts."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import pytest
from sqlalchemy import select

from doublecross.engine.proof.solution import INTERRUPTED
from doublecross.service.storage.database import Database
from doublecross.service.storage.tables import games

from game_client import Hosted, problem
from server_clocks import UNTIL_STOPPED
from servers import PATIENCE, eventually, steady_server

# The types are what Python would read from a spoilt Windows registry.
HOST = """
import mimetypes, resource
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
for suffix in ".js", ".css", ".svg":
    mimetypes.add_type("text/plain", suffix)
from doublecross.service import running
running.thread_count = lambda _: 2
"""
# The computer begins once all the games of the one test that plays it are waiting.
LATE_COMPUTER = """
import asyncio
from doublecross.service.computer import Computer
async def work(self, work=Computer.work):
    while len(self._scheduler._clients) < 61:
        await asyncio.sleep(0.05)
    await work(self)
Computer.work = work
"""
UNSOLVABLE = {"rows": 6, "cols": 6, "rules": "classic", "moves": []}
ANALYSIS_WORKERS = 2


@pytest.fixture(scope="module")
def server(new_sqlite):
    options = "--trusted-proxy", "127.0.0.1"
    with steady_server(new_sqlite(), *options, after=HOST + LATE_COMPUTER) as server:
        yield server


def sent_by(number):
    return {"X-Forwarded-For": f"192.0.2.{number}"}


@contextmanager
def long_analysis(server, client):
    """The lines after the first, of a search that is under way."""
    question = {
        "json": {"record": UNSOLVABLE, "seconds": UNTIL_STOPPED},
        "headers": sent_by(client),
    }
    with server.http.stream("POST", "/api/analysis/position", **question) as answer:
        lines = map(json.loads, answer.iter_lines())
        assert next(lines)["type"] == "chains"
        yield lines


def test_the_pages_files_keep_their_types(server):
    for path, kind in {"main.js": "text/javascript", "styles/base.css": "text/css"}.items():
        assert server.http.get(f"/page/{path}").headers["Content-Type"].startswith(kind)


def test_head_is_answered_as_get_is(server):
    game = Hosted(server)
    for path in ("/api/health", game.path, "/", "/page/main.js", "/api/games/none"):
        head, get = server.http.head(path), server.http.get(path)
        assert (head.status_code, head.content) == (get.status_code, b"")
        assert int(head.headers["Content-Length"]) == len(get.content)
    assert server.http.head(f"{game.path}/events").status_code == 200
    assert game.state()["ply"] == 0  # On the same connection, so the stream has ended.


def test_streams_are_limited_for_each_client_and_in_all(server):
    game = Hosted(server)
    with ExitStack() as held:

        def status_for(client):
            link = held.enter_context(
                socket.create_connection(("127.0.0.1", server.port), PATIENCE)
            )
            head = f"Host: x\r\nX-Forwarded-For: 192.0.2.{client}\r\n\r\n"
            link.sendall(f"GET {game.path}/events HTTP/1.1\r\n{head}".encode())
            return int(link.recv(12)[9:])

        assert [status_for(1) for _ in range(150)] == [200] * 100 + [429] * 50
        assert [status_for(2) for _ in range(150)] == [200] * 28 + [503] * 122
        assert problem(server.http.get(f"{game.path}/events")) == (503, "too_many_streams")
        assert game.move(1, "b1").status_code == 200
    assert server.output().count("Refused work from 192.0.2.") == 2
    eventually(lambda: server.http.head(f"{game.path}/events", headers=sent_by(1)).is_success)


def test_a_dead_worker_ends_its_answer_with_an_error_and_is_replaced(server):
    with long_analysis(server, 3) as lines:
        server.kill_workers()
        *_, last = lines
    assert (last["type"], last["code"]) == ("error", "engine_busy")
    # The reader died idle, so nobody need know.
    assert server.http.post("/api/analysis/read", content="b1").json()["games"]
    assert "A worker process died" in server.output()


def test_a_client_with_every_analyst_gives_one_up(server):
    with ExitStack() as held:
        oldest = held.enter_context(long_analysis(server, 4))
        for _ in range(ANALYSIS_WORKERS - 1):
            held.enter_context(long_analysis(server, 4))
        with long_analysis(server, 5):
            [value] = [line for line in oldest if line["type"] == "value"]
        assert value["reason"] == INTERRUPTED


def test_sixty_games_of_one_client_do_not_come_before_anothers(server):
    def create(client, level):
        asked = {"rules": "classic", "opponent": level, "seat": 2}
        answer = server.http.post("/api/games", json=asked, headers=sent_by(client))
        return answer.raise_for_status().json()["id"]

    with ThreadPoolExecutor(4) as pool:
        greedy = set(pool.map(create, [6] * 60, ["expert"] * 60))
    modest = create(7, "beginner")
    eventually(lambda: server.http.get(f"/api/games/{modest}").json()["ply"])
    with closing(Database(server.database, PATIENCE)) as database, database.read() as connection:
        moved = select(games.c.id).where(games.c.id.in_({*greedy, modest}), games.c.last_event > 0)
        assert modest in connection.scalars(moved.order_by(games.c.updated_at)).all()[:2]


def test_sigterm_ends_an_analysis_in_words(new_sqlite):
    with steady_server(new_sqlite()) as server:
        with long_analysis(server, 1) as lines:
            server.process.terminate()
            *_, last = lines
        server.process.wait(PATIENCE)
        assert (last["type"], last["detail"]) == ("error", "the server is stopping")
        assert "Cancel" not in server.output() and "leaked" not in server.output()


def test_sigterm_hangs_up_on_a_stalled_upload(new_sqlite):
    with (
        steady_server(new_sqlite(), "--database-timeout", "0.5") as server,
        socket.create_connection(("127.0.0.1", server.port), PATIENCE) as upload,
    ):
        head = b"Host: x\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n"
        upload.sendall(b"POST /api/games HTTP/1.1\r\n" + head)
        assert upload.recv(100).startswith(b"HTTP/1.1 100")  # The server now waits for the body.
        server.process.terminate()
        server.process.wait(PATIENCE)
        assert "Cancel" not in server.output() and "leaked" not in server.output()

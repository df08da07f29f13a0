"""A database that is locked, frozen or read-only."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest
from sqlalchemy import text

from doublecross.service.storage import notifications
from doublecross.service.storage.database import READERS, WRITERS, Database
from doublecross.service.storage.threads import DatabaseThreads

from game_client import Hosted, problem
from servers import PATIENCE, Postgres, eventually, steady_server

HASTY = 0.2


def with_a_table(address):
    database = Database(address, PATIENCE)
    database.migrate()
    with database.write() as connection:
        connection.execute(text("CREATE TABLE notes (n INTEGER)"))
    return closing(database)


def add_a_note(database):
    with database.write() as connection:
        connection.execute(text("INSERT INTO notes VALUES (1)"))


def count_notes(database):
    with database.read() as connection:
        return connection.scalar(text("SELECT count(*) FROM notes"))


async def codes_of(attempts):
    return {error.code for error in await asyncio.gather(*attempts, return_exceptions=True)}


def test_a_read_does_not_wait_for_writes_that_wait_for_a_lock(tmp_path):
    async def read_among_writes(database, other):
        with closing(DatabaseThreads(PATIENCE)) as threads:
            writes = asyncio.gather(
                *(threads.write(lambda: add_a_note(database)) for _ in range(20))
            )
            await asyncio.sleep(0)
            assert await threads.read(lambda: count_notes(database)) == 0
            other.rollback()
            await writes

    path = tmp_path / "games.db"
    with with_a_table(str(path)) as database, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        asyncio.run(read_among_writes(database, other))
        assert count_notes(database) == 20


def test_a_write_that_was_refused_for_lateness_is_not_committed_later(new_database):
    refused = threading.Event()

    def slow_write():
        with database.write() as connection:
            connection.execute(text("INSERT INTO notes VALUES (1)"))
            refused.wait()

    with with_a_table(new_database()) as database:
        with closing(DatabaseThreads(HASTY)) as threads:
            writes = [threads.write(slow_write) for _ in range(2 * WRITERS)]
            codes = asyncio.run(codes_of(writes))
            refused.set()
        assert (codes, count_notes(database)) == ({"database_unavailable"}, 0)


def test_a_frozen_postgresql_gets_refusals_and_keeps_no_thread(postgres):
    with Postgres() as own, with_a_table(own.new_database()) as database:
        for connection in [database.read() for _ in range(READERS + WRITERS)]:
            connection.close()
        # Closing waits for every thread, while the server is still frozen.
        with own.frozen(), closing(DatabaseThreads(HASTY)) as threads:
            work = [threads.write(lambda: add_a_note(database)) for _ in range(WRITERS)]
            work += [threads.read(database.ping) for _ in range(READERS)]
            assert asyncio.run(codes_of(work)) == {"database_unavailable"}
        assert count_notes(database) == 0


@pytest.fixture
def server(postgres):
    """It is not shared, since its database is tampered with."""
    with steady_server(postgres.new_database()) as server:
        yield server


def test_a_read_only_postgresql_gives_503_until_it_can_be_written(postgres, server):
    game, name = Hosted(server), server.database.rpartition("/")[2]
    postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    try:
        sessions = f"pg_stat_activity WHERE datname = '{name}'"
        postgres.execute(f"SELECT pg_terminate_backend(pid, 30000) FROM {sessions}")
        for answer in (game.move(1, "b1"), server.http.get("/api/health")):
            assert problem(answer) == (503, "database_unavailable")
        assert game.state()["ply"] == 0
    finally:
        postgres.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    assert game.move(1, "b1").status_code == 200
    eventually(lambda: "LISTEN failed" in server.output())
    assert "read-only transaction" in server.output()


def test_listening_needs_nothing_that_the_windows_event_loop_lacks(postgres):
    class Proactor(asyncio.SelectorEventLoop):
        def add_reader(self, *_):
            raise NotImplementedError

        add_writer = add_reader

    async def hear_one(database):
        heard = asyncio.Queue()

        async def notify():
            with database.write() as connection:
                connection.execute(text(f"NOTIFY {notifications.CHANNEL}, 'other game 7'"))

        listening = notifications.listen(
            database, "own", lambda *news: heard.put_nowait(news), notify
        )
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as tasks:
            listener = tasks.create_task(listening)
            assert await heard.get() == ("game", 7)
            listener.cancel()

    database = Database(postgres.url("postgres"), PATIENCE)
    with closing(database), asyncio.Runner(loop_factory=Proactor) as runner:
        runner.run(hear_one(database))

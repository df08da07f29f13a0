"""Connections, durable transactions and migrations, on SQLite and PostgreSQL."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, create_engine, event, exc, func, make_url, select

CONNECTIONS = 8
WAIT_SECONDS = 5
VERSION_TABLE = "doublecross_version"
UNAVAILABLE = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)

_MIGRATION_LOCK = 0x646F75626C65  # Any number that no other program locks.
_POSTGRES_OPTIONS = {
    "connect_timeout": 3,
    # A server that vanishes without closing its sockets must not hold a thread for long.
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}


def _parse(address: str) -> URL:
    try:
        url = make_url(address) if "://" in address else URL.create("sqlite", database=address)
    except (exc.ArgumentError, ValueError):
        raise ValueError("the database's address is not a URL such as sqlite:///games.db") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise ValueError("the database must be a SQLite file (sqlite:///games.db) or postgresql://")
    return url


class Database:
    def __init__(self, address: str) -> None:
        self.url = _parse(address)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        # On SQLite the driver begins no transactions, so that `write` can begin them its own way.
        options = {"timeout": WAIT_SECONDS, "isolation_level": None}
        self.driver_options = options if self.is_sqlite else _POSTGRES_OPTIONS
        self.engine = create_engine(
            self.url,
            connect_args=self.driver_options,
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_timeout=WAIT_SECONDS,
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", self._set_up)
        self._sqlite_writer = threading.Lock()

    def __str__(self) -> str:
        """Without the password, wherever in the URL it stands."""
        return self.url.set(query={}).render_as_string(hide_password=True)

    def _set_up(self, connection: Any, _: object) -> None:
        if self.is_sqlite:
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA foreign_keys = ON")
            return
        connection.execute("SET synchronous_commit = on")
        connection.execute("SET default_transaction_isolation = 'read committed'")
        connection.execute(f"SET lock_timeout = '{WAIT_SECONDS}s'")
        connection.execute("SET idle_in_transaction_session_timeout = '30s'")
        connection.commit()

    def read(self) -> Connection:
        return self.engine.connect()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that is on disk when the block ends, or leaves no trace if it raises."""
        if not self.is_sqlite:
            with self.engine.begin() as connection:
                yield connection
            return
        # SQLite's own lock is what serializes; queueing here only spares its sleeping retries.
        if not self._sqlite_writer.acquire(timeout=WAIT_SECONDS):
            raise exc.TimeoutError("the database is locked")
        try:
            with self.engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        finally:
            self._sqlite_writer.release()

    def ping(self) -> None:
        with self.read() as connection:
            connection.execute(select(1))

    def close(self) -> None:
        self.engine.dispose()

    def migrate(self, revision: str = "head") -> None:
        """Bring the schema up to date. Processes that start together take turns."""
        config = Config()
        folder = str(Path(__file__).with_name("migrations"))
        config.set_main_option("script_location", folder.replace("%", "%%"))
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        with self.explained(), self.write() as connection:
            if not self.is_sqlite:
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
            if (found := context.get_current_revision()) not in (None, *known):
                raise ValueError(
                    f"{self} is from a newer doublecross (schema {found!r}), and was left untouched"
                )
            config.attributes.update(connection=connection, version_table=VERSION_TABLE)
            command.upgrade(config, revision)
        if self.is_sqlite:
            with self.explained():
                self._switch_to_wal()

    def _switch_to_wal(self) -> None:
        """It changes the file, so follows the schema's check. It ignores the busy timeout."""
        give_up = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                with self.read() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                return
            except exc.OperationalError:
                if time.monotonic() > give_up:
                    raise
                time.sleep(0.05)

    @contextmanager
    def explained(self) -> Iterator[None]:
        """For commands: the database's failures as refusals of one line."""
        try:
            yield
        except (exc.SQLAlchemyError, sqlite3.Error) as error:
            cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
            raise ValueError(f"cannot use the database {self}: {cause}") from None

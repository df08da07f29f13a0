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
from sqlalchemy.engine import ExceptionContext

from doublecross.service.storage.cancellation import current_query
from doublecross.service.storage.tables import games

READERS, WRITERS = 3, 5
WAIT_SECONDS = 5
VERSION_TABLE = "doublecross_version"

_READ_ONLY = "25006"  # PostgreSQL's read_only_sql_transaction.
_OLDEST_SQLITE = (3, 35)  # The first with RETURNING.
_MIGRATION_LOCK = 0x646F75626C65  # Any number that no other program locks.
_POSTGRES_OPTIONS = {
    "client_encoding": "utf8",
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


def is_unavailable(error: exc.SQLAlchemyError) -> bool:
    """Whether an error means that the database is out of reach, so that a retry may succeed."""
    is_cut_off = isinstance(error, exc.DBAPIError) and error.connection_invalidated
    return is_cut_off or isinstance(
        error, exc.OperationalError | exc.InterfaceError | exc.TimeoutError
    )


def _drop_if_read_only(context: ExceptionContext) -> None:
    """After a failover, only a new connection can find the new primary."""
    if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY:
        context.is_disconnect = True


def _attach_to_query(connection: Any, *_: object) -> None:
    if query := current_query.get():
        query.attach(connection.fileno())


def _detach_from_query(*_: object) -> None:
    if query := current_query.get():
        query.detach()


def _check_not_cancelled() -> None:
    if query := current_query.get():
        query.check()


class Database:
    def __init__(self, address: str, wait_seconds: float = WAIT_SECONDS) -> None:
        self.wait_seconds = wait_seconds
        self.url = _parse(address)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        # SQLite takes one writer at a time, so more threads would only pass its lock around.
        self.writers = 1 if self.is_sqlite else WRITERS
        # On SQLite the driver begins no transactions, so that `write` can begin them its own way.
        options = {"timeout": wait_seconds, "isolation_level": None}
        self.driver_options = options if self.is_sqlite else _POSTGRES_OPTIONS
        self.engine = create_engine(
            self.url,
            connect_args=self.driver_options,
            pool_size=READERS + WRITERS,
            max_overflow=0,
            pool_timeout=wait_seconds,
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", self._set_up)
        if not self.is_sqlite:
            event.listen(self.engine, "connect", _attach_to_query, insert=True)
            event.listen(self.engine, "checkout", _attach_to_query)
            event.listen(self.engine, "checkin", _detach_from_query)
            event.listen(self.engine, "handle_error", _drop_if_read_only)
        self._sqlite_writer = threading.Lock()

    def __str__(self) -> str:
        """The database's URL, without any password, whether before the host or in the query."""
        return self.url.set(query={}).render_as_string(hide_password=True)

    def _set_up(self, connection: Any, _: object) -> None:
        if self.is_sqlite:
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA foreign_keys = ON")
            return
        connection.execute("SET synchronous_commit = on")
        connection.execute("SET default_transaction_isolation = 'read committed'")
        connection.execute(f"SET lock_timeout = {self.wait_seconds * 1000:.0f}")
        connection.execute("SET idle_in_transaction_session_timeout = '30s'")
        connection.commit()

    def read(self) -> Connection:
        return self.engine.connect()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """A connection whose reads all see the database as it was at one moment."""
        with self.read() as connection:
            begin = "BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that is on disk when the block ends, or leaves no trace if it raises.

        Work that has been cancelled is not committed, though a commit already sent may succeed.
        """
        if not self.is_sqlite:
            with self.engine.begin() as connection:
                yield connection
            return
        # SQLite's own lock serializes writers, but it polls, so our threads queue here instead.
        if not self._sqlite_writer.acquire(timeout=self.wait_seconds):
            raise exc.TimeoutError("the database is locked")
        try:
            _check_not_cancelled()
            with self.engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
                _check_not_cancelled()
        finally:
            self._sqlite_writer.release()

    def ping(self) -> None:
        with self.read() as connection:
            # This locks no row, but fails on a read-only PostgreSQL, as a health check should.
            connection.execute(select(games.c.id).limit(0).with_for_update())

    def close(self) -> None:
        self.engine.dispose()

    def migrate(self, revision: str = "head") -> None:
        """Bring the schema up to date. Processes that start together take turns."""
        self._check_fit()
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

    def _check_fit(self) -> None:
        if self.is_sqlite:
            if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
                raise ValueError(
                    f"this Python has SQLite {sqlite3.sqlite_version}, and the service needs "
                    f"{'.'.join(map(str, _OLDEST_SQLITE))} or later: upgrade it, or use PostgreSQL"
                )
            return
        with self.explained(), self.read() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding != "UTF8":
            raise ValueError(
                f"the database {self} has the encoding {encoding}, and players' names need UTF8: "
                "make one with createdb --encoding=UTF8 --template=template0"
            )

    def _switch_to_wal(self) -> None:
        """Turn on SQLite's write-ahead log.

        This changes the file, so it must come after the check that refuses a newer schema. The
        pragma ignores SQLite's busy timeout, so it is retried here.
        """
        give_up = time.monotonic() + self.wait_seconds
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
        """Turn the database's failures into a `ValueError` of one line, for a command to print."""
        try:
            yield
        except (exc.SQLAlchemyError, sqlite3.Error) as error:
            cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
            raise ValueError(f"cannot use the database {self}: {cause}") from None

"""The few statements that every move runs. On SQLite they go straight to the driver.

There, SQLAlchemy's work for one of them takes several times as long as the database's own. On
PostgreSQL it must stay in the path, because it is what replaces a broken connection.
"""

import sqlite3
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, exc
from sqlalchemy.dialects import sqlite


class Prepared:
    """A statement whose values are all bound by name. SQLite gives a boolean as 0 or 1."""

    def __init__(self, statement: Any, columns: Sequence[str] | None = None) -> None:
        """`columns` are the ones that an update sets."""
        self._statement = statement
        compiled = statement.compile(dialect=sqlite.dialect(), column_keys=columns)
        self._sql, self._names = str(compiled), compiled.positiontup or []

    def first(self, connection: Connection, values: dict[str, Any]) -> Sequence[Any] | None:
        """Run the statement, and return its first row if it has one."""
        if connection.dialect.name != "sqlite":
            result = connection.execute(self._statement, values)
            return result.first() if result.returns_rows else None
        driver: Any = connection.connection.driver_connection
        try:
            rows = driver.execute(self._sql, [values[name] for name in self._names]).fetchall()
        except sqlite3.Error as error:
            raise exc.DBAPIError.instance(self._sql, None, error, sqlite3.Error) from error
        return rows[0] if rows else None

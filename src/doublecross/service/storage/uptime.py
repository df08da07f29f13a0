"""The uptime: how many seconds the service has been running. Game clocks are measured in it.

It is one row, which says what the uptime was at a certain wall-clock time. While any game's clock
runs, every process brings the row up to date several times a second, which is called a heartbeat.
A long gap between two heartbeats is an outage. It is not counted, and the uptime then stands still
a little longer, so that the players can reconnect. So an outage needs no change to any game.
"""

import time
from collections.abc import Callable

from sqlalchemy import Connection, Double, cast, exists, extract, func, null, select, update

from doublecross.service.games.clock import Moment
from doublecross.service.storage.database import Database
from doublecross.service.storage.prepared import Prepared
from doublecross.service.storage.tables import games, uptime

HEARTBEAT_SECONDS = 0.25
OUTAGE_SECONDS = 1.0
RECONNECT_SECONDS = 3.0

_ANY_CLOCK_RUNS = exists().where(games.c.clock_runs)
_ASK_IF_ANY_RUNS = select(_ANY_CLOCK_RUNS)
_LOCK = select(uptime).with_for_update()
_SET = update(uptime)
_SET_IF_NONE_RUNS = _SET.where(~_ANY_CLOCK_RUNS)


class Uptime:
    def __init__(self, database: Database, wall_clock: Callable[[], float] | None = None) -> None:
        """By default the wall clock is the database's, so all machines agree on the time."""
        self._wall_clock = wall_clock or time.time
        asks_database = not (wall_clock or database.is_sqlite)
        wall = cast(extract("epoch", func.clock_timestamp()), Double) if asks_database else null()
        self._read = Prepared(select(uptime.c.seconds, uptime.c.as_of, wall))
        # A new process may have replaced a dead one quickly. So until its first heartbeat, it takes
        # any gap for an outage unless another process is plainly beating.
        self._longest_gap = 2 * HEARTBEAT_SECONDS

    def moment(self, connection: Connection, *, is_starting: bool) -> Moment:
        """Read the uptime for a game. If its clock does not run yet, it may be the only one."""
        seconds, as_of, wall = self._row(connection)
        if is_starting and not connection.scalar(_ASK_IF_ANY_RUNS):
            return Moment(seconds)
        if wall - as_of > self._longest_gap:
            return Moment(seconds, RECONNECT_SECONDS)
        return Moment(seconds + max(wall - as_of, 0.0), max(as_of - wall, 0.0))

    def wake(self, connection: Connection) -> None:
        """Call this before a clock starts. If it is the only one, the gap before is no outage."""
        wall = self._row(connection)[2]
        connection.execute(_SET_IF_NONE_RUNS, {"as_of": wall})

    def beat(self, connection: Connection) -> float:
        """Bring the row up to date, and return the uptime."""
        connection.execute(_LOCK)
        seconds, as_of, wall = self._row(connection)
        if 0 <= wall - as_of <= self._longest_gap:
            seconds, as_of = seconds + wall - as_of, wall
        elif not wall < as_of <= wall + RECONNECT_SECONDS:  # Or the wall clock was set back.
            as_of = wall + RECONNECT_SECONDS
        connection.execute(_SET, {"seconds": seconds, "as_of": as_of})
        self._longest_gap = OUTAGE_SECONDS
        return seconds

    def needs_beat(self, connection: Connection) -> bool:
        """Whether any clock runs. An idle service writes nothing."""
        if not (is_needed := bool(connection.scalar(_ASK_IF_ANY_RUNS))):
            self._longest_gap = OUTAGE_SECONDS
        return is_needed

    def wall_clock(self, connection: Connection) -> float:
        return self._row(connection)[2]

    def _row(self, connection: Connection) -> tuple[float, float, float]:
        row = self._read.first(connection, {})
        assert row  # The migration adds it.
        seconds, as_of, wall = row
        return seconds, as_of, self._wall_clock() if wall is None else wall

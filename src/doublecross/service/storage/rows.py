"""Hosted games and their events, to and from the tables' rows."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, bindparam, select

from doublecross.engine import Level
from doublecross.games import Kind
from doublecross.games.boxes import Rule
from doublecross.games.setup import Setup
from doublecross.service.games.challenge import board_fields, compact_json
from doublecross.service.games.clock import Clock, TimeControl
from doublecross.service.games.events import Event
from doublecross.service.games.hosted import HostedGame
from doublecross.service.games.seats import Player
from doublecross.service.storage.prepared import Prepared
from doublecross.service.storage.tables import events, games

# Each of these fields is stored as it is, in the column of the same name.
_PLAIN_COLUMNS = [name for name in HostedGame.__annotations__ if name in games.c]
_COLUMNS = games.c.keys()
_EVENTS = select(*(events.c[name] for name in Event._fields)).where(
    events.c.game_id == bindparam("game")
)
_EVENTS_BETWEEN = _EVENTS.where(
    events.c.number > bindparam("after"), events.c.number <= bindparam("last")
).order_by(events.c.number)
_MOVE_BY_ID = Prepared(
    _EVENTS.where(events.c.seat == bindparam("seat"), events.c.move_id == bindparam("move_id"))
)


def by_name(row: Sequence[Any]) -> dict[str, Any]:
    """Return a whole row of the games table as a dictionary."""
    stored = dict(zip(_COLUMNS, row, strict=True))
    stored["is_over"] = bool(stored["is_over"])
    return stored


def game_in(stored: dict[str, Any]) -> HostedGame:
    players = tuple(
        Player(
            stored[f"name_{seat}"],
            tuple((stored[f"token_hash_{seat}"] or "").split()),
            Level(stored["computer_level"]) if seat == stored["computer_seat"] else None,
            tuple((stored[f"former_hashes_{seat}"] or "").split()),
        )
        for seat in (1, 2)
    )
    plain = {name: stored[name] for name in _PLAIN_COLUMNS}
    setup = setup_in(stored["board"], stored["start"])
    return HostedGame(setup=setup, players=players, clock=_clock_in(stored), **plain)


def _clock_in(stored: dict[str, Any]) -> Clock | None:
    if stored["clock_seconds"] is None:
        return None
    control = TimeControl(stored["clock_seconds"], stored["clock_increment"])
    left = stored["time_left_1"], stored["time_left_2"]
    return Clock(control, left, stored["clock_seat"], stored["flag_at"])


@lru_cache(1024)
def setup_in(board: str, start: str | None) -> Setup:
    fields = json.loads(board)
    rules = fields["rules"] and Rule(fields["rules"])
    return Setup(**fields | {"game": Kind(fields["game"]), "rules": rules}, start=start)


def changing_columns(game: HostedGame) -> dict[str, Any]:
    columns = {name: getattr(game, name) for name in _PLAIN_COLUMNS}
    for seat, player in enumerate(game.players, 1):
        hashes = " ".join(player.token_hashes) or None
        columns |= {f"name_{seat}": player.name, f"token_hash_{seat}": hashes}
        columns[f"former_hashes_{seat}"] = " ".join(player.former_hashes) or None
    if clock := game.clock:
        columns |= {
            "clock_seconds": clock.control.seconds,
            "clock_increment": clock.control.increment,
            "time_left_1": clock.left[0],
            "time_left_2": clock.left[1],
            "clock_seat": clock.running,
            "flag_at": clock.flag_at,
            "clock_runs": clock.running is not None,
        }
    return columns


def all_columns(game: HostedGame) -> dict[str, Any]:
    seat = game.computer_seat
    return changing_columns(game) | {
        "board": compact_json(board_fields(game.setup)),
        "start": game.setup.start,
        "computer_seat": seat,
        "computer_level": seat and game.player(seat).computer,
    }


def events_between(connection: Connection, game_id: str, after: int, last: int) -> list[Event]:
    found = connection.execute(_EVENTS_BETWEEN, {"game": game_id, "after": after, "last": last})
    return [Event(*row) for row in found]


def move_by_id(connection: Connection, game_id: str, seat: int, move_id: str) -> Event | None:
    asked = {"game": game_id, "seat": seat, "move_id": move_id}
    row = _MOVE_BY_ID.first(connection, asked)
    return Event(*row) if row else None

"""Everything that reads or changes a game, each change as one transaction.

A change begins by updating its game's row. That lock, in the database, is what serializes a game
across threads and processes.
"""

import json
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, bindparam, exc, func, insert, select, update

from doublecross.games import Game
from doublecross.games.errors import IllegalMoveError, MalformedMoveError
from doublecross.records.model import Record, Result
from doublecross.service import tokens
from doublecross.service.database import Database
from doublecross.service.models import (
    Board,
    Created,
    Joining,
    MoveResult,
    NewGame,
    NewMove,
    Player,
    Seat,
    State,
    owners_of,
    played,
    standing_of,
)
from doublecross.service.positions import Event, Positions, events_between
from doublecross.service.problems import ProblemError
from doublecross.service.tables import events, games

CHANNEL = "doublecross"

Charge = Callable[[str | None], object]
"""Told the computer's level, or None, just before work is accepted. It may refuse by raising."""

_THIS_GAME = games.c.id == bindparam("game")
_READ_GAME = select(games).where(_THIS_GAME)
_UPDATE_GAME = update(games).where(_THIS_GAME)
_LOCK_GAME = _UPDATE_GAME.values(
    last_event=games.c.last_event + 1, updated_at=bindparam("now")
).returning(games)
_EARLIER_MOVE = select(events.c.data).where(
    events.c.game_id == bindparam("game"),
    events.c.seat == bindparam("seat"),
    events.c.move_id == bindparam("move_id"),
)
_ADD_EVENT = insert(events)
_ADD_EVENT_AND_NOTIFY = _ADD_EVENT.returning(func.pg_notify(CHANNEL, bindparam("notice")))


@dataclass
class _Change:
    """A game, locked. Its row already counts the event to come; without one, all is undone."""

    connection: Connection
    row: Row[Any]
    event: Event | None = None

    def update(self, **values: object) -> None:
        self.connection.execute(_UPDATE_GAME, {"game": self.row.id, **values})

    def seat_of(self, token: str) -> int:
        for seat, stored in ((1, self.row.token_hash_1), (2, self.row.token_hash_2)):
            if tokens.matches(token, stored):
                return seat
        raise ProblemError("unauthorized", "that token holds no seat in this game")


def no_such_game() -> ProblemError:
    return ProblemError("game_not_found", "there is no game with that id")


class Store:
    def __init__(self, database: Database, announce: Callable[[str, Event], object]) -> None:
        """`announce` hears each event that this store has committed."""
        self.database = database
        self.name = secrets.token_hex(8)
        self._announce = announce
        self._positions = Positions()

    def create(self, request: NewGame, key: str, charge: Charge) -> Created:
        by_key = select(games).where(games.c.key_hash == tokens.hashed(key))
        request_hash = tokens.hashed(request.model_dump_json(exclude_defaults=True))
        with self.database.read() as connection:
            row = connection.execute(by_key).first()
        if row is None:
            charge(request.opponent if request.seat == 2 else None)
            try:
                with self.database.write() as connection:
                    row = _insert_game(connection, request, key, request_hash)
            except exc.IntegrityError:  # A retry overtook its first try.
                with self.database.read() as connection:
                    row = connection.execute(by_key).one()
        if row.request_hash != request_hash:
            raise ProblemError("key_reused", "that key has already created a different game")
        invite = None if request.opponent else tokens.derive(key, row.salt, "invite")
        token = tokens.derive(key, row.salt, "creator")
        return Created(id=row.id, seat=request.seat, token=token, invite=invite)

    def join(self, game_id: str, request: Joining, key: str) -> Seat:
        with self._changing(game_id) as change:
            row = change.row
            if not tokens.matches(request.invite, row.invite_hash):
                raise ProblemError("bad_invite", "that is not this game's invitation")
            token = tokens.derive(key, row.salt, "guest")
            if row.token_hash_1 is None or row.token_hash_2 is None:
                seat = 1 if row.token_hash_1 is None else 2
                self._take_seat(change, seat, token, request.name)
                return Seat(id=game_id, seat=seat, token=token)
            try:
                return Seat(id=game_id, seat=change.seat_of(token), token=token)
            except ProblemError:
                raise ProblemError("seat_taken", "somebody has already joined") from None

    def move(self, game_id: str, token: str | None, request: NewMove, charge: Charge) -> str:
        """Return the move's result as JSON. A token of None is the computer's."""
        with self._changing(game_id) as change:
            row = change.row
            seat = row.computer_seat if token is None else change.seat_of(token)
            asked = {"game": game_id, "seat": seat, "move_id": request.move_id}
            if earlier := change.connection.execute(_EARLIER_MOVE, asked).scalar():
                same = (request.move, request.move[2:] + request.move[:2])
                if json.loads(earlier)["move"] not in same:
                    raise ProblemError("move_id_reused", "that move_id was used for another move")
                return str(earlier)

            position = self._positions.of(game_id)
            with position.lock:
                game = position.at(change.connection, row, row.last_event - 1)
                _check_turn(row, game, seat, request.ply)
                result = _try_move(game, request.move)
            computer_is_next = not result.is_over and result.player == row.computer_seat
            if computer_is_next:
                charge(row.computer_level)
            if result.is_over or row.computer_seat:
                due_at = time.time() if computer_is_next else None
                change.update(is_over=result.is_over, computer_due_at=due_at)
            return self._add_event(change, "move", seat, result.model_dump_json(), request.move_id)

    def resign(self, game_id: str, token: str) -> State:
        with self._changing(game_id) as change:
            row, seat = change.row, change.seat_of(token)
            if row.resigned_seat != seat:
                if row.is_over:
                    raise ProblemError("game_over", "the game is already over")
                position = self._positions.of(game_id)
                with position.lock:
                    end = standing_of(position.at(change.connection, row, row.last_event - 1), seat)
                change.update(is_over=True, resigned_seat=seat, computer_due_at=None)
                self._add_event(change, "resign", seat, end.model_dump_json())
        return self.state(game_id)

    def rematch(self, game_id: str, token: str, charge: Charge) -> Seat:
        """The first player to ask creates the next game, with seats swapped; the other joins it."""
        with self._changing(game_id) as change:
            row, old_seat = change.row, change.seat_of(token)
            if not row.is_over:
                raise ProblemError("game_not_over", "a rematch can follow only a finished game")
            seat, name = 3 - old_seat, (row.name_1, row.name_2)[old_seat - 1]
            if row.rematch_id is None:
                request = NewGame(
                    **json.loads(row.board), name=name, seat=seat, opponent=row.computer_level
                )
                charge(request.opponent if seat == 2 else None)
                created = _insert_game(change.connection, request, token, None)
                change.update(rematch_id=created.id)
                self._add_event(change, "rematch", old_seat, json.dumps({"id": created.id}))
        with self._changing(row.rematch_id or created.id) as change:
            new_token = tokens.derive(token, change.row.salt, "creator")
            if (change.row.token_hash_1, change.row.token_hash_2)[seat - 1] is None:
                self._take_seat(change, seat, new_token, name)
            return Seat(id=change.row.id, seat=seat, token=new_token)

    def state(self, game_id: str) -> State:
        row, game = self.load(game_id)
        return State(
            **dict(standing_of(game, row.resigned_seat)),
            **json.loads(row.board),
            id=game_id,
            players=_players(row),
            moves=[list(move) for move in game.history],
            movers=game.movers,
            owners=owners_of(game),
            last_event_id=row.last_event,
            rematch=row.rematch_id,
        )

    def record(self, game_id: str) -> Record:
        row, game = self.load(game_id)
        first, second = (
            f"computer ({player.computer})" if player.computer else player.name or ""
            for player in _players(row)
        )
        result = Result(3 - row.resigned_seat, "resignation") if row.resigned_seat else None
        return Record(game, (first, second), result)

    def load(self, game_id: str) -> tuple[Row[Any], Game]:
        position = self._positions.of(game_id)
        with self.database.read() as connection, position.lock:
            row = _found(connection.execute(_READ_GAME, {"game": game_id}).first())
            return row, position.at(connection, row, row.last_event).copy()

    def progress(self, game_id: str) -> tuple[int, bool]:
        """The number of the game's last event, and whether it is over."""
        with self.database.read() as connection:
            row = _found(connection.execute(_READ_GAME, {"game": game_id}).first())
        return row.last_event, row.is_over

    def events_after(self, game_id: str, after: int) -> tuple[list[Event], bool]:
        """The events, and whether the game is over with them."""
        last, is_over = self.progress(game_id)
        with self.database.read() as connection:
            return events_between(connection, game_id, after, last), is_over

    @contextmanager
    def _changing(self, game_id: str) -> Iterator[_Change]:
        with self.database.write() as connection:
            row = connection.execute(_LOCK_GAME, {"game": game_id, "now": time.time()}).first()
            change = _Change(connection, _found(row))
            yield change
            if change.event is None:
                connection.rollback()
                return
        position = self._positions.of(game_id)
        with position.lock:
            position.apply(change.event)
        self._announce(game_id, change.event)

    def _add_event(
        self, change: _Change, kind: str, seat: int, data: str, move_id: str | None = None
    ) -> str:
        row = change.row
        change.event = Event(row.last_event, kind, data)
        values = {"game_id": row.id, "seat": seat, "move_id": move_id, **change.event._asdict()}
        if self.database.is_sqlite:
            change.connection.execute(_ADD_EVENT, values)
        else:
            notice = f"{self.name} {row.id} {row.last_event}"
            change.connection.execute(_ADD_EVENT_AND_NOTIFY, values | {"notice": notice})
        return data

    def _take_seat(self, change: _Change, seat: int, token: str, name: str | None) -> None:
        change.update(**{f"token_hash_{seat}": tokens.hashed(token), f"name_{seat}": name})
        self._add_event(change, "join", seat, json.dumps({"seat": seat, "name": name}))


def _found(row: Row[Any] | None) -> Row[Any]:
    if row is None:
        raise no_such_game()
    return row


def _insert_game(
    connection: Connection, request: NewGame, key: str, request_hash: str | None
) -> Row[Any]:
    """A rematch has no `request_hash`: it is found through the game before, and invites nobody."""
    salt, now = tokens.random_key(), time.time()
    invites = request_hash and not request.opponent
    values = {
        "id": secrets.token_hex(10),
        "board": request.model_dump_json(include=set(Board.model_fields)),
        "salt": salt,
        "key_hash": tokens.hashed(key) if request_hash else None,
        "request_hash": request_hash,
        "invite_hash": tokens.hashed(tokens.derive(key, salt, "invite")) if invites else None,
        f"token_hash_{request.seat}": tokens.hashed(tokens.derive(key, salt, "creator")),
        f"name_{request.seat}": request.name,
        "computer_seat": 3 - request.seat if request.opponent else None,
        "computer_level": request.opponent,
        "computer_due_at": now if request.opponent and request.seat == 2 else None,
        "last_event": 0,
        "is_over": False,
        "updated_at": now,
    }
    return connection.execute(insert(games).returning(games), values).one()


def _players(row: Row[Any]) -> list[Player]:
    seats = ((1, row.name_1, row.token_hash_1), (2, row.name_2, row.token_hash_2))
    return [
        Player(
            name=name,
            joined=token_hash is not None or seat == row.computer_seat,
            computer=row.computer_level if seat == row.computer_seat else None,
        )
        for seat, name, token_hash in seats
    ]


def _check_turn(row: Row[Any], game: Game, seat: int, ply: int | None) -> None:
    if row.is_over:
        raise ProblemError("game_over", "the game is already over")
    if ply not in (None, game.ply):
        raise ProblemError("stale_ply", f"the game has {game.ply} moves")
    if game.player != seat:
        raise ProblemError("not_your_turn", f"player {game.player} is to move")


def _try_move(game: Game, move: list[int]) -> MoveResult:
    """What the move would do. The game is left as it was, since nothing is committed yet."""
    try:
        result = played(game, move)
    except MalformedMoveError as error:
        raise ProblemError("malformed_move", str(error)) from None
    except IllegalMoveError as error:
        raise ProblemError("illegal_move", str(error)) from None
    game.undo()
    return result

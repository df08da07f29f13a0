"""The routes of rooms."""

import json
import re
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from functools import partial
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.sse import format_sse_event

from doublecross.service.analysis.answers import GameRecord
from doublecross.service.games import tokens
from doublecross.service.http.problems import PROBLEMS
from doublecross.service.http.requests import (
    NEEDS_TOKEN,
    Key,
    base_url,
    client_of,
    optional_token,
    service_of,
    stream_slot,
    token_of,
)
from doublecross.service.http.rooms.bodies import (
    AboutEvent,
    AboutMember,
    CreatedRoom,
    Entering,
    Forfeiting,
    GameEvent,
    Membership,
    NewRoom,
    RoomEvent,
    Seeking,
    Starting,
)
from doublecross.service.http.streams import EVENT_STREAM, JSON_LINES, server_sent_events, stream_of
from doublecross.service.lobby.feeds import take_snapshot
from doublecross.service.problems import no_such_room
from doublecross.service.rooms.room import Room, Wish
from doublecross.service.rooms.standings import as_csv
from doublecross.service.rooms.views import RoomGame, RoomState, RoomSummary

T = TypeVar("T")
OfEvent = Annotated[int | None, Query(ge=1, description="Only the games of this timed event.")]

_RECORDS_A_READ = 20
_ACTION: dict[str, Any] = {"status_code": 204, "openapi_extra": NEEDS_TOKEN}
_CSV = {"content": {"text/csv": {"schema": {"type": "string"}}}}

router = APIRouter(prefix="/api/rooms", responses=PROBLEMS)


def _checked(room_id: str) -> str:
    if not re.fullmatch("[0-9a-f]{20}", room_id):
        raise no_such_room()
    return room_id


async def _perform(request: Request, action: Callable[..., T], id: str, *arguments: object) -> T:
    service = service_of(request)
    service.charge_room_request(client_of(request))
    return await service.database_threads.write_in_turn(_checked(id), action, id, *arguments)


async def _read(request: Request, id: str, event: int | None) -> Room:
    service = service_of(request)
    room, _ = await service.database_threads.read(service.lobby.store.room, _checked(id))
    room.check_event(event)
    return room


def _as_file(room: Room, event: int | None, suffix: str) -> dict[str, str]:
    name = f"doublecross-room-{room.id}" + (f"-event-{event}" if event else "")
    return {"Content-Disposition": f'attachment; filename="{name}.{suffix}"'}


def _as_json(view: object) -> str:
    return json.dumps(view, default=vars, separators=(",", ":"))


def _encoded(change: RoomSummary | RoomGame) -> bytes:
    name = "game" if isinstance(change, RoomGame) else "room"
    return format_sse_event(event=name, data_str=_as_json(change))


@router.post("", status_code=201)
async def create_room(
    body: NewRoom, request: Request, response: Response, key: Key = None
) -> CreatedRoom:
    """Make a room, and become its host."""
    service, base = service_of(request), base_url(request)
    work = partial(service.lobby.create, body.settings(), key or tokens.random_key())
    id, token = await service.change(client_of(request), work, new_game=True)
    response.headers["Location"] = f"{base}/api/rooms/{id}"
    return CreatedRoom(id=id, token=token, url=f"{base}/#room={id}")


@router.get("/{id}", response_model=RoomState)
async def room_state(id: str, request: Request) -> Response:
    """The room's members, games and standings. A member's token also marks them as present."""
    service, id = service_of(request), _checked(id)

    def read() -> str:
        snapshot = take_snapshot(service.lobby, id)
        return _as_json(RoomState(**vars(snapshot.summary), games=list(snapshot.games.values())))

    text = await service.database_threads.read(read)
    service.upkeep.see(id, optional_token(request))
    return Response(text, media_type="application/json")


@router.get(
    "/{id}/events",
    dependencies=[Depends(stream_slot)],
    **stream_of(RoomEvent | GameEvent, EVENT_STREAM),
)
async def room_events(id: str, request: Request) -> Response:
    """Server-Sent Events of the room and each of its games, at first and whenever they change."""
    service = service_of(request)
    await service.database_threads.read(service.lobby.store.revision, _checked(id))

    async def changes() -> AsyncGenerator[list[RoomSummary | RoomGame]]:
        with service.upkeep.seeing(id, optional_token(request)):
            async with aclosing(service.feeds.stream(id)) as batches:
                async for batch in batches:
                    yield batch

    return server_sent_events(changes(), _encoded)


@router.get("/{id}/records", **stream_of(GameRecord, JSON_LINES))
async def room_records(id: str, request: Request, event: OfEvent = None) -> Response:
    """The finished games, as a file that `doublecross judge` reads."""
    service, room = service_of(request), await _read(request, id, event)
    finished = [each for each in room.pairings if each.ending and event in (None, each.event)]
    # The file is put together first, so that a failure is an error and never a shorter file.
    text = ""
    for start in range(0, len(finished), _RECORDS_A_READ):
        some = finished[start : start + _RECORDS_A_READ]
        text += await service.database_threads.read(service.lobby.records, room, some)
    return Response(text, headers=_as_file(room, event, "jsonl"), media_type=JSON_LINES)


@router.get("/{id}/standings", response_class=Response, responses={200: _CSV})
async def room_standings(id: str, request: Request, event: OfEvent = None) -> Response:
    """The standings, as CSV for a spreadsheet."""
    room = await _read(request, id, event)
    return Response(as_csv(room, event), 200, _as_file(room, event, "csv"), "text/csv")


@router.post("/{id}/join")
async def enter(id: str, body: Entering, request: Request, key: Key = None) -> Membership:
    """Become a member."""
    join, key = service_of(request).lobby.join, key or tokens.random_key()
    member, name, token = await _perform(request, join, id, body.name, body.is_bot, key)
    return Membership(member=member, name=name, token=token)


@router.post("/{id}/seek", **_ACTION)
async def seek(id: str, body: Seeking, request: Request) -> None:
    """Ask for one game, against anybody or one member. Challenge a challenger to accept."""
    wish = Wish(body.opponent, body.games, body.event)
    await _perform(request, service_of(request).lobby.seek, id, token_of(request), wish)


@router.post("/{id}/withdraw", **_ACTION)
async def withdraw(id: str, request: Request) -> None:
    """Stop asking for a game."""
    await _perform(request, service_of(request).lobby.withdraw, id, token_of(request))


@router.post("/{id}/decline", **_ACTION)
async def decline_challenge(id: str, body: AboutMember, request: Request) -> None:
    """Turn down a member's challenge."""
    await _perform(request, service_of(request).lobby.decline, id, token_of(request), body.member)


@router.post("/{id}/forfeit", **_ACTION)
async def forfeit(id: str, body: Forfeiting, request: Request) -> None:
    """Lose your game because you cannot go on, as a bot does when it fails."""
    await _perform(request, service_of(request).lobby.forfeit, id, token_of(request), body.game)


@router.post("/{id}/start", **_ACTION)
async def start_event(id: str, body: Starting, request: Request) -> None:
    """Start the next timed event. Only the host may."""
    lobby = service_of(request).lobby
    await _perform(request, lobby.start_event, id, token_of(request), body.event, body.seconds)


@router.post("/{id}/end", **_ACTION)
async def end_event(id: str, body: AboutEvent, request: Request) -> None:
    """End a timed event early. Its games in progress still count. Only the host may."""
    await _perform(request, service_of(request).lobby.end_event, id, token_of(request), body.event)


@router.post("/{id}/remove", **_ACTION)
async def remove_member(id: str, body: AboutMember, request: Request) -> None:
    """Remove a member, who forfeits any game in progress. Only the host may."""
    await _perform(request, service_of(request).lobby.remove, id, token_of(request), body.member)

"""The routes of hosted games."""

import re
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError

from doublecross.records.formats import record
from doublecross.service.analysis.answers import GameRecord
from doublecross.service.analysis.explanations import Hint
from doublecross.service.games import tokens
from doublecross.service.games.seats import Credentials
from doublecross.service.games.standing import MoveResult
from doublecross.service.http.analysis_jobs import hint_for
from doublecross.service.http.bodies import (
    GAME_EVENT,
    Created,
    Declining,
    Joining,
    NewGame,
    NewMove,
    Seat,
    State,
    Takeback,
    Undoing,
    state_of,
)
from doublecross.service.http.problems import PROBLEMS
from doublecross.service.http.requests import (
    NEEDS_TOKEN,
    Key,
    base_url,
    client_of,
    service_of,
    stream_slot,
    token_of,
)
from doublecross.service.http.streams import EVENT_STREAM, game_event, server_sent_events, stream_of
from doublecross.service.problems import ProblemError, no_such_game

_LOCATION = {"Location": {"description": "The game's URL.", "schema": {"type": "string"}}}

router = APIRouter(prefix="/api", responses=PROBLEMS)


def _checked(game_id: str) -> str:
    if not re.fullmatch("[0-9a-f]{20}", game_id):
        raise no_such_game()
    return game_id


def _with_invitation(request: Request, credentials: Credentials, invite: str | None) -> Created:
    # Browsers never send a fragment, so the secret reaches no log.
    url = invite and f"{base_url(request)}/#game={credentials.id}&invite={invite}"
    return Created(**credentials._asdict(), invite=invite, invite_url=url)


class _MoveRoute(APIRoute):
    """Hands a valid move straight to `move`, since FastAPI's way of finding its arguments costs
    nearly as much as playing it. Anything else goes to FastAPI, which words the refusal.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        ordinary = super().get_route_handler()

        async def handle(request: Request) -> Response:
            if request.headers.get("content-type") != "application/json":
                return await ordinary(request)
            try:
                body = NewMove.model_validate_json(await request.body())
            except ValidationError:
                return await ordinary(request)
            return await move(request.path_params["id"], body, request)

        return handle


async def move(id: str, body: NewMove, request: Request) -> Response:
    """Play a move. A retry under the same `move_id` gets the first answer."""
    service = service_of(request)
    work = partial(
        service.host.move, _checked(id), token_of(request), body.move, body.move_id, body.ply
    )
    return Response(await service.change(client_of(request), work), media_type="application/json")


router.add_api_route(
    "/games/{id}/moves",
    move,
    methods=["POST"],
    response_model=MoveResult,
    openapi_extra=NEEDS_TOKEN,
    route_class_override=_MoveRoute,
)


@router.post("/games", status_code=201, responses={201: {"headers": _LOCATION}})
async def create(body: NewGame, request: Request, response: Response, key: Key = None) -> Created:
    """Start a game and take a seat in it."""
    service = service_of(request)
    work = partial(service.host.create, body.challenge(), key or tokens.random_key())
    credentials, invite = await service.change(client_of(request), work, new_game=True)
    response.headers["Location"] = f"{base_url(request)}/api/games/{credentials.id}"
    return _with_invitation(request, credentials, invite)


@router.post("/games/{id}/join")
async def join(id: str, body: Joining, request: Request, key: Key = None) -> Seat:
    """Take the other seat."""
    service, key = service_of(request), key or tokens.random_key()
    credentials = await service.database_threads.write(
        service.host.join, _checked(id), body.invite, body.name, key
    )
    return Seat(**credentials._asdict())


@router.post("/games/{id}/undo", openapi_extra=NEEDS_TOKEN)
async def undo(id: str, body: Undoing, request: Request) -> State:
    """Take back your last move, with no offer. A retry takes back nothing more."""
    service = service_of(request)
    work = partial(service.host.undo, _checked(id), token_of(request), body.undo_id, body.ply)
    await service.database_threads.write(work, body.other_token)
    return await state(id, request)


@router.post("/games/{id}/takeback", openapi_extra=NEEDS_TOKEN)
async def takeback(id: str, body: Takeback, request: Request) -> State:
    """Ask the other person to let you take back your last move, or answer them. Safe to retry."""
    service = service_of(request)
    work = partial(service.host.takeback, _checked(id), token_of(request))
    await service.database_threads.write(work, body.step, body.takeback_id, body.ply)
    return await state(id, request)


@router.post("/games/{id}/transfer", openapi_extra=NEEDS_TOKEN)
async def transfer(id: str, request: Request, key: Key = None) -> Seat:
    """Trade your seat's token for a new one, so that no other device holds the seat."""
    service = service_of(request)
    work = partial(
        service.host.transfer, _checked(id), token_of(request), key or tokens.random_key()
    )
    return Seat(**(await service.database_threads.write(work))._asdict())


@router.post("/games/{id}/hint", response_model=Hint, openapi_extra=NEEDS_TOKEN)
async def hint(id: str, request: Request) -> Response:
    """A move for you against the computer, and what it does."""
    service = service_of(request)
    id, token = _checked(id), token_of(request)
    game, position = await service.database_threads.read(service.store.game_and_position, id)
    game.check_hint(position, game.seat_of(token))
    return await hint_for(request, record.write(game.record(position)), None)


@router.post("/games/{id}/resign", openapi_extra=NEEDS_TOKEN)
async def resign(id: str, request: Request) -> State:
    """Give the game up. Safe to retry."""
    service = service_of(request)
    await service.database_threads.write(service.host.resign, _checked(id), token_of(request))
    return await state(id, request)


@router.post("/games/{id}/rematch", openapi_extra=NEEDS_TOKEN)
async def rematch(id: str, request: Request) -> Seat:
    """Take your seat in the next game, with sides swapped. Safe to retry."""
    service = service_of(request)
    work = partial(service.host.rematch, _checked(id), token_of(request))
    credentials, invite = await service.change(client_of(request), work, new_game=True)
    return _with_invitation(request, credentials, invite)


@router.post("/games/{id}/decline", openapi_extra=NEEDS_TOKEN)
async def decline(id: str, body: Declining, request: Request) -> State:
    """Turn down this game's rematch, or withdraw your offer of it. Safe to retry."""
    service = service_of(request)
    work = partial(service.host.decline, _checked(id), token_of(request), body.rematch)
    await service.database_threads.write(work)
    return await state(id, request)


@router.get("/games/{id}")
async def state(id: str, request: Request) -> State:
    """The whole game, for anybody who knows its id."""
    service = service_of(request)
    load = partial(service.store.snapshot, _checked(id))
    return await service.database_threads.read(lambda: state_of(*load()))


@router.get("/games/{id}/record", response_model=GameRecord)
async def download(id: str, request: Request) -> Response:
    """The game as a file that `doublecross judge` reads."""
    service, id = service_of(request), _checked(id)
    game, position = await service.database_threads.read(service.store.game_and_position, id)
    headers = {"Content-Disposition": f'attachment; filename="doublecross-{id}.json"'}
    text = record.write(game.record(position)) + "\n"
    return Response(text, headers=headers, media_type="application/json")


@router.get(
    "/games/{id}/events",
    dependencies=[Depends(stream_slot)],
    responses={204: {"description": "The game is over, and you have seen all of it."}},
    **stream_of(GAME_EVENT, EVENT_STREAM),
)
async def events(
    id: str,
    request: Request,
    after: Annotated[int, Query(ge=0, description="The id of the last event that you have.")] = 0,
    last_event_id: Annotated[int | None, Header(ge=0, description="Overrides `after`.")] = None,
    presence: Annotated[bool, Query(description="Whether to be told who is connected.")] = False,
) -> Response:
    """Server-Sent Events of all that happens in the game, until it is over.

    Send your seat's token to be shown as connected.
    """
    service = service_of(request)
    cursor = after if last_event_id is None else last_event_id
    game = await service.database_threads.read(service.store.game, _checked(id))
    seat = 0
    try:
        seat = game.seat_of(token_of(request))
    except ProblemError as problem:  # Anybody may watch, whatever a proxy has put in the header.
        if problem.code == "seat_moved":
            raise
    if cursor > game.last_event:
        raise ProblemError("invalid_request", f"this game's last event is number {game.last_event}")
    if game.is_over and cursor == game.last_event:
        return Response(status_code=204)
    return server_sent_events(service.presence.stream(id, cursor, seat, tells=presence), game_event)


@router.get("/health")
async def health(request: Request) -> dict[str, str]:
    """200 while the database answers, and is not read-only."""
    service = service_of(request)
    await service.database_threads.read(service.store.database.ping)
    return {"status": "ok"}

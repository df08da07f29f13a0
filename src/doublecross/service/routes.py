"""The routes of hosted games."""

import re
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from sqlalchemy import select

from doublecross.records.formats import record
from doublecross.service import tokens
from doublecross.service.context import Service
from doublecross.service.models import Created, Joining, MoveResult, NewGame, NewMove, Seat, State
from doublecross.service.problems import MEDIA_TYPE, ProblemError
from doublecross.service.store import no_such_game

Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        pattern=r"^[!-~]{16,100}$",
        description="Makes a retry get the first answer. Whoever knows it can take the seat, "
        "so make it random, such as a UUID.",
    ),
]
_NEEDS_TOKEN: dict[str, Any] = {"security": [{"seat": []}]}
_PROBLEM = {
    "description": "A problem, with a stable `code`.",
    "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
}
PROBLEMS: dict[int | str, dict[str, Any]] = {"4XX": _PROBLEM, "503": _PROBLEM}
STREAM_HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}

router = APIRouter(prefix="/api", responses=PROBLEMS)

# These are plain functions because FastAPI's dependencies cost more than a move does.


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def client_of(request: Request) -> str:
    return request.client.host if request.client else ""


def _token(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise ProblemError("unauthorized", "send your seat's token as Authorization: Bearer TOKEN")
    return token.strip()


def _checked(game_id: str) -> str:
    if not re.fullmatch("[0-9a-f]{20}", game_id):
        raise no_such_game()
    return game_id


@router.post("/games/{id}/moves", response_model=MoveResult, openapi_extra=_NEEDS_TOKEN)
async def move(id: str, body: NewMove, request: Request) -> Response:
    """Play a move. A retry under the same `move_id` gets the first answer."""
    service = service_of(request)
    work = partial(service.store.move, _checked(id), _token(request), body)
    return Response(await service.change(client_of(request), work), media_type="application/json")


@router.post("/games", status_code=201)
async def create(body: NewGame, request: Request, response: Response, key: Key = None) -> Created:
    """Start a game and take a seat in it."""
    service = service_of(request)
    work = partial(service.store.create, body, key or tokens.random_key())
    created = await service.change(client_of(request), work, new_game=True)
    base = (service.settings.public_url or str(request.base_url)).rstrip("/")
    if created.invite:
        # Browsers never send a fragment, so the secret reaches no log.
        created.invite_url = f"{base}/#game={created.id}&invite={created.invite}"
    response.headers["Location"] = f"{base}/api/games/{created.id}"
    return created


@router.post("/games/{id}/join")
async def join(id: str, body: Joining, request: Request, key: Key = None) -> Seat:
    """Take the other seat."""
    service = service_of(request)
    work = partial(service.store.join, _checked(id), body, key or tokens.random_key())
    return await service.gateway.run(work)


@router.post("/games/{id}/resign", openapi_extra=_NEEDS_TOKEN)
async def resign(id: str, request: Request) -> State:
    """Give the game up. Safe to retry."""
    service = service_of(request)
    return await service.gateway.run(partial(service.store.resign, _checked(id), _token(request)))


@router.post("/games/{id}/rematch", openapi_extra=_NEEDS_TOKEN)
async def rematch(id: str, request: Request) -> Seat:
    """Take your seat in the next game, with sides swapped. Safe to retry."""
    service = service_of(request)
    work = partial(service.store.rematch, _checked(id), _token(request))
    return await service.change(client_of(request), work, new_game=True)


@router.get("/games/{id}")
async def state(id: str, request: Request) -> State:
    """The whole game, for anybody who knows its id."""
    service = service_of(request)
    return await service.gateway.run(partial(service.store.state, _checked(id)))


@router.get("/games/{id}/record", response_model=dict[str, Any])
async def download(id: str, request: Request) -> Response:
    """The game as a file that `doublecross judge` reads."""
    service = service_of(request)
    found = await service.gateway.run(partial(service.store.record, _checked(id)))
    headers = {"Content-Disposition": f'attachment; filename="doublecross-{id}.json"'}
    return Response(record.write(found) + "\n", headers=headers, media_type="application/json")


@router.get(
    "/games/{id}/events",
    response_class=StreamingResponse,
    responses={
        200: {"content": {"text/event-stream": {"schema": {"type": "string"}}}},
        204: {"description": "The game is over, and you have seen all of it."},
    },
)
async def events(
    id: str,
    request: Request,
    after: Annotated[int, Query(ge=0, description="The id of the last event that you have.")] = 0,
    last_event_id: Annotated[int | None, Header(ge=0, description="Overrides `after`.")] = None,
) -> Response:
    """Server-Sent Events named `join`, `move`, `resign` and `rematch`, until the game is over."""
    service = service_of(request)
    cursor = after if last_event_id is None else last_event_id
    last, is_over = await service.gateway.run(partial(service.store.progress, _checked(id)))
    if cursor > last:
        raise ProblemError("invalid_request", f"this game's last event is number {last}")
    if is_over and cursor == last:
        return Response(status_code=204)
    return StreamingResponse(
        service.hub.stream(service.store, id, cursor),
        media_type="text/event-stream",
        headers=STREAM_HEADERS,
    )


@router.get("/health")
async def health(request: Request) -> dict[str, str]:
    """200 while the database answers."""
    service = service_of(request)

    def ask() -> None:
        with service.store.database.read() as connection:
            connection.execute(select(1))

    await service.gateway.run(ask)
    return {"status": "ok"}

"""What routes take from a request. These are plain functions because FastAPI's dependencies cost
more than a move does."""

import re
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import Header, Request
from starlette.types import Scope

from doublecross.render.escaping import printable
from doublecross.service.problems import ProblemError
from doublecross.service.rate_limits import client_key
from doublecross.service.running import Service

Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        pattern=r"^[!-~]{16,100}$",
        description="Makes a retry get the first answer. Whoever knows it can take the seat, "
        "so make it random, such as a UUID.",
    ),
]
NEEDS_TOKEN: dict[str, Any] = {"security": [{"seat": []}]}


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def address_in(scope: Scope) -> str:
    """Return the client's address for a log. Behind a proxy it is text from a header."""
    return printable(scope["client"][0][:45]) if scope.get("client") else "-"


def client_of(request: Request) -> str:
    return client_key(request.client.host if request.client else "")


def optional_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return (token.strip() or None) if scheme.lower() == "bearer" else None


def token_of(request: Request) -> str:
    if not (token := optional_token(request)):
        raise ProblemError("unauthorized", "send your token as Authorization: Bearer TOKEN")
    return token


def base_url(request: Request) -> str:
    if public_url := service_of(request).settings.public_url:
        return public_url.rstrip("/")
    # Any client may set this header, as it may set Host: the URL goes back only to that client.
    prefix = request.headers.get("x-forwarded-prefix", "").rstrip("/")
    is_path = re.fullmatch(r"(/[\w.~%-]+)+", prefix, re.ASCII)
    return str(request.base_url).rstrip("/") + (prefix if is_path else "")


async def stream_slot(request: Request) -> AsyncIterator[None]:
    """Count an open stream. FastAPI keeps a dependency open until the answer has ended."""
    with service_of(request).stream_limiter.slot(client_of(request)):
        yield

"""Middleware that reports each request and its answer, in terms that can hold no secret.

A URL is never reported. The id in it lets anybody watch a game or enter a room, and a link that
some program has mangled can carry an invitation in its path or its query.
"""

import time
from collections.abc import Callable, Sequence
from http import HTTPMethod
from typing import NamedTuple

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from doublecross.service.http.requests import address_in


class Exchange(NamedTuple):
    address: str
    method: str
    route: str
    """The route's pattern, such as `/api/games/{id}`, or `-` if the request reached none."""
    status: int
    seconds: float
    """The time until the answer began. A stream goes on after that."""


Observer = Callable[[Exchange], None]


def observed(app: ASGIApp, observers: Sequence[Observer]) -> ASGIApp:
    async def observing(scope: Scope, receive: Receive, send: Send) -> None:
        started = time.monotonic()

        async def report_and_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                exchange = Exchange(
                    address_in(scope),
                    scope["method"] if scope["method"] in HTTPMethod.__members__ else "-",
                    _route_in(scope),
                    message["status"],
                    time.monotonic() - started,
                )
                for observer in observers:
                    observer(exchange)
            await send(message)

        await app(scope, receive, report_and_send)

    return observing if observers else app


def _route_in(scope: Scope) -> str:
    if route := scope.get("route"):
        return str(route.path_format)
    # The page's files are not a route but a mount, which leaves its path here.
    return f"{mount}/{{path}}" if (mount := scope.get("root_path")) else "-"

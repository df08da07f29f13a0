"""Middleware that limits the size of a body, and answers HEAD, which FastAPI does not do itself."""

from starlette.datastructures import Headers
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from doublecross.service.http.problems import problem_response, too_large

_BODY_BYTES, _ANALYSIS_BODY_BYTES = 16 * 1024, 256 * 1024


def limit_bodies(app: ASGIApp) -> ASGIApp:
    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        limit = _ANALYSIS_BODY_BYTES if "/api/analysis/" in scope["path"] else _BODY_BYTES
        # Starlette counts the bytes. But it refuses a stated length in plain text, and only after
        # a route that reads no body, such as resigning, has done its work.
        if int(Headers(scope=scope).get("content-length", 0)) > limit:
            return await problem_response(too_large(limit))(scope, receive, send)
        return await RequestBodyLimitMiddleware(app, limit)(scope, receive, send)

    return limited


def answer_head(app: ASGIApp) -> ASGIApp:
    async def answering(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_no_body(message: Message) -> None:
            if message["type"] == "http.response.start":
                scope.update(as_get, method="HEAD")  # The access log reads the route from it.
                await send(message)
                await send({"type": "http.response.body"})  # This ends an event stream too.

        if scope.get("method") == "HEAD":
            as_get = {**scope, "method": "GET"}
            await app(as_get, receive, send_no_body)
        else:
            await app(scope, receive, send)

    return answering

"""Middleware that answers HEAD on every GET route, which FastAPI does not do itself."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send


def answer_head(app: ASGIApp) -> ASGIApp:
    async def answering(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_no_body(message: Message) -> None:
            if message["type"] == "http.response.start":
                await send(message)
                await send({"type": "http.response.body"})  # This ends an event stream too.

        if scope.get("method") == "HEAD":
            await app({**scope, "method": "GET"}, receive, send_no_body)
        else:
            await app(scope, receive, send)

    return answering

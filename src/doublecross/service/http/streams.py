"""Answers that are sent a piece at a time."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from typing import Any, TypeVar

from fastapi import Response
from fastapi.responses import JSONResponse, StreamingResponse
from fastapi.sse import KEEPALIVE_COMMENT, EventSourceResponse, format_sse_event

from doublecross.service.analysis.answers import Failure
from doublecross.service.games.events import Event
from doublecross.service.problems import ProblemError, log

T = TypeVar("T")

JSON_LINES, EVENT_STREAM = "application/x-ndjson", "text/event-stream"
_HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}


def stream_of(items: object, media_type: str) -> dict[str, Any]:
    """Return the arguments that describe a streaming route in the OpenAPI document.

    OpenAPI 3.1 has no way to describe a sequence, so the schema is that of one line or event.
    FastAPI takes the media type from the response class, and uses the model only for a JSON one.
    """
    return {
        "response_class": type("Stream", (JSONResponse,), {"media_type": media_type}),
        "response_model": items,
        "response_description": "A stream. The schema is that of each of its lines or events.",
    }


def json_lines(lines: AsyncIterator[str]) -> Response:
    """Stream JSON lines. The HTTP status is sent first, so a later failure is the last line."""

    async def with_failure_line() -> AsyncIterator[str]:
        try:
            async for line in lines:
                yield line
            return
        except ProblemError as problem:
            failure = Failure(code=problem.code, detail=str(problem))
        except Exception:
            log.exception("An analysis failed")
            failure = Failure(code="internal_error", detail="the server's log has the cause")
        yield failure.model_dump_json() + "\n"

    return StreamingResponse(with_failure_line(), headers=_HEADERS, media_type=JSON_LINES)


def server_sent_events(batches: AsyncGenerator[list[T]], encode: Callable[[T], bytes]) -> Response:
    """Stream events. An empty batch is sent as a comment, which keeps the connection alive.

    A route that yields would have FastAPI time the comments, but its task for that fails with a
    traceback whenever a client hangs up with events still to be sent.
    """

    async def pieces() -> AsyncIterator[bytes]:
        yield format_sse_event(comment="connected")
        async with aclosing(batches):
            async for events in batches:
                yield b"".join(map(encode, events)) or KEEPALIVE_COMMENT

    return EventSourceResponse(pieces(), headers=_HEADERS)


def game_event(event: Event) -> bytes:
    id = str(event.number) if event.number else None
    return format_sse_event(id=id, event=event.kind, data_str=event.data)

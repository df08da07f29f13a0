"""Refusals, as RFC 9457 problem details. Clients rely on the codes, so none may change."""

import math
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse

from doublecross.service.http.requests import address_in
from doublecross.service.http.validation import invalid_request
from doublecross.service.problems import ProblemError, log_refusal

STATUS_OF = {
    "bad_request": 400,
    "unauthorized": 401,
    "seat_moved": 401,
    "bad_invite": 403,
    "host_only": 403,
    "removed": 403,
    "game_not_found": 404,
    "room_not_found": 404,
    "not_found": 404,
    "method_not_allowed": 405,
    "seat_taken": 409,
    "declined": 409,
    "not_your_turn": 409,
    "stale_ply": 409,
    "game_over": 409,
    "game_not_over": 409,
    "nothing_to_undo": 409,
    "no_offer": 409,
    "computer_only": 409,
    "name_taken": 409,
    "room_full": 409,
    "already_playing": 409,
    "event_running": 409,
    "body_too_large": 413,
    "invalid_request": 422,
    "invalid_record": 422,
    "malformed_move": 422,
    "illegal_move": 422,
    "move_id_reused": 422,
    "key_reused": 422,
    "unproven": 422,
    "rate_limited": 429,
    "internal_error": 500,
    "database_unavailable": 503,
    "engine_busy": 503,
    "too_many_streams": 503,
}
_MEDIA_TYPE = "application/problem+json"
_PROBLEM = {
    "description": "A problem, with a stable `code`.",
    "headers": {"Retry-After": {"description": "In seconds.", "schema": {"type": "integer"}}},
    "content": {_MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
}
PROBLEMS: dict[int | str, dict[str, Any]] = {"4XX": _PROBLEM, "500": _PROBLEM, "503": _PROBLEM}


class Problem(BaseModel):
    type: str
    title: str
    status: int
    code: str = Field(description="Stable: branch on this, not on the detail.")
    detail: str
    field: str | None = Field(description="The part of the request at fault, if it is one.")


def problem_response(error: ProblemError) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if STATUS_OF[error.code] == 401 else {}
    if error.retry_after is not None:
        headers["Retry-After"] = str(math.ceil(error.retry_after))
    if error.code in ("rate_limited", "too_many_streams"):
        headers["Connection"] = "close"  # Otherwise a refused client would keep a socket open.
    return _response(STATUS_OF[error.code], error.code, str(error), headers, error.field)


def answer_errors_as_problems(app: FastAPI) -> None:
    for kind in (ProblemError, RequestValidationError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> Response:
    match error:
        case ProblemError():
            log_refusal(address_in(request.scope), error)
            return problem_response(error)
        case RequestValidationError():
            return problem_response(invalid_request(error.errors()))
        case HTTPException(status_code=413):
            return problem_response(too_large(request.scope[MAX_BODY_SIZE_SCOPE_KEY]))
        case HTTPException():
            code = HTTPStatus(error.status_code).name.lower()
            return _response(error.status_code, code, error.detail, dict(error.headers or {}))
        case ClientDisconnect():
            return problem_response(ProblemError("bad_request", "the body was cut short"))
    return problem_response(ProblemError("internal_error", "the server's log has the cause"))


def too_large(limit: int) -> ProblemError:
    return ProblemError("body_too_large", f"a body may have {limit // 1024} KiB at most")


def _response(
    status: int, code: str, detail: str, headers: dict[str, str], field: str | None = None
) -> Response:
    problem = Problem(
        type="about:blank",
        title=HTTPStatus(status).phrase,
        status=status,
        code=code,
        detail=detail.encode(errors="replace").decode(),
        field=field and field.encode(errors="replace").decode(),
    )
    return JSONResponse(problem.model_dump(), status, headers, _MEDIA_TYPE)

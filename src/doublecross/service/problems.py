"""Refusals, as RFC 9457 problem details. Clients rely on the codes, so none may change."""

import math
from http import HTTPStatus

from starlette.responses import JSONResponse

MEDIA_TYPE = "application/problem+json"
STATUS_OF = {
    "unauthorized": 401,
    "bad_invite": 403,
    "game_not_found": 404,
    "seat_taken": 409,
    "not_your_turn": 409,
    "stale_ply": 409,
    "game_over": 409,
    "game_not_over": 409,
    "body_too_large": 413,
    "invalid_request": 422,
    "invalid_record": 422,
    "malformed_move": 422,
    "illegal_move": 422,
    "move_id_reused": 422,
    "key_reused": 422,
    "rate_limited": 429,
    "database_unavailable": 503,
    "engine_busy": 503,
}


class ProblemError(Exception):
    def __init__(self, code: str, detail: str, retry_after: float | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.retry_after = retry_after

    def response(self) -> JSONResponse:
        headers = {"WWW-Authenticate": "Bearer"} if self.code == "unauthorized" else {}
        if self.retry_after is not None:
            headers["Retry-After"] = str(math.ceil(self.retry_after))
        return problem_response(STATUS_OF[self.code], self.code, str(self), headers)


def problem_response(status: int, code: str, detail: str, headers: dict[str, str]) -> JSONResponse:
    body = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": code,
        "detail": detail.encode(errors="replace").decode(),
    }
    return JSONResponse(body, status, headers, MEDIA_TYPE)

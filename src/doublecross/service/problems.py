"""The exception by which any part of the service refuses a request, and the operator's log.

`http/problems.py` lists the values of `code`, each with its HTTP status.
"""

import logging
import time

log = logging.getLogger("uvicorn.error")

_REMEDIES = {
    "rate_limited": "--limit-scale",
    "engine_busy": "--workers",
    "too_many_streams": "ulimit -n",
}
_QUIET_SECONDS = 60
_logged_at: dict[str, float] = {}


class ProblemError(Exception):
    def __init__(
        self, code: str, detail: str, retry_after: float | None = None, *, field: str | None = None
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.retry_after = retry_after
        self.field = field

    def __reduce__(self) -> tuple[object, ...]:
        """Make it picklable, so that a job in a worker process can raise it."""
        return type(self), (self.code, str(self)), vars(self)


def no_such_game() -> ProblemError:
    return ProblemError("game_not_found", "there is no game with that id")


def no_such_room() -> ProblemError:
    return ProblemError("room_not_found", "there is no room with that id")


def log_trouble(trouble: str, cause: str) -> None:
    """Log a lasting trouble once a minute, however many requests meet it."""
    line = f"{trouble}: {cause.strip()}".partition("\n")[0]
    if _is_news(line):
        log.error("%s", line)


def log_refusal(address: str, refusal: ProblemError) -> None:
    """Log work that a limit refused, once a minute for each cause, whoever else meets it."""
    if (remedy := _REMEDIES.get(refusal.code)) and _is_news(str(refusal)):
        log.warning("Refused work from %s: %s (%s; see %s)", address, refusal, refusal.code, remedy)


def _is_news(line: str) -> bool:
    now = time.monotonic()
    for old in [each for each, at in _logged_at.items() if at < now - _QUIET_SECONDS]:
        del _logged_at[old]
    if line in _logged_at:
        return False
    _logged_at[line] = now
    return True

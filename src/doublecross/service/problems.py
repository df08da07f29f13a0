"""How any part of the service refuses. `http/problems.py` lists the codes."""


class ProblemError(Exception):
    def __init__(
        self, code: str, detail: str, retry_after: float | None = None, *, field: str | None = None
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.retry_after = retry_after
        self.field = field


def no_such_game() -> ProblemError:
    return ProblemError("game_not_found", "there is no game with that id")

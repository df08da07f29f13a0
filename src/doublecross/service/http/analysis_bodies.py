"""The bodies of the analysis routes' requests. Their answers are in `analysis/answers.py`."""

import json
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from doublecross.engine import Level
from doublecross.games import Kind
from doublecross.service.http.bodies import AnyLevel, Board, StrictBody
from doublecross.service.problems import ProblemError

MAX_SECONDS = 30
Seconds = Annotated[float, Field(gt=0, le=MAX_SECONDS, description="How long to search at most.")]
_RECORD_OR_CODE: list[Any] = [
    {"required": ["record"], "properties": {"record": {"type": "object"}}},
    {"required": ["code"], "properties": {"code": {"type": "string"}}},
]


class AboutGame(StrictBody):
    model_config = ConfigDict(json_schema_extra={"oneOf": _RECORD_OR_CODE})

    record: dict[str, Any] | None = Field(
        None,
        description="A game in the `record` format.",
        examples=[{"rows": 3, "cols": 3, "rules": "classic", "moves": [[0, 0, 0, 1]]}],
    )
    code: str | None = Field(None, description="A position's code, in place of `record`.")

    def source(self) -> str:
        """Return the record or the position code as JSON, for a worker to read."""
        if (self.record is None) == (self.code is None):
            raise ProblemError("invalid_request", "give either record or code", field="record")
        try:
            return json.dumps(self.code if self.record is None else self.record)
        except RecursionError:
            raise ProblemError("invalid_record", "the record is nested too deeply") from None


class AboutPosition(AboutGame):
    ply: int | None = Field(None, ge=0, description="After this many moves; all by default.")


class PositionQuestion(AboutPosition):
    seconds: Seconds = 3
    best_line: bool = Field(False, description="Whether to send a proven or estimated line too.")


class MoveQuestion(AboutPosition):
    seconds: Seconds = 1
    level: AnyLevel = Level.expert


class ReviewQuestion(AboutGame):
    seconds: Seconds = 8


class Drawing(Board):
    sticks: list[list[int]] | None = Field(None, description="Each [r1, c1, r2, c2].")
    owners: list[list[int]] | None = Field(
        None, description="[r, c, player] for each closed box; player 0 if it is nobody's."
    )
    board: list[str] | None = Field(None, description="Tomek needs it: four rows of `XOT.`.")
    player: int | None = Field(None, ge=1, le=2, description="Who is to move.")

    def source(self) -> str:
        """Return the position as the JSON of a record with no moves."""
        is_tomek = self.game is Kind.tomek
        for name in ("rows", "cols", "rules", "sticks", "owners") if is_tomek else ("board",):
            if getattr(self, name) is not None:
                detail = f"{name} is not for the game {self.game}"
                raise ProblemError("invalid_request", detail, field=name)
        if is_tomek and self.board is None:
            raise ProblemError("invalid_request", "board is missing", field="board")
        board = self.model_dump(include={"game", "rows", "cols", "rules"}, exclude_none=True)
        start = self.model_dump(exclude=set(board), exclude_none=True)
        return json.dumps(board | {"start": start, "moves": []})

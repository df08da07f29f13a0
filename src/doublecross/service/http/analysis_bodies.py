"""What the analysis routes are asked. Their answers are in `analysis/findings.py`."""

from typing import Annotated, Any

from pydantic import Field

from doublecross.service.http.bodies import StrictBody

MAX_SECONDS = 30
Seconds = Annotated[float, Field(gt=0, le=MAX_SECONDS, description="How long to search at most.")]


class AboutGame(StrictBody):
    record: dict[str, Any] = Field(
        description="A game in the `record` format.",
        examples=[{"rows": 3, "cols": 3, "rules": "classic", "moves": [[0, 0, 0, 1]]}],
    )


class AboutPosition(AboutGame):
    ply: int | None = Field(None, ge=0, description="After this many moves; all by default.")


class PositionQuestion(AboutPosition):
    seconds: Seconds = 3


class ReviewQuestion(AboutGame):
    seconds: Seconds = 8

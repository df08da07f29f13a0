"""The bodies of the analysis routes."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from doublecross.service.models import Board, MoveResult, Standing, StrictBody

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


class FoundGame(BaseModel):
    record: dict[str, Any]
    line: int | None
    case: int | None = Field(description="Its number in a Code Jam file.")
    status: str = Field(description="The result in words; for Tomek, in Code Jam's.")
    board: list[str] | None = Field(description="Tomek's four rows.")
    warnings: list[str]


class Found(BaseModel):
    games: list[FoundGame]
    errors: list[str] = Field(description="Each names its place and cause.")


class Given(BaseModel):
    move: list[int]
    mover: int | None = Field(description="Whose mark it is, in Tomek.")


class Start(Standing):
    given: list[Given] = Field(description="What is on the board before the first move.")
    owners: list[tuple[int, int, int]]


class Replay(Board):
    start: Start
    moves: list[MoveResult]


class Chain(BaseModel):
    boxes: list[tuple[int, int]]
    sticks: list[tuple[int, int, int, int]]
    is_loop: bool


class Chains(BaseModel):
    """The chains and loops of three boxes or more, each in order."""

    type: Literal["chains"] = "chains"
    chains: list[Chain]


class Value(BaseModel):
    """Proven bounds for the player to move."""

    type: Literal["value"] = "value"
    exact: bool
    lower: int
    upper: int
    move: list[int] | None = Field(description="A best move, if exact.")
    reason: str | None = Field(description="Why it is not exact.")


class MoveValue(BaseModel):
    type: Literal["move"] = "move"
    move: list[int]
    value: int


class MoveVerdict(BaseModel):
    """As the library's `Verdict`."""

    type: Literal["verdict"] = "verdict"
    number: int
    player: int
    move: list[int]
    value: int | None
    best_value: int | None
    best_move: list[int] | None
    boxes_lost: int | None
    changed_result: bool | None
    explanation: str | None
    mark: str


class Summary(BaseModel):
    """As the library's `Review`. It comes once the losing move is proven, and at the end."""

    type: Literal["summary"] = "summary"
    losing_move: int | None
    loser: int | None
    proven_from: int | None
    summary: str

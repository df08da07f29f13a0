"""The bodies of the analysis routes' answers, from which their OpenAPI schemas are made."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, GetPydanticSchema

from doublecross.engine import MAX_DOTS
from doublecross.games import Kind
from doublecross.games.boxes import Rule
from doublecross.games.errors import Missing
from doublecross.service.analysis.base import Answer
from doublecross.service.analysis.explanations import Chain, Reason
from doublecross.service.games.standing import Given, MoveResult, Standing, described


class RecordStart(BaseModel):
    """A starting position: `sticks` and `owners`, or Tomek's `board`."""

    sticks: list[list[int]] | None = None
    owners: list[tuple[int, int, int]] | None = None
    board: list[str] | None = None
    player: int | None = None


class RecordResult(BaseModel):
    winner: int | None
    reason: str | None = None
    scores: tuple[int, int] | None = None


class GameRecord(BaseModel):
    """A game in the `record` format. Fields that do not apply to it are left out."""

    version: int
    game: Kind
    rows: int | None = None
    cols: int | None = None
    rules: Rule | None = None
    wild: list[int] | None = None
    start: RecordStart | None = None
    players: tuple[str, str] | None = None
    colours: tuple[str, str] | None = None
    event: str | None = None
    date: str | None = None
    result: RecordResult | None = None
    moves: list[list[int]]


# Pydantic would inline the model's schema, but refers to it by name from a union.
_GAME_RECORD = {"type": "union", "choices": [GameRecord.__pydantic_core_schema__]}
RecordJson = Annotated[dict[str, Any], GetPydanticSchema(None, lambda _, of: of(_GAME_RECORD))]
"""A record that is sent exactly as `records` wrote it. `GameRecord` only describes it."""


class FoundGame(Answer):
    record: RecordJson
    line: int | None
    case: int | None = Field(description="Its number in a Code Jam file.")
    status: str = Field(description="The result in words; for Tomek, in Code Jam's.")
    board: list[str] | None = Field(description="Tomek's four rows.")
    warnings: list[str]
    assumed: list[Literal["size", "rules", "turn"]] = Field(
        description="What neither the file nor the query stated."
    )


class SpeltMove(Answer):
    """A move as a file spells it, and where."""

    text: str
    line: int = Field(description="Counted from 1.")
    column: int = Field(description="How many characters of the line come before it.")


class Fault(Answer):
    cause: str = Field(description="The place and the cause, without a remedy.")
    missing: Missing | None = Field(description="What the caller could state to settle it.")
    line: int | None = Field(description="Counted from 1.")
    move: SpeltMove | None = Field(description="The move at fault, if it can be pointed out.")


class Found(Answer):
    games: list[FoundGame]
    errors: list[str] = Field(description="Each names its place and cause, and any remedy.")
    faults: list[Fault] = Field(description="The same errors, for a client that words remedies.")
    text: str | None = Field(description="The file, decoded, if it has errors and is text.")


@dataclass(frozen=True, kw_only=True)
class Start(Standing):
    given: list[Given] = described("What is on the board before the first move.")
    owners: list[tuple[int, int, int]]
    code: str


class Replay(Answer):
    game: Kind
    rows: int | None = Field(ge=2, le=MAX_DOTS, description="In dots.")
    cols: int | None = Field(ge=2, le=MAX_DOTS, description="In dots.")
    rules: Rule | None
    wild: list[int] | None = Field(min_length=2, max_length=2, description="Tomek's T.")
    start: Start
    moves: list[MoveResult]
    players: tuple[str, str] | None = Field(description="Their names; either may be empty.")
    colours: tuple[str, str] | None = Field(description="Such as red and blue, if the file says.")
    resigned: int | None = Field(description="The player who resigned, if one did.")


class SetUp(Answer):
    code: str
    record: RecordJson


class ChosenMove(Answer):
    move: list[int]
    name: str = Field(description="Such as `b1`.")
    code: str = Field(description="The position after the move, which ends with whose turn it is.")


class Chains(Answer):
    """The chains and loops of three boxes or more, each in order."""

    type: Literal["chains"] = "chains"
    chains: list[Chain]


class Value(Answer):
    """Proven bounds for the player to move."""

    type: Literal["value"] = "value"
    exact: bool
    lower: int
    upper: int
    move: list[int] | None = Field(description="A best move, if exact.")
    reason: str | None = Field(description="Why it is not exact.")
    winner: int | None = Field(description="With best play, once proven; 0 for a tie.")
    result: str | None = Field(description="The winner and the margin, in words.")


class BestLine(Answer):
    """Best play from the position. On request, it follows an exact `value` if there is time."""

    type: Literal["line"] = "line"
    moves: list[list[int]] = Field(description="To the end of the game.")
    movers: list[int] = Field(description="Who plays each of them.")
    scores: tuple[int, int] | None = Field(description="The final ones. Null in Tomek.")


class EstimatedLine(Answer):
    """The next few moves that the engine would play. On request, it ends an inexact search."""

    type: Literal["estimated_line"] = "estimated_line"
    moves: list[list[int]] = Field(description="The first is the last estimate's `move`.")
    movers: list[int] = Field(description="Who plays each of them.")


class MoveValue(Answer):
    type: Literal["move"] = "move"
    move: list[int]
    value: int


class EstimatedMove(Answer):
    """As the library's `Candidate`."""

    move: list[int]
    expected: float
    margin: float
    lower: int = Field(description="Proven, as `upper` is.")
    upper: int


class Estimate(Answer):
    """An estimate for the player to move, never a proof. It replaces the one before."""

    type: Literal["estimate"] = "estimate"
    expected: float = Field(description="The result, from 0 (a loss) through 0.5 (a tie) to 1.")
    margin: float = Field(description="The final margin.")
    move: list[int] = Field(description="What `expert` would play.")
    candidates: list[EstimatedMove] = Field(description="The best first.")
    has_opinion: bool = Field(description="If not, the engine cannot tell the moves apart.")


class MoveVerdict(Answer):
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
    reason: Reason | None = Field(description="For a proven mistake.")
    explanation: str | None = Field(description="The reason's two sentences.")
    line_movers: list[int] | None = Field(description="Who plays each move of the reason's line.")
    best_line_movers: list[int] | None
    lower: int | None
    upper: int | None
    best_lower: int | None
    best_upper: int | None
    mark: str
    expected: float | None = Field(description="An estimate, as are the four that follow.")
    margin: float | None
    best_expected: float | None
    likely_best_move: list[int] | None
    doubt: str | None


class Failure(Answer):
    """The last line of an answer that was cut short. The lines before it remain true."""

    type: Literal["error"] = "error"
    code: str = Field(description="As in a `Problem`. After `engine_busy`, ask again.")
    detail: str


class SvgElement(Answer):
    tag: str
    attributes: dict[str, str]
    children: list["SvgElement | str"]


class Graph(Answer):
    """The value of each position proven so far, drawn."""

    type: Literal["graph"] = "graph"
    picture: SvgElement


class Accuracy(Answer):
    """As the library's `Accuracy`. It counts only what is proven."""

    player: int
    moves: int
    solved: int = Field(description="How many of the player's moves were solved.")
    best: int = Field(description="How many of those were best moves.")
    percent: int | None = Field(description="`best` as a share of `solved`, rounded down.")
    mistakes: list[int] = Field(description="The numbers of the moves that are proven mistakes.")
    boxes_lost: int


class Summary(Answer):
    """As the library's `Review`. It comes once the losing move is proven, and at the end."""

    type: Literal["summary"] = "summary"
    losing_move: int | None
    loser: int | None
    proven_from: int | None
    summary: str
    win_proven_until: int | None
    turning_move: int | None = Field(description="Where the game probably turned: an estimate.")
    estimate_summary: str | None
    accuracy: tuple[Accuracy, Accuracy] = Field(description="Of the moves reviewed so far.")

"""The bodies of requests and answers, which are also the OpenAPI description."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from doublecross.engine.play.opponent import MAX_DOTS
from doublecross.games import DotsAndBoxes, Game, Tomek
from doublecross.games.lattice import DEFAULT_DOTS, boxes_beside

_PRINTABLE = r"^[^\x00-\x1f\x7f-\x9f]*$"
Name = Annotated[str, Field(max_length=40, pattern=_PRINTABLE)]
Identifier = Annotated[str, Field(min_length=1, max_length=100, pattern=_PRINTABLE)]
Dots = Annotated[int, Field(ge=2, le=MAX_DOTS)]
Level = Literal["beginner", "casual", "strong", "expert"]
Rules = Literal["alternate", "classic"]


class StrictBody(BaseModel):
    # A misspelt field must not silently give another game than the one meant.
    model_config = ConfigDict(strict=True, extra="forbid")


class Board(StrictBody):
    game: Literal["boxes", "tomek"] = "boxes"
    rows: Dots | None = Field(None, description="In dots; 9 by default.")
    cols: Dots | None = Field(None, description="In dots; 9 by default.")
    rules: Rules | None = Field(None, description="`alternate` by default.")
    wild: list[int] | None = Field(None, min_length=2, max_length=2, description="Tomek's T.")

    @model_validator(mode="after")
    def _fits_its_game(self) -> Self:
        if self.game == "tomek":
            if (self.rows, self.cols, self.rules) != (None, None, None):
                raise ValueError("rows, cols and rules are for Dots and Boxes, not Tomek")
            Tomek(self.wild)
        elif self.wild is not None:
            raise ValueError("wild is for Tomek, not Dots and Boxes")
        else:
            self.rows, self.cols = self.rows or DEFAULT_DOTS, self.cols or DEFAULT_DOTS
            self.rules = self.rules or "alternate"
        return self

    def new_game(self) -> Game:
        if self.rows is None or self.cols is None:
            return Tomek(self.wild)
        return DotsAndBoxes(self.rows, self.cols, self.rules == "classic")


class NewGame(Board):
    name: Name | None = Field(None, description="Your name.")
    seat: int = Field(1, ge=1, le=2, description="Your seat. Player 1 moves first.")
    opponent: Level | None = Field(None, description="A computer level; else invite a person.")


class Joining(StrictBody):
    invite: Identifier
    name: Name | None = None


class NewMove(StrictBody):
    move_id: Identifier = Field(description="Made by you, and the same for every retry.")
    move: list[int] = Field(min_length=2, max_length=4, description="[r1, c1, r2, c2], or [r, c].")
    ply: int | None = Field(None, ge=0, description="How many moves you have seen.")


class Seat(BaseModel):
    id: str = Field(description="The game's.")
    seat: int
    token: str = Field(description="The seat's secret, for `Authorization: Bearer`.")


class Created(Seat):
    invite: str | None = Field(description="The secret that takes the other seat, if it is free.")
    invite_url: str | None = None


class Standing(BaseModel):
    ply: int = Field(description="How many moves have been played.")
    player: int = Field(description="Who is to move.")
    scores: tuple[int, int] | None = Field(description="Null in Tomek.")
    decided_at: int | None
    is_over: bool
    winner: int | None = Field(description="Null until the end; 0 for a tie.")
    reason: Literal["resignation"] | None = None
    winning_line: list[tuple[int, int]] | None = Field(None, description="In Tomek.")


class MoveResult(Standing):
    move: list[int]
    mover: int
    gained: int = Field(description="How many boxes the move closed.")
    closed: list[tuple[int, int]] = Field(description="Those boxes.")


class Player(BaseModel):
    name: str | None
    joined: bool
    computer: Level | None


class State(Standing):
    id: str
    game: Literal["boxes", "tomek"]
    rows: int | None
    cols: int | None
    rules: Rules | None
    wild: list[int] | None
    players: list[Player]
    moves: list[list[int]]
    movers: list[int]
    owners: list[tuple[int, int, int]] = Field(description="[r, c, player] for each closed box.")
    last_event_id: int = Field(description="Events after this one are not in this state.")
    rematch: str | None = Field(description="The id of the game that follows this one.")


class Problem(BaseModel):
    type: str
    title: str
    status: int
    code: str = Field(description="Stable: branch on this, not on the detail.")
    detail: str


def standing_of(game: Game, resigned: int | None = None) -> Standing:
    on_the_board = game.winner() if game.is_over else None
    line = game.winning_line() if isinstance(game, Tomek) else None
    return Standing(
        ply=game.ply,
        player=game.player,
        scores=game.scores() if isinstance(game, DotsAndBoxes) else None,
        decided_at=game.decided_at if isinstance(game, DotsAndBoxes) else None,
        is_over=game.is_over or resigned is not None,
        winner=3 - resigned if resigned else on_the_board,
        reason="resignation" if resigned else None,
        winning_line=list(line) if line else None,
    )


def owners_of(game: Game) -> list[tuple[int, int, int]]:
    owners = game.owners() if isinstance(game, DotsAndBoxes) else {}
    return [(*box, owner) for box, owner in sorted(owners.items())]


def played(game: Game, move: Sequence[int]) -> MoveResult:
    """Play a move, and say what it did."""
    mover, closed = game.player, []
    gained = game.play(move)
    if isinstance(game, DotsAndBoxes):
        r1, c1, r2, c2 = move
        move = stick = min((r1, c1, r2, c2), (r2, c2, r1, c1))
        closed = [
            box for box in boxes_beside(stick, game.rows, game.cols) if gained and game.owner(*box)
        ]
    return MoveResult(
        **dict(standing_of(game)), move=list(move), mover=mover, gained=len(closed), closed=closed
    )

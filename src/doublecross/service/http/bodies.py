"""The bodies of the hosted games' routes, which are also the OpenAPI description."""

from dataclasses import dataclass, field
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, Strict, model_validator

from doublecross.engine.play.levels import Level
from doublecross.engine.play.opponent import MAX_DOTS
from doublecross.games import Game, Kind
from doublecross.games.boxes import Rule
from doublecross.games.lattice import DEFAULT_DOTS
from doublecross.games.setup import Setup
from doublecross.service.games.challenge import Challenge, board_fields
from doublecross.service.games.hosted import HostedGame
from doublecross.service.games.kinds import details_of
from doublecross.service.games.standing import Standing, standing_of

_PRINTABLE = r"^[^\x00-\x1f\x7f-\x9f]*$"
Name = Annotated[str, Field(max_length=40, pattern=_PRINTABLE)]
Identifier = Annotated[str, Field(min_length=1, max_length=100, pattern=_PRINTABLE)]
Dots = Annotated[int, Field(ge=2, le=MAX_DOTS)]
MoveName = Annotated[str, Field(max_length=40, examples=["b1"])]
_BY_VALUE = Strict(False)  # Strictly, only a member of an enum is one, and JSON has none.


class StrictBody(BaseModel):
    # A misspelt field must not silently give another game than the one meant.
    model_config = ConfigDict(strict=True, extra="forbid")


class NewGame(StrictBody):
    game: Annotated[Kind, _BY_VALUE] = Kind.boxes
    rows: Dots | None = Field(None, description="In dots; 9 by default.")
    cols: Dots | None = Field(None, description="In dots; 9 by default.")
    rules: Annotated[Rule, _BY_VALUE] | None = Field(None, description="`alternate` by default.")
    wild: Annotated[list[int], Field(min_length=2, max_length=2)] | MoveName | None = Field(
        None, description="Tomek's T: [r, c], or the cell's name."
    )
    name: Name | None = Field(None, description="Your name.")
    seat: int = Field(1, ge=1, le=2, description="Your seat. Player 1 moves first.")
    opponent: Annotated[Level, _BY_VALUE] | None = Field(
        None, description="A computer level; else invite a person."
    )

    @model_validator(mode="after")
    def _can_begin(self) -> Self:
        self.challenge().setup.new_game()
        return self

    def challenge(self) -> Challenge:
        other_side = DEFAULT_DOTS if self.rows or self.cols else None
        rows, cols = self.rows or other_side, self.cols or other_side
        setup = Setup(game=self.game, rows=rows, cols=cols, rules=self.rules, wild=self.wild)
        return Challenge(setup, self.name, self.seat, self.opponent)


class Joining(StrictBody):
    invite: Identifier
    name: Name | None = None


class NewMove(StrictBody):
    move_id: Identifier = Field(description="Made by you, and the same for every retry.")
    move: Annotated[list[int], Field(min_length=2, max_length=4)] | MoveName = Field(
        description="[r1, c1, r2, c2], or [r, c], or the move's name."
    )
    ply: int | None = Field(None, ge=0, description="How many moves you have seen.")


class Seat(BaseModel):
    id: str = Field(description="The game's.")
    seat: int
    token: str = Field(description="The seat's secret, for `Authorization: Bearer`.")


class Created(Seat):
    invite: str | None = Field(description="The secret that takes the other seat, if it is free.")
    invite_url: str | None = None


class Player(BaseModel):
    name: str | None
    joined: bool
    computer: Level | None


@dataclass(frozen=True, kw_only=True)
class State(Standing):
    id: str
    game: Kind
    rows: int | None
    cols: int | None
    rules: Rule | None
    wild: list[int] | None
    players: list[Player]
    moves: list[list[int]]
    movers: list[int]
    owners: list[tuple[int, int, int]] = field(
        metadata={"description": "[r, c, player] for each closed box."}
    )
    last_event_id: int = field(
        metadata={"description": "Events after this one are not in this state."}
    )
    rematch: str | None = field(
        metadata={"description": "The id of the game that follows this one."}
    )


def state_of(game: HostedGame, position: Game) -> State:
    return State(
        **vars(standing_of(position, game.resigned_seat)),
        **board_fields(game.setup),
        id=game.id,
        players=[Player.model_validate(player, from_attributes=True) for player in game.players],
        moves=[list(move) for move in position.history],
        movers=position.movers,
        owners=details_of(position).owners(),
        last_event_id=game.last_event,
        rematch=game.rematch_id,
    )

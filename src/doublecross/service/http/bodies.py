"""The bodies of the hosted games' routes, which are also the OpenAPI description."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, Strict, create_model
from pydantic_core import PydanticKnownError

from doublecross.engine import LEVEL_CHOICES, MAX_DOTS, Level, check_playable, level_of
from doublecross.games import Game, Kind
from doublecross.games.boxes import Rule
from doublecross.games.codes import from_code
from doublecross.games.lattice import DEFAULT_DOTS
from doublecross.games.setup import Setup
from doublecross.service.analysis.base import Answer
from doublecross.service.games import seats
from doublecross.service.games.challenge import Challenge, board_fields
from doublecross.service.games.clock import Moment, TimeControl
from doublecross.service.games.hosted import HostedGame
from doublecross.service.games.kinds import details_of
from doublecross.service.games.standing import (
    ClockReading,
    Given,
    MoveResult,
    Series,
    Standing,
    described,
    given_in,
)
from doublecross.service.games.takebacks import Step
from doublecross.service.problems import ProblemError

_PRINTABLE = r"^[^\x00-\x1f\x7f-\x9f]*$"
Name = Annotated[str, Field(max_length=40, pattern=_PRINTABLE)]
Identifier = Annotated[str, Field(min_length=1, max_length=100, pattern=_PRINTABLE)]
Dots = Annotated[int, Field(ge=2, le=MAX_DOTS)]
MoveName = Annotated[str, Field(max_length=40, examples=["b1"])]
AnyMove = Annotated[list[int], Field(min_length=2, max_length=4)] | MoveName
BY_VALUE = Strict(False)  # Strict mode would refuse an enum's value, which is all JSON can send.


def _level(given: object) -> Level:
    try:
        return level_of(given)
    except ValueError:
        raise PydanticKnownError("enum", {"expected": LEVEL_CHOICES}) from None


_LevelNumber = Annotated[int, Field(ge=1, le=12)]
AnyLevel = Annotated[Level, BeforeValidator(_level, json_schema_input_type=Level | _LevelNumber)]


class StrictBody(BaseModel):
    # A misspelt field must not silently give another game than the one meant.
    model_config = ConfigDict(strict=True, extra="forbid")


class Board(StrictBody):
    game: Annotated[Kind, BY_VALUE] = Kind.boxes
    rows: Dots | None = Field(None, description="In dots; 9 by default.")
    cols: Dots | None = Field(None, description="In dots; 9 by default.")
    rules: Annotated[Rule, BY_VALUE] | None = Field(None, description="`alternate` by default.")


class ClockSettings(StrictBody):
    seconds: float = Field(ge=0.1, le=86_400, description="Each player's time for the game.")
    increment: float = Field(0.0, ge=0, le=3600, description="Seconds gained after each turn.")

    def control(self) -> TimeControl:
        return TimeControl(float(self.seconds), float(self.increment))


class GameSettings(Board):
    wild: Annotated[list[int], Field(min_length=2, max_length=2)] | MoveName | None = Field(
        None, description="Tomek's T: [r, c], or the cell's notation."
    )
    start: str | None = Field(
        None, description="A position's code, which settles the game, the size and the rule."
    )
    clock: ClockSettings | None = Field(None, description="Without it, the game is untimed.")

    def setup(self) -> Setup:
        try:
            setup = self._setup()
            if setup.new_game().is_over:
                raise ValueError("the starting position is finished: no move is left to play")
        except ValueError as error:
            at_fault = next((n for n in ("start", "wild") if getattr(self, n) is not None), "game")
            raise ProblemError("invalid_request", str(error), field=at_fault) from None
        return setup

    def time_control(self) -> TimeControl | None:
        return self.clock.control() if self.clock else None

    def _setup(self) -> Setup:
        board = Setup(game=self.game)
        if self.start is not None:
            check_playable(position := from_code(self.start))
            board = Setup.of(position)
        has_size = self.rows or self.cols
        return Setup(
            game=self.game if "game" in self.model_fields_set else board.game,
            rows=has_size and (self.rows or board.rows or DEFAULT_DOTS),
            cols=has_size and (self.cols or board.cols or DEFAULT_DOTS),
            rules=self.rules,
            wild=self.wild,
            start=self.start,
        )


class NewGame(GameSettings):
    name: Name | None = Field(None, description="Your name.")
    seat: int = Field(
        1, ge=1, le=2, description="Your seat. Player 1 moves first, unless `start` says not."
    )
    opponent: AnyLevel | None = Field(None, description="A computer level; else invite a person.")

    def challenge(self) -> Challenge:
        return Challenge(self.setup(), self.name, self.seat, self.opponent, self.time_control())


class Joining(StrictBody):
    invite: Identifier
    name: Name | None = None


class NewMove(StrictBody):
    move_id: Identifier = Field(description="Made by you, and the same for every retry.")
    move: AnyMove = Field(description="[r1, c1, r2, c2], or [r, c], or the move's notation.")
    ply: int | None = Field(None, ge=0, description="How many moves you have seen.")


class Undoing(StrictBody):
    undo_id: Identifier = Field(description="Made by you, and the same for every retry.")
    ply: int | None = Field(None, ge=0, description="How many moves you have seen.")
    other_token: Identifier | None = Field(
        None, description="The other seat's token, with which two people at one screen agree."
    )


class Takeback(StrictBody):
    takeback_id: Identifier = Field(description="Made by you, and the same for every retry.")
    step: Step
    ply: int | None = Field(None, ge=0, description="How many moves you have seen.")


class Declining(StrictBody):
    rematch: Identifier = Field(description="The id of the rematch, from the game's state.")


class Seat(Answer):
    id: str = Field(description="The game's id.")
    seat: int
    token: str = Field(description="The seat's secret, for `Authorization: Bearer`.")
    invite: str | None = Field(None, description="For the friend, if you offered this rematch.")
    invite_url: str | None = None


class Created(Seat):
    invite: str | None = Field(description="The secret that takes the other seat, if it is free.")


class Player(Answer):
    name: str | None
    joined: bool
    # Released clients know only these four words, so a level's number has a field of its own.
    computer: Literal["beginner", "casual", "strong", "expert"] | None = Field(
        description="The computer's level. For a numbered level, the name nearest in strength."
    )
    level: int | None = Field(description="The computer's level, if it was chosen by number.")
    connected: bool = Field(description="Whether the seat's player has an event stream open.")


def _player(seated: seats.Player, is_connected: bool) -> Player:
    level = seated.computer
    fields = {
        "name": seated.name,
        "joined": seated.joined,
        "connected": is_connected or level is not None,
        "computer": level and level.nearest_name.value,
        "level": int(level) if level and level.isdigit() else None,
    }
    return Player.model_validate(fields)


@dataclass(frozen=True, kw_only=True)
class State(Standing):
    id: str
    game: Kind
    rows: int | None
    cols: int | None
    rules: Rule | None
    wild: list[int] | None
    start: str | None = described("The code that the game began from.")
    given: list[Given] = described("What was on the board before the first move.")
    players: list[Player]
    moves: list[list[int]]
    movers: list[int]
    owners: list[tuple[int, int, int]] = described("[r, c, player] for each closed box.")
    last_event_id: int = described("Events after this one are not in this state.")
    rematch: str | None = described("The id of the game that follows this one.")
    rematch_offered_by: int | None = described("A seat in this game.")
    rematch_is_accepted: bool = described("Whether both of the rematch's seats are taken.")
    rematch_is_over: bool
    series: Series = described("The score of this game and of those that it is a rematch of.")
    takeback_offered_by: int | None = described("Who asks to take back their last move.")
    is_declined: bool = described("Whether this game is a rematch that was turned down.")


def _event(name: str, data: object) -> Any:
    fields: dict[str, Any] = {"id": int, "event": Literal[name], "data": data}
    return create_model(f"{name.title()}Event", **fields)


GAME_EVENT = (
    _event("join", create_model("Joined", seat=int, name=str | None))
    | _event("move", MoveResult)
    | _event("undo", create_model("Undone", ply=int, clock=(ClockReading | None, None)))
    | _event("resign", Standing)
    | _event("flag", Standing)
    | _event("rematch", create_model("Rematched", id=str))
    | _event("decline", create_model("Declined", seat=int))
    | _event("takeback", create_model("Negotiated", seat=int, offered_by=int | None))
    | _event("transfer", create_model("Transferred", seat=int))
    | create_model(
        "PresenceEvent",
        event=Literal["presence"],
        data=create_model("Connected", connected=tuple[bool, bool]),
    )
)
"""Describes the events that `HostedGame` makes, with each one's `data` parsed as JSON."""


def state_of(game: HostedGame, position: Game, moment: Moment, connected: set[int]) -> State:
    return State(
        **vars(game.standing(position, moment)),
        **board_fields(game.setup),
        id=game.id,
        start=game.setup.start,
        given=given_in(game.setup.new_game()),
        players=[_player(game.player(seat), seat in connected) for seat in (1, 2)],
        moves=[list(move) for move in position.history],
        movers=position.movers,
        owners=details_of(position).owners(),
        last_event_id=game.last_event,
        rematch=game.rematch_id,
        rematch_offered_by=game.rematch_offered_by,
        rematch_is_accepted=game.rematch_is_accepted,
        rematch_is_over=game.rematch_is_over,
        series=game.series(position),
        takeback_offered_by=game.takeback_offered_by,
        is_declined=game.is_declined,
    )

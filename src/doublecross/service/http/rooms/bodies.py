"""The bodies of the rooms' routes, which are also the OpenAPI description."""

from typing import Annotated, Literal

from pydantic import Field

from doublecross.service.analysis.base import Answer
from doublecross.service.games.challenge import Challenge
from doublecross.service.http.bodies import GameSettings, Identifier, Name, StrictBody
from doublecross.service.rooms.views import RoomGame, RoomSummary

_LONGEST_EVENT_SECONDS = 86_400
Number = Annotated[int, Field(ge=1, le=1_000_000)]


class NewRoom(GameSettings):
    name: Name | None = Field(None, description="The room's name.")

    def settings(self) -> Challenge:
        return Challenge(self.setup(), self.name, clock=self.time_control())


class Entering(StrictBody):
    name: Name = Field(description="No other member may have it.")
    is_bot: bool = False


class Seeking(StrictBody):
    opponent: Number | None = Field(None, description="A member to challenge; else anybody.")
    games: int | None = Field(
        None, ge=0, description="Your `games` as you last saw it, so that a retry asks for no more."
    )
    event: Number | None = Field(None, description="Ask only if this timed event is running.")


class AboutMember(StrictBody):
    member: Number


class Forfeiting(StrictBody):
    game: Identifier = Field(description="The id of your game.")


class AboutEvent(StrictBody):
    event: Number = Field(description="The event's number. A room's events count from 1.")


class Starting(AboutEvent):
    seconds: float = Field(ge=1, le=_LONGEST_EVENT_SECONDS, description="How long it lasts.")


class CreatedRoom(Answer):
    id: str
    token: str = Field(description="The host's secret, for `Authorization: Bearer`.")
    url: str = Field(description="The room's page, for everybody who is to enter.")


class Membership(Answer):
    member: int = Field(description="Your id in this room.")
    name: str
    token: str = Field(description="Your secret, for the room and for each of your games in it.")


class RoomEvent(Answer):
    event: Literal["room"]
    data: RoomSummary


class GameEvent(Answer):
    event: Literal["game"]
    data: RoomGame

"""What anybody who knows a room's id may see of it. These are sent as JSON, and hold no secret."""

from collections import Counter
from dataclasses import dataclass, field

from doublecross.games import Game, Kind
from doublecross.games.boxes import Rule
from doublecross.service.games.challenge import board_fields
from doublecross.service.games.kinds import details_of
from doublecross.service.games.standing import Given, LossReason, described, given_in
from doublecross.service.rooms.room import MOST_GAMES, Pairing, Room
from doublecross.service.rooms.standings import Place, standings_of


@dataclass(frozen=True)
class RoomClock:
    seconds: float
    increment: float


@dataclass(frozen=True, kw_only=True)
class RoomMember:
    id: int
    name: str
    is_bot: bool
    is_present: bool = described("Whether they are following the room, or playing in it.")
    is_removed: bool
    is_seeking: bool = described("Whether they have asked for a game, and are waiting for it.")
    opponent: int | None = described("The member whom they have challenged.")
    game: str | None = described("The id of the game that they are playing.")
    seat: int | None = described("Their seat in it.")
    games: int = described("How many games they have been given, that one included.")


@dataclass(frozen=True, kw_only=True)
class TimedEvent:
    number: int = described("A room's events count from 1.")
    is_running: bool = described("Whether new games still count for it.")
    # A stream does not send the room again merely because time has passed.
    seconds_left: float = field(compare=False)
    is_over: bool = described("Whether its last game has ended too, so its standings are final.")
    standings: list[Place]


@dataclass(frozen=True, kw_only=True)
class RoomSummary:
    id: str
    name: str | None
    game: Kind
    rows: int | None
    cols: int | None
    rules: Rule | None
    wild: list[int] | None
    start: str | None
    given: list[Given] = described("What is on the board before the first move.")
    clock: RoomClock | None
    is_full: bool = described("Whether it has had all the games that a room may have.")
    members: list[RoomMember]
    standings: list[Place] = described("By all of the room's finished games.")
    event: TimedEvent | None = described("The latest timed event.")


@dataclass(frozen=True, kw_only=True)
class LiveBoard:
    player: int = described("Who is to move.")
    moves: list[list[int]]
    movers: list[int]
    owners: list[tuple[int, int, int]] = described("[r, c, player] for each closed box.")


@dataclass(frozen=True, kw_only=True)
class RoomGame:
    id: str
    number: int = described("A room's games count from 1.")
    members: tuple[int, int] = described("Who is in seats 1 and 2.")
    event: int | None = described("The timed event for which it counts.")
    last_event_id: int = described("As in the game's own state.")
    is_over: bool
    winner: int | None = described("A seat. Null until the end; 0 for a tie.")
    reason: LossReason | None
    scores: tuple[int, int] | None = described("Null in Tomek.")
    board: LiveBoard | None = described("Null once the game is over.")


@dataclass(frozen=True, kw_only=True)
class RoomState(RoomSummary):
    games: list[RoomGame]


def summary_of(room: Room, now: float) -> RoomSummary:
    setup, control = room.settings.setup, room.settings.clock
    return RoomSummary(
        **board_fields(setup),
        id=room.id,
        name=room.settings.name,
        start=setup.start,
        given=given_in(setup.new_game()),
        clock=control and RoomClock(*control),
        is_full=len(room.pairings) >= MOST_GAMES,
        members=_members_of(room, now),
        standings=standings_of(room, None),
        event=_event_of(room, now) if room.event else None,
    )


def _members_of(room: Room, now: float) -> list[RoomMember]:
    games = Counter(id for pairing in room.pairings for id in pairing.members)
    shown = []
    for member in room.members:
        playing, is_seeking = room.in_progress.get(member.id), room.is_seeking(member, now)
        shown.append(
            RoomMember(
                id=member.id,
                name=member.name,
                is_bot=member.is_bot,
                is_present=room.is_present(member, now),
                is_removed=member.is_removed,
                is_seeking=is_seeking,
                opponent=member.opponent if is_seeking else None,
                game=playing and playing.game_id,
                seat=playing and playing.seat_of(member.id),
                games=games[member.id],
            )
        )
    return shown


def _event_of(room: Room, now: float) -> TimedEvent:
    is_running = bool(room.running_event(now))
    has_games = any(pairing.event == room.event for pairing in room.in_progress.values())
    return TimedEvent(
        number=room.event,
        is_running=is_running,
        seconds_left=round(max(room.event_ends_at - now, 0.0), 1),
        is_over=not is_running and not has_games,
        standings=standings_of(room, room.event),
    )


def game_of(pairing: Pairing, position: Game | None) -> RoomGame:
    """`position` is needed only while the game is in progress."""
    winner, reason, scores = pairing.ending or (None, None, None)
    board = None
    if position is not None:
        scores = position.scores()
        board = LiveBoard(
            player=position.player,
            moves=[list(move) for move in position.history],
            movers=position.movers,
            owners=details_of(position).owners(),
        )
    return RoomGame(
        id=pairing.game_id,
        number=pairing.number,
        members=pairing.members,
        event=pairing.event,
        last_event_id=pairing.last_event,
        is_over=pairing.ending is not None,
        winner=winner,
        reason=reason,
        scores=scores,
        board=board,
    )

"""`HostedGame` decides who may do what in a game, and what each action changes.

It is immutable. An action either raises `ProblemError` or returns the `Change` that is to be
stored. Where an action takes a `position`, that is the game with all of its events applied.
`moment` is when the action happens, which matters only in a timed game.
"""

import json
import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from doublecross.engine import Level
from doublecross.games import Game
from doublecross.games.errors import IllegalMoveError, MalformedMoveError
from doublecross.games.moves import MOVE_ERRORS, MoveLike
from doublecross.games.setup import Setup
from doublecross.records.model import Record, Result
from doublecross.service.games import tokens
from doublecross.service.games.challenge import Challenge
from doublecross.service.games.clock import Clock, Moment, both_moved
from doublecross.service.games.events import Event, event_data
from doublecross.service.games.seats import Credentials, Player
from doublecross.service.games.standing import LossReason, Series, Standing, played, standing_of
from doublecross.service.problems import ProblemError

# A declined rematch has this in place of its invitation's hash. No invitation matches it.
DECLINED = ""


class Change(NamedTuple):
    game: "HostedGame"
    """The game as it is after the event."""
    event: Event
    computer_to_move: Level | None = None


@dataclass(frozen=True, kw_only=True)
class HostedGame:
    id: str
    setup: Setup
    salt: str
    players: tuple[Player, ...]
    key_hash: str | None = None
    request_hash: str | None = None
    invite_hash: str | None = None
    last_event: int = 0
    is_over: bool = False
    loser: int | None = None
    """Who lost off the board, for `loss_reason`."""
    loss_reason: LossReason | None = None
    clock: Clock | None = None
    rematch_id: str | None = None
    rematch_offered_by: int | None = None
    takeback_offered_by: int | None = None
    earlier_wins_1: int = 0
    earlier_wins_2: int = 0
    earlier_ties: int = 0
    rematch_is_over: bool = False
    rematch_is_accepted: bool = False
    """These two are not stored, but are read from the rematch's own row."""

    @classmethod
    def create(cls, challenge: Challenge, key: str, id: str, salt: str) -> Self:
        """Make a game that remembers its idempotency key's hash, so that a retry can find it."""
        game = cls._begin(challenge, key, id, salt)
        return replace(game, key_hash=tokens.hashed(key), request_hash=challenge.fingerprint())

    @classmethod
    def _begin(
        cls, challenge: Challenge, key: str, id: str, salt: str, guest: str | None = None
    ) -> Self:
        creator = Player(challenge.name, (tokens.hashed(tokens.derive(key, salt, "creator")),))
        other = Player(guest, computer=challenge.opponent)
        invite = tokens.derive(key, salt, "invite")
        return cls(
            id=id,
            setup=challenge.setup.settled(),
            salt=salt,
            players=(creator, other) if challenge.seat == 1 else (other, creator),
            invite_hash=None if challenge.opponent else tokens.hashed(invite),
            clock=challenge.clock and Clock.set_to(challenge.clock),
        )

    @property
    def computer_seat(self) -> int | None:
        return next((seat for seat, player in enumerate(self.players, 1) if player.computer), None)

    @property
    def is_declined(self) -> bool:
        """Whether this game is a rematch that was turned down, and so will never be played."""
        return self.invite_hash == DECLINED

    @property
    def opening_level(self) -> Level | None:
        """The computer's level, if it has the first move."""
        return self.player(self.setup.new_game().player).computer

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def computer_to_move(self, position: Game) -> Level | None:
        return None if self.is_over else self.player(position.player).computer

    def standing(self, position: Game, moment: Moment) -> Standing:
        clock = self.clock.reading(moment) if self.clock else None
        return replace(standing_of(position, self.loser, self.loss_reason), clock=clock)

    def series(self, position: Game) -> Series:
        """Return the score of this game, once it is over, and of all that it is a rematch of."""
        winner = standing_of(position, self.loser).winner
        wins = self.earlier_wins_1 + (winner == 1), self.earlier_wins_2 + (winner == 2)
        return Series(wins, self.earlier_ties + (winner == 0))

    def seat_of(self, token: str) -> int:
        for seat, player in enumerate(self.players, 1):
            if player.holds(token):
                return seat
        if any(player.held(token) for player in self.players):
            raise ProblemError("seat_moved", "that token's seat was moved to another device")
        raise ProblemError("unauthorized", "that token holds no seat in this game")

    def creators_credentials(self, challenge: Challenge, key: str) -> Credentials:
        if self.request_hash != challenge.fingerprint():
            raise ProblemError("key_reused", "that key has already created a different game")
        return Credentials(self.id, challenge.seat, tokens.derive(key, self.salt, "creator"))

    def invite(self, creators_key: str) -> str | None:
        """Return the invitation, or None if the key is not the creator's or the computer plays."""
        invite = tokens.derive(creators_key, self.salt, "invite")
        return invite if tokens.matches(invite, self.invite_hash) else None

    def join(self, invite: str, name: str | None, key: str) -> tuple[Credentials, Change | None]:
        self._check_not_declined()
        if not tokens.matches(invite, self.invite_hash):
            raise ProblemError("bad_invite", "that is not this game's invitation")
        token = tokens.derive(key, self.salt, "guest")
        for seat, player in enumerate(self.players, 1):
            if not player.joined or player.holds(token):
                # Somebody new who takes up a rematch does not inherit the old opponent's score.
                return (self if name in (None, player.name) else self._scored())._sit(
                    seat, token, name
                )
        raise ProblemError("seat_taken", "somebody has already joined")

    def transfer(self, position: Game, token: str, key: str) -> tuple[Credentials, Change | None]:
        """Give a seat a new token, which depends on `key`. Its old tokens then stop working."""
        new_token = tokens.derive(token + key, self.salt, "transfer")
        for seat, player in enumerate(self.players, 1):
            if player.holds(new_token):
                return Credentials(self.id, seat, new_token), None
        seat = self.seat_of(token)
        players = self._with_player(seat, self.player(seat).transferred(new_token))
        change = self.change("transfer", seat, json.dumps({"seat": seat}), players=players)
        change = change._replace(computer_to_move=self.computer_to_move(position))
        return Credentials(self.id, seat, new_token), change

    def move(
        self,
        position: Game,
        moment: Moment,
        seat: int,
        move: MoveLike,
        move_id: str | None,
        ply: int | None = None,
        *,
        used: float | None = None,
    ) -> Change:
        """Play a move. Its player is charged `used` seconds, or else all since the last change."""
        self.check_unfinished()
        if ply not in (None, position.ply):
            raise ProblemError("stale_ply", f"the game has {position.ply} moves")
        _check_turn(position, seat)
        try:
            result = played(position, move)
        except MalformedMoveError as error:
            raise ProblemError("malformed_move", str(error)) from None
        except IllegalMoveError as error:
            raise ProblemError("illegal_move", str(error)) from None
        computer = None if result.is_over else self.player(result.player).computer
        if clock := self.clock:
            runs = not result.is_over and (clock.running or both_moved(position.movers))
            used = clock.used(moment.now) if used is None else used
            clock = clock.switched(used, result.player if runs else None, moment.now, earns=True)
        position.undo()  # Playing and undoing is cheaper than copying a long game.
        data = event_data(vars(result), clock, moment)
        change = self.change(
            "move",
            seat,
            data,
            move_id,
            is_over=result.is_over,
            clock=clock,
            takeback_offered_by=None,
        )
        return change._replace(computer_to_move=computer)

    def check_hint(self, position: Game, seat: int) -> None:
        self.check_against_computer("a hint is given")
        self.check_unfinished()
        _check_turn(position, seat)

    def resign(self, position: Game, moment: Moment, seat: int) -> Change | None:
        if (self.loser, self.loss_reason) == (seat, "resignation"):
            return None
        self.check_unfinished()
        return self._lose("resign", position, moment, seat, "resignation")

    def forfeit(self, position: Game, moment: Moment, seat: int) -> Change | None:
        """End a room's game against a player who has failed, never began, or was removed."""
        return None if self.is_over else self._lose("resign", position, moment, seat, "forfeit")

    def is_out_of_time(self, moment: Moment) -> bool:
        """Whether a person's time has run out. The computer is charged only when it moves."""
        if not (clock := self.clock) or not clock.running or self.player(clock.running).computer:
            return False
        return clock.is_out_after(clock.used(moment.now))

    def flag(self, position: Game, moment: Moment) -> Change:
        """End the game as a loss on time for the player to move."""
        return self._lose("flag", position, moment, position.player, "time")

    def offer_rematch(
        self, position: Game, token: str, id: str, salt: str
    ) -> tuple[Self, Change] | None:
        """Return the next game, with seats swapped, and this game's change; None if it exists."""
        seat = self.seat_of(token)
        if not self.is_over:
            raise ProblemError("game_not_over", "a rematch can follow only a finished game")
        if self.rematch_id:
            return None
        other = self.player(3 - seat)
        control = self.clock and self.clock.control
        challenge = Challenge(self.setup, self.player(seat).name, 3 - seat, other.computer, control)
        data = json.dumps({"id": id})
        change = self.change("rematch", seat, data, rematch_id=id, rematch_offered_by=seat)
        score = self.series(position)
        following = self._begin(challenge, token, id, salt, other.name)
        return following._scored(score.wins[1], score.wins[0], score.ties), change

    def join_rematch(self, before: Self, old_token: str) -> tuple[Credentials, Change | None]:
        old_seat = before.seat_of(old_token)
        self._check_not_declined()
        token = tokens.derive(old_token, self.salt, "creator")
        seat = 3 - old_seat
        if self.player(seat).joined and not self.player(seat).holds(token):
            raise ProblemError("seat_taken", "your seat in the rematch is held by another device")
        return self._sit(seat, token, self.player(seat).name or before.player(old_seat).name)

    def decline(self, seat: int) -> Change | None:
        """Call off this rematch for one of its two players, unless it has been accepted."""
        if self.is_declined:
            return None
        self.check_unfinished()
        if all(player.joined for player in self.players):
            raise ProblemError("seat_taken", "the rematch has already been accepted")
        return self.change("decline", seat, json.dumps({"seat": seat}), invite_hash=DECLINED)

    def record(self, position: Game) -> Record:
        first, second = (
            f"computer ({player.computer})" if player.computer else player.name or ""
            for player in self.players
        )
        result = Result(3 - self.loser, self.loss_reason) if self.loser else None
        return Record(position, (first, second), result)

    def _check_not_declined(self) -> None:
        if self.is_declined:
            raise ProblemError("declined", "this rematch was declined")

    def check_unfinished(self) -> None:
        self._check_not_declined()
        if self.is_over:
            raise ProblemError("game_over", "the game is already over")

    def check_against_computer(self, what: str) -> None:
        if not self.computer_seat:
            raise ProblemError("computer_only", f"{what} only in a game against the computer")

    def clock_switched(self, moment: Moment, to: int | None) -> Clock | None:
        """Return the clock after an action that is not a move, which costs the computer nothing."""
        if not (clock := self.clock):
            return None
        used = 0.0 if clock.running == self.computer_seat else clock.used(moment.now)
        return clock.switched(used, to, moment.now)

    def _lose(
        self, kind: str, position: Game, moment: Moment, seat: int, reason: LossReason
    ) -> Change:
        clock = self.clock_switched(moment, None)
        if self.clock and reason == "time":
            clock = self.clock.switched(math.inf, None, moment.now)
        data = event_data(vars(standing_of(position, seat, reason)), clock, moment)
        ending = {"is_over": True, "loser": seat, "loss_reason": reason, "clock": clock}
        return self.change(kind, seat, data, None, takeback_offered_by=None, **ending)

    def _sit(self, seat: int, token: str, name: str | None) -> tuple[Credentials, Change | None]:
        credentials, player = Credentials(self.id, seat, token), self.player(seat)
        if player.holds(token):
            return credentials, None
        name = name or player.name
        players = self._with_player(seat, Player(name, (tokens.hashed(token),)))
        data = json.dumps({"seat": seat, "name": name})
        return credentials, self.change("join", seat, data, players=players)

    def _with_player(self, seat: int, player: Player) -> tuple[Player, Player]:
        return (player, self.players[1]) if seat == 1 else (self.players[0], player)

    def _scored(self, wins_1: int = 0, wins_2: int = 0, ties: int = 0) -> Self:
        return replace(self, earlier_wins_1=wins_1, earlier_wins_2=wins_2, earlier_ties=ties)

    def change(
        self, kind: str, seat: int, data: str, move_id: str | None = None, **changed: Any
    ) -> Change:
        event = Event(self.last_event + 1, kind, seat, move_id, data)
        return Change(replace(self, last_event=event.number, **changed), event)


def _check_turn(position: Game, seat: int) -> None:
    if position.player != seat:
        raise ProblemError("not_your_turn", f"player {position.player} is to move")


def check_retry(position: Game, earlier: Event, move: MoveLike) -> None:
    """Refuse a used `move_id` unless it comes with the same move, as integers or in notation."""
    try:
        is_same = position.name_of(move) == position.name_of(earlier.move)
    except MOVE_ERRORS:
        is_same = False
    if not is_same:
        raise ProblemError("move_id_reused", "that move_id was used for another move")

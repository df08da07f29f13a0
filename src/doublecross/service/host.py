"""`Host`: each action on a game as lock, ask the law, append. All are safe to repeat."""

from collections.abc import Callable
from dataclasses import dataclass

from doublecross.engine.play.levels import Level
from doublecross.games.moves import MoveLike
from doublecross.service.games import tokens
from doublecross.service.games.challenge import Challenge
from doublecross.service.games.events import undo_key
from doublecross.service.games.hosted import HostedGame, check_retry
from doublecross.service.games.seats import Ticket
from doublecross.service.storage.store import Store

Charge = Callable[[str, Level | None], object]
"""Told a game's id, and the computer's level if it is to move, just before the change is accepted.
It may refuse by raising."""


@dataclass(frozen=True)
class Host:
    store: Store

    def create(self, challenge: Challenge, key: str, charge: Charge) -> tuple[Ticket, str | None]:
        """The creator's seat, and the invitation to the other."""
        game = self.store.by_key(tokens.hashed(key))
        if game is None:
            game = HostedGame.create(challenge, key, tokens.random_id(), tokens.random_key())
            charge(game.id, game.opening_level)
            game = self.store.add(game)
        return game.creators_ticket(challenge, key), game.invite(key)

    def join(self, game_id: str, invite: str, name: str | None, key: str) -> Ticket:
        with self.store.locked(game_id) as locked:
            ticket, change = locked.game.join(invite, name, key)
            locked.append(change)
        return ticket

    def move(
        self,
        game_id: str,
        token: str,
        move: MoveLike,
        move_id: str,
        ply: int | None,
        charge: Charge,
    ) -> str:
        """Return the move's result as JSON."""
        with self.store.locked(game_id) as locked:
            game = locked.game
            seat = game.seat_of(token)
            earlier = locked.move_by_id(seat, move_id)
            with locked.position() as position:
                if earlier:
                    check_retry(position, earlier, move)
                    return earlier.data
                change = game.move(position, seat, move, move_id, ply)
            charge(game_id, change.computer_to_move)
            locked.append(change)
        return change.event.data

    def computers_move(self, seen: HostedGame, move: MoveLike) -> None:
        """Dropped if anything has happened since: after an undo, `ply` alone would not tell."""
        with self.store.locked(seen.id) as locked:
            game = locked.game
            if game.computer_seat and game.last_event == seen.last_event:
                with locked.position() as position:
                    locked.append(game.move(position, game.computer_seat, move, None))

    def undo(self, game_id: str, token: str, undo_id: str, ply: int | None) -> None:
        with self.store.locked(game_id) as locked:
            seat = locked.game.seat_of(token)
            if not locked.move_by_id(seat, undo_key(undo_id)):
                with locked.position() as position:
                    locked.append(locked.game.undo(position, seat, undo_id, ply))

    def resign(self, game_id: str, token: str) -> None:
        with self.store.locked(game_id) as locked:
            seat = locked.game.seat_of(token)
            with locked.position() as position:
                locked.append(locked.game.resign(position, seat))

    def rematch(self, game_id: str, token: str, charge: Charge) -> tuple[Ticket, str | None]:
        """The first to ask creates the next game, and gets its invitation. The other joins it."""
        with self.store.locked(game_id) as locked:
            before = locked.game
            if offer := before.offer_rematch(token, tokens.random_id(), tokens.random_key()):
                following, change = offer
                charge(following.id, following.opening_level)
                locked.add(following)
                locked.append(change)
        with self.store.locked(before.rematch_id or following.id) as locked:
            ticket, joining = locked.game.join_rematch(before, token)
            locked.append(joining)
        return ticket, locked.game.invite(token)

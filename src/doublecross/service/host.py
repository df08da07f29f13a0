"""`Host` performs each action on a hosted game: it locks the game, asks `HostedGame` what the
action changes, and appends that event. Every action is safe to repeat.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from doublecross.engine import Level
from doublecross.games import Game
from doublecross.games.moves import MoveLike
from doublecross.service.games import takebacks, tokens
from doublecross.service.games.challenge import Challenge
from doublecross.service.games.clock import Moment
from doublecross.service.games.events import undo_key
from doublecross.service.games.hosted import Change, HostedGame, check_retry
from doublecross.service.games.seats import Credentials
from doublecross.service.problems import ProblemError
from doublecross.service.storage.store import Locked, Store

Charge = Callable[[str, Level | None], object]
"""Counts a change against the client's rate limits just before it is stored, and raises to refuse
it. Its arguments are the game's id, and the computer's level if the computer is then to move.
"""

Action = Callable[[HostedGame, Game, Moment, int], Change | None]
"""What a seat does, given the game, its position, the time and the seat."""


@dataclass(frozen=True)
class Host:
    store: Store

    def create(
        self, challenge: Challenge, key: str, charge: Charge
    ) -> tuple[Credentials, str | None]:
        """Create a game, and return the creator's credentials and the other seat's invitation."""
        game = self.store.by_key(tokens.hashed(key))
        if game is None:
            game = HostedGame.create(challenge, key, tokens.random_id(), tokens.random_key())
            charge(game.id, game.opening_level)
            game = self.store.add(game)
        return game.creators_credentials(challenge, key), game.invite(key)

    def join(self, game_id: str, invite: str, name: str | None, key: str) -> Credentials:
        with self.store.locked(game_id) as locked:
            credentials, change = locked.game.join(invite, name, key)
            locked.append(change)
        return credentials

    def transfer(self, game_id: str, token: str, key: str) -> Credentials:
        with self.store.locked(game_id) as locked, locked.position() as position:
            credentials, change = locked.game.transfer(position, token, key)
            locked.append(change)
        return credentials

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
            if not _flag_falls(locked):
                with locked.position() as position:
                    change = game.move(position, locked.moment, seat, move, move_id, ply)
                charge(game_id, change.computer_to_move)
                locked.append(change)
                return change.event.data
        raise _too_late()

    def flag(self, game_id: str) -> None:
        """End the game if the time of the player to move has run out."""
        with self.store.locked(game_id) as locked:
            _flag_falls(locked)

    def computers_move(self, seen: HostedGame, move: MoveLike, thought: float = 0.0) -> None:
        """Play the move that the computer chose in `seen`, unless the game has changed since.

        Events are compared rather than plies, since an undo can bring a game back to the same ply.
        Its clock is charged the seconds that it `thought`, and not its wait for a worker.
        """
        with self.store.locked(seen.id) as locked:
            game = locked.game
            if not (seat := game.computer_seat) or game.last_event != seen.last_event:
                return
            with locked.position() as position:
                if game.clock and game.clock.is_out_after(thought):
                    locked.append(game.flag(position, locked.moment))
                else:
                    change = game.move(position, locked.moment, seat, move, None, used=thought)
                    locked.append(change)

    def undo(
        self,
        game_id: str,
        token: str,
        undo_id: str,
        ply: int | None,
        other_token: str | None = None,
    ) -> None:
        action = partial(takebacks.undo, undo_id=undo_id, ply=ply, other_token=other_token)
        self._in_time(game_id, token, action, undo_key(undo_id))

    def takeback(
        self, game_id: str, token: str, step: takebacks.Step, takeback_id: str, ply: int | None
    ) -> None:
        action = partial(takebacks.negotiate, step=step, takeback_id=takeback_id, ply=ply)
        self._in_time(game_id, token, action, undo_key(takeback_id))

    def resign(self, game_id: str, token: str) -> None:
        self._in_time(game_id, token, HostedGame.resign)

    def forfeit(self, game_id: str, seat: int) -> None:
        with self.store.locked(game_id) as locked:
            if not _flag_falls(locked):
                with locked.position() as position:
                    locked.append(locked.game.forfeit(position, locked.moment, seat))

    def forfeit_no_show(self, game_id: str, last_event: int) -> None:
        """Make the player to move forfeit, unless something has happened since that event."""
        with self.store.locked(game_id) as locked:
            if locked.game.last_event == last_event:
                with locked.position() as position:
                    locked.append(locked.game.forfeit(position, locked.moment, position.player))

    def rematch(self, game_id: str, token: str, charge: Charge) -> tuple[Credentials, str | None]:
        """Return the caller's credentials in the next game, and its invitation if they asked first.

        The first player to ask creates that game, and the second joins it.
        """
        with self.store.locked(game_id) as locked:
            before = locked.game
            with locked.position() as position:
                offer = before.offer_rematch(
                    position, token, tokens.random_id(), tokens.random_key()
                )
            if offer:
                following, change = offer
                charge(following.id, following.opening_level)
                locked.add(following)
                locked.append(change)
        with self.store.locked(before.rematch_id or following.id) as locked:
            credentials, joining = locked.game.join_rematch(before, token)
            locked.append(joining)
        return credentials, locked.game.invite(token)

    def decline(self, game_id: str, token: str, rematch_id: str) -> None:
        """Call off a game's rematch. It is named so that a late retry spares a newer offer."""
        before = self.store.game(game_id)
        seat = before.seat_of(token)
        if before.rematch_id == rematch_id:
            with self.store.locked(rematch_id) as locked:
                locked.append(locked.game.decline(3 - seat))

    def _in_time(self, game_id: str, token: str, action: Action, key: str | None = None) -> None:
        """Perform an action, unless it was already stored under `key`, or a flag falls first."""
        with self.store.locked(game_id) as locked:
            seat = locked.game.seat_of(token)
            if key and locked.move_by_id(seat, key):
                return
            if not _flag_falls(locked):
                with locked.position() as position:
                    locked.append(action(locked.game, position, locked.moment, seat))
                return
        raise _too_late()


def _flag_falls(locked: Locked) -> bool:
    """Append the loss on time, if it is due. The caller must let the transaction commit."""
    if is_due := locked.game.is_out_of_time(locked.moment):
        with locked.position() as position:
            locked.append(locked.game.flag(position, locked.moment))
    return is_due


def _too_late() -> ProblemError:
    return ProblemError("game_over", "the game is already over: it was lost on time")

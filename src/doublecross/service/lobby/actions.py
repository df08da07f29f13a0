"""`Lobby` performs each action in a room: it locks the room, asks `Room` what the action changes,
and stores that. Every action is safe to repeat.
"""

from collections.abc import Callable
from dataclasses import replace

from doublecross.records.formats import record
from doublecross.service.games import tokens
from doublecross.service.games.challenge import Challenge
from doublecross.service.host import Charge, Host
from doublecross.service.rooms.pairing import pairs_in
from doublecross.service.rooms.room import Pairing, Room, Wish, occasion_of
from doublecross.service.storage.rooms.store import RoomStore


class Lobby:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.store = RoomStore(host.store)

    def create(self, settings: Challenge, key: str, charge: Charge) -> tuple[str, str]:
        """Create a room, and return its id and the host's token."""
        room = self.store.by_key(tokens.hashed(key))
        if room is None:
            room = Room.create(settings, key, tokens.random_id(), tokens.random_key())
            charge(room.id, None)
            room = self.store.add(room)
        return room.id, room.hosts_token(settings, key)

    def join(self, room_id: str, name: str, is_bot: bool, key: str) -> tuple[int, str, str]:
        """Return the member's id, name and token."""
        room = self._change(room_id, lambda room, now: room.join(name, is_bot, key, now))
        member = room.member_with(token := room.members_token(key))
        return member.id, member.name, token

    def seek(self, room_id: str, token: str, wish: Wish) -> None:
        self._change(room_id, lambda room, now: room.seek(token, wish, now))

    def withdraw(self, room_id: str, token: str) -> None:
        self._change(room_id, lambda room, _: room.withdraw(token))

    def decline(self, room_id: str, token: str, challenger: int) -> None:
        self._change(room_id, lambda room, _: room.decline(token, challenger))

    def forfeit(self, room_id: str, token: str, game_id: str) -> None:
        room, _ = self.store.room(room_id)
        member = room.member_with(token)
        if (pairing := room.in_progress.get(member.id)) and pairing.game_id == game_id:
            self.host.forfeit(game_id, pairing.seat_of(member.id))

    def remove(self, room_id: str, token: str, member: int) -> None:
        room = self._change(room_id, lambda room, _: room.remove(token, member))
        if pairing := room.in_progress.get(member):
            self.host.forfeit(pairing.game_id, pairing.seat_of(member))

    def start_event(self, room_id: str, token: str, number: int, seconds: float) -> None:
        self._change(room_id, lambda room, now: room.start_event(token, number, seconds, now))

    def end_event(self, room_id: str, token: str, number: int) -> None:
        self._change(room_id, lambda room, now: room.end_event(token, number, now))

    def pair(self, room_id: str) -> None:
        """Begin the games that have become due as time passed. It looks first, to spare a write."""
        if pairs_in(*self.store.room(room_id)):
            self._change(room_id, lambda room, _: room)

    def records(self, room: Room, pairings: list[Pairing]) -> str:
        """Return finished games as JSON Lines."""
        lines = []
        for pairing in pairings:
            game, position = self.host.store.game_and_position(pairing.game_id)
            occasion = occasion_of(room.settings.name, pairing.event)
            lines.append(record.write(replace(game.record(position), event=occasion)) + "\n")
        return "".join(lines)

    def _change(self, room_id: str, action: Callable[[Room, float], Room]) -> Room:
        """Perform an action, and begin whichever games are due after it."""
        with self.store.locked(room_id) as locked:
            locked.room = action(locked.room, locked.now)
            for first, second in pairs_in(locked.room, locked.now):
                id, salt = tokens.random_id(), tokens.random_key()
                locked.room, game = locked.room.pair(first, second, id, salt, locked.now)
                locked.new_games.append(game)
        return locked.room

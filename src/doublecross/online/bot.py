"""`Bot` makes a player of `match` a member of a room, which plays every game that it is given.

It keeps nothing that the service does not have. Before each step it reads how things stand, so it
needs no other way to recover from a lost answer or a restart.
"""

import json
import secrets
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from typing import Any, NamedTuple

from doublecross.games import Game, Kind
from doublecross.games.boxes import Rule
from doublecross.games.setup import Setup
from doublecross.online.client import RETRY_SECONDS, Client, NoAnswerError, RefusalError
from doublecross.tournament.clock import NO_CLOCK, Clock, Turn
from doublecross.tournament.players.base import Forfeit, ForfeitError, Player
from doublecross.tournament.referee import play_move

LONGEST_NAME = 40
_LAG_SECONDS = 0.2
"""The player is told that it has this much less time, since its move must still travel."""
_FIRST_MOVE_SECONDS = 25
"""Until the clocks run, a room allows a minute for a move."""
_POLL_SECONDS = 2
_OVERTAKEN = ("stale_ply", "not_your_turn", "game_over")


class Ended(NamedTuple):
    seat: int
    state: dict[str, Any]
    """The game's last state, as the service gives it."""
    forfeit: Forfeit | None


class Bot:
    def __init__(self, client: Client, room_id: str, player: Player, clock: Clock) -> None:
        """`clock` limits the player's moves where the room has no clock of its own."""
        self._client, self._room = client, f"rooms/{room_id}"
        self._player, self._usual_clock = player, clock
        self._member = 0

    def enter(self, name: str, key: str) -> str:
        """Become a member, and return the name. If that is taken, a number is added to it."""
        for number in count(1):
            suffix = f" ({number})" if number > 1 else ""
            body = {"name": name[: LONGEST_NAME - len(suffix)] + suffix, "is_bot": True}
            with _ignoring("name_taken"):
                joined = self._client.ask(f"{self._room}/join", body, key)
                break
        self._member, self._client.token = joined["member"], joined["token"]
        return str(joined["name"])

    def games(self) -> Iterator[Ended]:
        """Play for ever, and yield each game as it ends."""
        while True:
            game_id, seat = self._wait_for_a_game()
            with _ignoring("game_not_found"):
                yield self._play(f"games/{game_id}", seat)

    def leave(self) -> None:
        """Leave nobody waiting for the bot, if the service can be reached at once."""
        with suppress(NoAnswerError, RefusalError):
            self._client.ask_once(f"{self._room}/withdraw", {})
            me = self._me_in(self._client.ask_once(self._room))
            if me["game"]:
                self._client.ask_once(f"{self._room}/forfeit", {"game": me["game"]})

    def _me_in(self, room: dict[str, Any]) -> dict[str, Any]:
        me: dict[str, Any] = room["members"][self._member - 1]
        return me

    def _wait_for_a_game(self) -> tuple[str, int]:
        while True:
            try:
                with closing(self._client.events(f"{self._room}/events")) as events:
                    for me in (self._me_in(json.loads(d)) for name, d in events if name == "room"):
                        self._client.note_contact()
                        if me["game"]:
                            return me["game"], me["seat"]
                        if not me["is_seeking"]:
                            self._client.ask(f"{self._room}/seek", {"games": me["games"]})
                raise NoAnswerError("the service closed the connection")
            except NoAnswerError as trouble:
                self._client.wait_out(trouble)

    def _play(self, path: str, seat: int) -> Ended:
        forfeit, has_moved, seed = None, False, secrets.randbits(48)
        with _news_of(self._client, path) as news:
            while not (state := self._client.ask(path))["is_over"]:
                if state["takeback_offered_by"]:
                    answer = {"step": "decline", "takeback_id": secrets.token_hex(8)}
                    with _ignoring(*_OVERTAKEN):
                        self._client.ask(f"{path}/takeback", answer)
                if state["player"] != seat:
                    news.wait(_POLL_SECONDS)
                    news.clear()
                    continue
                game, turn = _position_in(state), Turn(*self._clocks(state, seat), seed)
                try:
                    play_move(game, self._player, turn, not has_moved)
                except ForfeitError as error:
                    forfeit = Forfeit(error.fault, str(error), self._player.close(is_urgent=True))
                    self._client.ask(f"{self._room}/forfeit", {"game": state["id"]})
                    continue
                has_moved = True
                move = {"move": game.history[-1], "ply": state["ply"]}
                with _ignoring(*_OVERTAKEN):
                    self._client.ask(f"{path}/moves", move | {"move_id": secrets.token_hex(8)})
        return Ended(seat, state, forfeit)

    def _clocks(self, state: dict[str, Any], seat: int) -> tuple[Clock, Clock]:
        """Return the player's clock, and its opponent's."""
        if not (clock := state["clock"]):
            return self._usual_clock, NO_CLOCK
        left, increment = clock["remaining"][seat - 1], clock["increment"]
        told = max(left - _LAG_SECONDS, left / 2)
        # The service's flag decides, so the margin lets the player think until just after it falls.
        margin = left - told + clock["paused_for"] + _LAG_SECONDS
        if not clock["running"]:
            told, margin = min(told, _FIRST_MOVE_SECONDS), _FIRST_MOVE_SECONDS
        theirs = Clock(clock["remaining"][2 - seat], increment, is_total=True)
        return Clock(told, increment, is_total=True, margin=margin), theirs


def _position_in(state: dict[str, Any]) -> Game:
    board = {name: state[name] for name in ("rows", "cols", "wild", "start")}
    setup = Setup(game=Kind(state["game"]), rules=state["rules"] and Rule(state["rules"]), **board)
    game = setup.new_game()
    for move in state["moves"]:
        game.play(move)
    return game


@contextmanager
def _ignoring(*codes: str) -> Iterator[None]:
    try:
        yield
    except RefusalError as refusal:
        if refusal.code not in codes:
            raise


@contextmanager
def _news_of(client: Client, path: str) -> Iterator[threading.Event]:
    """Yield a flag that is set at each of a game's events.

    A thread holds the stream, so that the opponent sees the bot as connected while it thinks.
    """
    news, has_ended = threading.Event(), threading.Event()

    def listen() -> None:
        while not has_ended.is_set():
            with suppress(NoAnswerError, RefusalError):
                for _ in client.events(f"{path}/events"):
                    news.set()
            news.set()
            has_ended.wait(RETRY_SECONDS)

    threading.Thread(target=listen, daemon=True).start()
    try:
        yield news
    finally:
        has_ended.set()

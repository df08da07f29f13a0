"""What happens in a hosted game. Its position is its setup with its events applied in order."""

import json
from typing import Any, NamedTuple

from doublecross.games import Game
from doublecross.service.games.challenge import compact_json
from doublecross.service.games.clock import Clock, Moment


class Event(NamedTuple):
    number: int
    """From 1, or 0 for news that is sent to streams but not stored."""
    kind: str
    seat: int
    move_id: str | None
    data: str
    """The JSON that is sent on the event stream. For a move, it is also the request's answer."""

    @property
    def move(self) -> list[int]:
        move: list[int] = json.loads(self.data)["move"]
        return move

    @property
    def ends_the_game(self) -> bool:
        # Every stream asks this of every move, and nearly all are spared the parsing.
        return '"is_over":false' not in self.data and bool(json.loads(self.data).get("is_over"))

    def apply_to(self, position: Game) -> None:
        if self.kind == "move":
            position.play(self.move)
        elif self.kind == "undo":
            for _ in range(position.ply - json.loads(self.data)["ply"]):
                position.undo()


def event_data(fields: dict[str, Any], clock: Clock | None, moment: Moment) -> str:
    """Return an event's JSON. It has no `code`, and has a `clock` only in a timed game."""
    data = {name: value for name, value in fields.items() if name not in ("code", "clock")}
    return compact_json(data | {"clock": vars(clock.reading(moment))} if clock else data)


def game_ends_with(events: list[Event]) -> bool:
    """Whether one of these events ends the game, and no later undo takes that back."""
    decisive = [event for event in events if event.kind == "undo" or event.ends_the_game]
    return bool(decisive) and decisive[-1].ends_the_game


def undo_key(undo_id: str) -> str:
    """Return an undo's value in the `move_id` column. No move's id has a tab, so none collides."""
    return f"undo\t{undo_id}"

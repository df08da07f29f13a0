"""What happens in a hosted game. Its position is its setup with its events applied in order."""

import json
from typing import NamedTuple

from doublecross.games import Game


class Event(NamedTuple):
    number: int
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
        return bool(json.loads(self.data).get("is_over"))

    def apply_to(self, position: Game) -> None:
        if self.kind == "move":
            position.play(self.move)
        elif self.kind == "undo":
            for _ in range(position.ply - json.loads(self.data)["ply"]):
                position.undo()


def game_ends_with(events: list[Event]) -> bool:
    """Whether one of these events ends the game, and no later undo takes that back."""
    decisive = [event for event in events if event.kind == "undo" or event.ends_the_game]
    return bool(decisive) and decisive[-1].ends_the_game


def undo_key(undo_id: str) -> str:
    """Return an undo's value in the `move_id` column. No move's id has a tab, so none collides."""
    return f"undo\t{undo_id}"

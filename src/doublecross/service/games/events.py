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
    """JSON: what is answered, and what is announced."""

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

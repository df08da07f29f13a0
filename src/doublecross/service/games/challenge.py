"""A request for a new game, and the forms in which its parts are stored."""

import json
from dataclasses import dataclass
from typing import Any

from doublecross.engine import Level
from doublecross.games import Kind
from doublecross.games.notation import as_cell
from doublecross.games.setup import Setup
from doublecross.service.games import tokens
from doublecross.service.games.clock import TimeControl

compact_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def board_fields(setup: Setup) -> dict[str, Any]:
    """Return the game, size, rule and wild cell of a setup, as they are stored and sent."""
    fields = {name: getattr(setup, name) for name in ("game", "rows", "cols", "rules")}
    return fields | {"wild": None if setup.wild is None else list(as_cell(setup.wild))}


@dataclass(frozen=True)
class Challenge:
    setup: Setup
    name: str | None = None
    seat: int = 1
    opponent: Level | None = None
    clock: TimeControl | None = None

    def fingerprint(self) -> str:
        """Hash the request, to tell a retry from a different request under the same idempotency
        key.

        The hash is stored, so fields at their defaults are left out: adding a field then changes no
        old hash.
        """
        setup = self.setup.settled()
        fields = board_fields(setup) | {"start": setup.start}
        fields |= {"name": self.name, "seat": self.seat, "opponent": self.opponent}
        fields |= {"clock": self.clock}
        defaults = {"game": Kind.boxes, "seat": 1}
        chosen = {name: value for name, value in fields.items() if value != defaults.get(name)}
        return tokens.hashed(compact_json(chosen))

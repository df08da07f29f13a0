"""`moves`: a list of sticks, each four integers."""

import json

from doublecross.games.boxes import play_all
from doublecross.games.errors import FormatError, brief
from doublecross.games.setup import Setup
from doublecross.records.format import Capacity, Format
from doublecross.records.model import Options, Record


def from_json(value: object, options: Options) -> Record:
    if not isinstance(value, list):
        raise FormatError(f"expected a list of moves, not {brief(value)}")
    game = options.new_game()
    play_all(game, value)
    return Record(game, assumed=options.gaps())


def write(record: Record) -> str:
    return json.dumps(record.game.history, separators=(",", ":"))


FORMAT = Format(
    name="moves", from_json=from_json, write=write, holds=Capacity(assumed=Setup().settled())
)

"""`moves`: a list of sticks, each four integers."""

import json

from doublecross.games.errors import FormatError, brief
from doublecross.records.capacity import plain_game
from doublecross.records.model import Options, Record


def from_json(value: object, options: Options) -> Record:
    if not isinstance(value, list):
        raise FormatError(f"expected a list of moves, not {brief(value)}")
    game = options.new_game()
    for move in value:
        game.play(move)
    return Record(game)


def write(record: Record) -> str:
    game = plain_game(record.game, "moves", classic_only=False)
    return json.dumps(game.history, separators=(",", ":"))

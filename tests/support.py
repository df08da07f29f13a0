"""What several test files need."""

import io
import json
import random
import sys
from pathlib import Path

from doublecross import DotsAndBoxes, read_games

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
DATA = ROOT / "tests" / "data"
COMMAND = [sys.executable, "-m", "doublecross"]


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def data_rows(name):
    return json_lines((DATA / name).read_text())


def played(game, moves):
    for move in moves:
        game.play(move)
    return game


def random_game(seed, rows=4, cols=4, extra_turn=True, moves=None):
    game = DotsAndBoxes(rows, cols, extra_turn)
    order = list(game.legal_moves())
    random.Random(seed).shuffle(order)
    return played(game, order[:moves])


def read_all(content, format=None, **options):
    data = content if isinstance(content, bytes) else content.encode()
    return list(read_games(io.BytesIO(data), format, **options))


def read_one(content, format=None, **options):
    (record,) = read_all(content, format, **options)
    return record


def game_of(row):
    return played(DotsAndBoxes(row["rows"], row["cols"], row["extra_turn"]), row["moves"])


def exhaustive_value(game, known=None):
    """Minimax over the public interface alone."""
    known = {} if known is None else known
    boxes = isinstance(game, DotsAndBoxes)
    sign = 1 if game.player == 1 else -1
    lead = sign * (game.scores()[0] - game.scores()[1] if boxes else (0, 1, -1)[game.winner()])
    if game.is_over:
        return lead
    key = tuple(game.sticks() if boxes else game.to_rows())
    if key not in known:
        known[key] = max(exhaustive_move_values(game, known).values()) - lead
    return known[key] + lead


def exhaustive_move_values(game, known=None):
    known = {} if known is None else known
    values, mover = {}, game.player
    for move in list(game.legal_moves()):
        game.play(move)
        values[move] = exhaustive_value(game, known) * (1 if game.player == mover else -1)
        game.undo()
    return values

"""Random positions for the benchmarks, and the yardsticks' spelling of them."""

import json
import math
import random
from pathlib import Path

from doublecross import DotsAndBoxes
from doublecross.games.lattice import boxes_beside, sides_of

DATA = Path(__file__).parent.parent / "tests" / "data"


def stored_positions(path: Path) -> list[tuple[DotsAndBoxes, int]]:
    """Each position of a JSON Lines file, with its value."""
    found = []
    for row in map(json.loads, path.read_text().splitlines()):
        game = DotsAndBoxes(row["rows"], row["cols"], row["extra_turn"])
        for move in row["moves"]:
            game.play(move)
        found.append((game, row["value"]))
    return found


def random_position(
    rng: random.Random,
    rows: int,
    cols: int,
    extra_turn: bool,
    open_sticks: int,
    careful: bool = True,
) -> DotsAndBoxes:
    """Play at random. Careful players take a box, or else offer none while they can."""
    game = DotsAndBoxes(rows, cols, extra_turn)
    legal = game.legal_moves()

    def appeal(stick: tuple[int, int, int, int]) -> tuple[bool, bool]:
        left = [sum(s in legal for s in sides_of(box)) for box in boxes_beside(stick, rows, cols)]
        return (1 in left, 2 not in left)

    while game.open_sticks > open_sticks:
        moves = rng.sample(list(legal), len(legal))
        game.play(max(moves, key=appeal) if careful else moves[0])
    return game


def shuffled_position(rng: random.Random, rows: int, cols: int, open_sticks: int) -> DotsAndBoxes:
    """A quicker way to an `alternate` position. The sticks near one or two points are drawn last,
    so that what is left hangs together."""
    game = DotsAndBoxes(rows, cols)
    centres = [(rng.uniform(0, rows), rng.uniform(0, cols)) for _ in range(rng.randint(1, 2))]
    scatter = rng.choice([0.5, 2, 4, 20])

    def distance(stick: tuple[int, int, int, int]) -> float:
        return min(math.dist(stick[:2], centre) for centre in centres) + scatter * rng.random()

    for stick in sorted(game.legal_moves(), key=distance)[open_sticks:]:
        game.play(stick)
    return game


def yardstick_line(game: DotsAndBoxes) -> str:
    drawn = game.sticks()
    numbers = " ".join(str(number) for stick in drawn for number in stick)
    return f"{game.rows} {game.cols} {game.rules} {len(drawn)} {numbers}\n"

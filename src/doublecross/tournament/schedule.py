"""Who plays whom, in which order, and from which position."""

import random
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from doublecross.games import Game
from doublecross.games.codes import from_code
from doublecross.games.notation import count_of

Openings = Callable[[int], Game]
"""Gives the starting position of each round, counting from 0."""

_TRIES = 1000


class Fixture(NamedTuple):
    number: int
    """Counted from 0. Games 2n and 2n + 1 are a pair: the same opening, with sides swapped."""
    seats: tuple[int, int]
    """Which entrants are player 1 and player 2."""
    start: Game
    seed: int


def round_robin(players: int, games: int, openings: Openings, seed: int) -> Iterator[Fixture]:
    """Every two players meet `games` times. A larger `games` keeps the earlier fixtures."""
    rng, number = random.Random(seed), 0
    for played in range(0, games, 2):
        start = openings(played // 2)
        for one, other in combinations(range(players), 2):
            for swapped, seats in enumerate([(one, other), (other, one)]):
                fixture = Fixture(number, seats, start, rng.getrandbits(63))
                number += 1
                if played + swapped < games:
                    yield fixture


def random_opening(board: Game, moves: int, seed: int, round: int) -> Game:
    """A resumed tournament must get the same openings under any version of Python. So this calls
    only `random()`, the one method whose sequence Python promises to keep."""
    rng = random.Random(f"{seed} opening {round}")
    for _ in range(_TRIES if moves < len(board.legal_moves()) else 0):
        game, order = board.copy(), sorted(board.legal_moves())
        while game.ply < moves and not game.is_over:
            game.play(order.pop(int(rng.random() * len(order))))
        if not game.is_over:
            return from_code(game.code())
    raise ValueError(f"an opening of {count_of(moves, 'move')} leaves no game to play")

"""The match that a new network must win to take the best one's place."""

import random
from pathlib import Path
from typing import Any

from doublecross import DotsAndBoxes
from doublecross.engine import Shape, read_network
from training.player import Player, exact_margin, random_opening

_VISITS, _LINKS_AT_THE_END = 100, 18
_BOXES_A_SIDE = (5, 5, 5, 6)


def _final_margin(start: DotsAndBoxes, networks: list[Any], rng: random.Random) -> int:
    """Returns the margin of player 1, who uses the first network. The solver plays the ending."""
    game, players = start.copy(), [Player(network, start) for network in networks]
    while Shape(game).link_count() > _LINKS_AT_THE_END:
        game.play(players[game.player - 1].search(game, game.lead, _VISITS, rng)[0].stick)
    margin = game.lead + exact_margin(game)
    return margin if game.player == 1 else -margin


def match_score(rule: str, new: Path, best: Path, pairs: int, rng: random.Random) -> float:
    """Returns the new network's score from 0 to 1. Each opening is played from both sides."""
    networks = [read_network(path.read_bytes()) for path in (new, best)]
    results = []
    for _ in range(pairs):
        dots = rng.choice(_BOXES_A_SIDE) + 1
        start = DotsAndBoxes(dots, dots, extra_turn=rule == "classic")
        random_opening(start, rng.randint(40, 56), rng)
        margins = [_final_margin(start, networks, rng), -_final_margin(start, networks[::-1], rng)]
        # Under `alternate` the same seat wins both games, so the larger win decides.
        results += margins if rule == "classic" else [sum(margins)]
    return sum((margin > 0) + (margin >= 0) for margin in results) / (2 * len(results))

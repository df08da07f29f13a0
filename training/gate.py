"""The match that a new network must win to take the best one's place."""

import random
from pathlib import Path
from typing import Any

from doublecross.engine import read_network
from training.player import EndgameSolver, Player, ScoredGame

_VISITS, _LINKS_AT_THE_END = 100, 16
_BOXES_A_SIDE = (5, 5, 5, 6)


def _final_margin(rule: str, networks: list[Any], seed: int) -> int:
    """Returns the margin of player 1, who uses the first network. The seed decides the opening, and
    the solver plays the ending."""
    rng = random.Random(seed)
    boxes = rng.choice(_BOXES_A_SIDE)
    game = ScoredGame(boxes, boxes, rule == "classic", rng)
    game.open_at_random(rng.randint(40, 58), rng)
    players = [Player(network, game) for network in networks]
    while game.link_count() > _LINKS_AT_THE_END:
        game.play(players[game.player - 1].search(_VISITS, rng)[0].stick)
    margin = EndgameSolver(game).final_margin()
    return margin if game.player == 1 else -margin


def match_score(rule: str, new: Path, best: Path, pairs: int, rng: random.Random) -> float:
    """Returns the new network's score from 0 to 1. Each opening is played from both sides."""
    networks = [read_network(path.read_bytes()) for path in (new, best)]
    results = []
    for _ in range(pairs):
        seed = rng.getrandbits(64)
        margins = [_final_margin(rule, networks, seed), -_final_margin(rule, networks[::-1], seed)]
        # Under `alternate` the same seat wins both games, so the larger win decides.
        results += margins if rule == "classic" else [sum(margins)]
    return sum((margin > 0) + (margin >= 0) for margin in results) / (2 * len(results))

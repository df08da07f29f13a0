"""Plays numbered levels against each other, for `strength.py --ladder`.

Each game is logged as it ends, under a key made of all the settings that decide it. So a run
resumes where it stopped, and after a change to the levels' table or to a network, only the pairings
that it affects are played again. After a change to the code, delete the log.
"""

import hashlib
import json
import random
import time
from importlib.resources import files
from pathlib import Path

from doublecross import DotsAndBoxes, Engine, Tomek
from doublecross.engine import PLAYING_MEMORY_MB, SKILLS, level_of
from doublecross.files import Log
from doublecross.games import Game

BOARDS: dict[str, Game] = {
    "3x3": DotsAndBoxes(4, 4, True),
    "5x5": DotsAndBoxes(6, 6, True),
    "8x8": DotsAndBoxes(9, 9, True),
    "alternate-5x5": DotsAndBoxes(6, 6),
    "alternate-8x8": DotsAndBoxes(9, 9),
    "tomek": Tomek((1, 1)),
}


def settings_of(level: int, board: Game, nodes: int | None) -> str:
    skill, weights = SKILLS.get(level_of(level)), ""
    if isinstance(board, DotsAndBoxes) and (skill is None or skill.network_nodes):
        network = files("doublecross.engine.estimate") / f"{board.rules}.weights"
        weights = hashlib.sha256(network.read_bytes()).hexdigest()[:8]
    return f"{level} {tuple(skill) if skill else nodes} {weights}"


def points_in(
    board: Game, levels: tuple[int, int], number: int, seed: int, nodes: int | None
) -> float:
    """Play one game, and return the first level's points. It moves first in even games."""
    game, seat, rng = board.copy(), 1 + number % 2, random.Random(f"{seed} {levels} {number}")
    engine = Engine(1, PLAYING_MEMORY_MB)
    while not game.is_over and game.decided_at is None:
        level = levels[game.player != seat]
        game.play(engine.best_move(game, level=level, seed=rng.getrandbits(63), nodes=nodes))
    lead = game.lead if game.player == seat else -game.lead
    return 0.5 if lead == 0 else float(lead > 0)


def measure_ladder(
    pairings: list[tuple[int, int]], name: str, games: int, seed: int, nodes: int | None, path: Path
) -> None:
    board = BOARDS[name]
    path.parent.mkdir(parents=True, exist_ok=True)
    with Log(path) as log:
        rows = map(json.loads, log.lines(lambda line: not line.endswith(b"\n")))
        played = {key: (points, seconds) for key, points, seconds in rows}
        for levels in pairings:
            terms = [name, seed, *(settings_of(level, board, nodes) for level in levels)]
            keys = [f"{terms} {number}" for number in range(games)]
            for number, key in enumerate(keys):
                if key not in played:
                    start = time.process_time()
                    points = points_in(board, levels, number, seed, nodes)
                    played[key] = (points, time.process_time() - start)
                    log.append(json.dumps([key, *played[key]]).encode() + b"\n")
            score, seconds = (sum(played[key][i] for key in keys) / games for i in (0, 1))
            print(
                f"{name}: level {levels[0]} scores {score:.1%} against level {levels[1]} "
                f"in {games} games, at {seconds:.2f} s of CPU a game",
                flush=True,
            )

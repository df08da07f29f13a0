"""Trains a network by self-play. The same command resumes an interrupted run.

    python -m training RULE FOLDER --generations N [--start WEIGHTS] [--output WEIGHTS]

Each generation has three steps. The best network so far plays games against itself, which labels
positions. The learner is fitted to the last few generations' positions. Then the learner plays a
match against the best network, and takes its place if it wins. Every step leaves a file in FOLDER,
and is skipped if that file exists.
"""

import argparse
import json
import random
from pathlib import Path

import torch

from doublecross.engine import read_network
from doublecross.files import replacing
from training import alternate_games, classic_games
from training.examples import write_shard
from training.fit import fit
from training.gate import match_score
from training.model import Network

SELF_PLAY = {"classic": classic_games.game_examples, "alternate": alternate_games.game_examples}
GAMES_A_SHARD = 250
# The learner is fitted to the games of this many generations.
WINDOW = 4


def play_games(options: argparse.Namespace, generation: int, best: Path) -> None:
    network = read_network(best.read_bytes())
    for shard in range(options.games // GAMES_A_SHARD):
        path = options.folder / f"games-{generation}-{shard}.gz"
        if not path.exists():
            rng = random.Random(f"training {options.seed} {generation} {shard}")
            games = (SELF_PLAY[options.rule](network, rng) for _ in range(GAMES_A_SHARD))
            write_shard(path, [example for game in games for example in game])


def run(options: argparse.Namespace) -> Path:
    """Returns the file of the best weights."""
    folder = options.folder
    best = learner = folder / "network-0.weights"
    if not best.exists():
        torch.manual_seed(options.seed)
        write(best, options.start.read_bytes() if options.start else Network().as_bytes())
    for generation in range(1, options.generations + 1):
        play_games(options, generation, best)

        earlier, learner = learner, folder / f"network-{generation}.weights"
        if not learner.exists():
            recent = range(max(generation - WINDOW, 0) + 1, generation + 1)
            shards = [path for n in recent for path in sorted(folder.glob(f"games-{n}-*.gz"))]
            write(learner, fit(options.rule, earlier.read_bytes(), shards, options.rate))

        result = folder / f"match-{generation}.json"
        if not result.exists():
            rng = random.Random(f"gate {options.seed} {generation}")
            score = match_score(options.rule, learner, best, options.match_games // 2, rng)
            write(result, json.dumps({"against": best.name, "score": score}).encode())
        score = json.loads(result.read_text())["score"]
        print(f"{learner.name} scored {score:.1%} against {best.name}", flush=True)
        if score > 0.5:
            best = learner
    return best


def write(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write(content)


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m training", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("rule", choices=SELF_PLAY)
    parser.add_argument("folder", type=Path, help="where the run keeps its games and networks")
    parser.add_argument("--generations", type=int, required=True)
    parser.add_argument("--start", type=Path, help="weights to start from, and not random ones")
    parser.add_argument("--output", type=Path, help="where to copy the best weights at the end")
    parser.add_argument("--games", type=int, default=1500, help="of self-play, in a generation")
    parser.add_argument("--match-games", type=int, default=200, help="in each gating match")
    parser.add_argument("--rate", type=float, default=0.001, help="the learning rate")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < GAMES_A_SHARD or options.match_games < 2:
        parser.error(f"--games must be at least {GAMES_A_SHARD}, and --match-games at least 2")
    torch.set_num_threads(1)
    try:
        options.folder.mkdir(parents=True, exist_ok=True)
        best = run(options)
        if options.output:
            write(options.output, best.read_bytes())
    except (OSError, ValueError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command resumes.\n")


if __name__ == "__main__":
    main()

"""Trains a network by self-play. The same command resumes an interrupted run.

    python -m training RULE FOLDER --generations N [--start WEIGHTS] [--output WEIGHTS]

Each generation has three steps. The best network so far plays games against itself, which labels
positions. The learner is fitted to recent games. Then the learner plays a match against the best
network, and takes its place if it wins. Every step leaves a file in FOLDER, and is skipped if that
file exists.
"""

import argparse
import os
from pathlib import Path

from training.generations import GAMES_A_SHARD, SELF_PLAY, Run, write


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m training", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("rule", choices=SELF_PLAY)
    parser.add_argument("folder", type=Path, help="where the run keeps its games and networks")
    parser.add_argument("--generations", type=int, required=True)
    parser.add_argument("--start", type=Path, help="weights to start from, and not random ones")
    parser.add_argument("--output", type=Path, help="where to copy the best weights at the end")
    parser.add_argument("--games", type=int, default=5000, help="of self-play, in a generation")
    parser.add_argument("--match-games", type=int, default=300, help="in each gating match")
    parser.add_argument("--rate", type=float, default=0.002, help="the highest learning rate")
    parser.add_argument(
        "--bfloat16", action="store_true", help="fit in 16 bits, which some processors do faster"
    )
    parser.add_argument("--workers", type=int, default=os.cpu_count(), help="processes to use")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < GAMES_A_SHARD or options.match_games < 2:
        parser.error(f"--games must be at least {GAMES_A_SHARD}, and --match-games at least 2")
    try:
        options.folder.mkdir(parents=True, exist_ok=True)
        run = Run(**{name: getattr(options, name) for name in Run._fields})
        best = run.train(options.start, options.workers)
        if options.output:
            write(options.output, best.read_bytes())
    except (OSError, ValueError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command resumes.\n")


if __name__ == "__main__":
    main()

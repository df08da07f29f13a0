"""The `alternate` rule: games in which the expert has the favoured side, and must keep its win."""

import argparse
import random
import sys

from doublecross import DotsAndBoxes, Engine, solve

SECONDS_A_MOVE, SECONDS_TO_PROVE = 0.01, 0.05


def games(arguments: argparse.Namespace) -> None:
    rng = random.Random(arguments.seed)
    for rows, cols in ((8, 8), (7, 7), (7, 8), (20, 20)):
        for opponent in ("random", "casual", "expert"):
            start = DotsAndBoxes(rows + 1, cols + 1)
            margins = [favoured_margin(start.copy(), opponent, rng) for _ in range(arguments.count)]
            print(f"{rows}x{cols} against {opponent}: margins {margins}", flush=True)


def favoured_margin(game: DotsAndBoxes, opponent: str, rng: random.Random) -> int:
    favoured, ours, theirs = solve(game, time_limit=0).winner, Engine(1), Engine(1)
    while not game.is_over:
        if game.player == favoured:
            if solve(game, time_limit=SECONDS_TO_PROVE, threads=1).winner != favoured:
                sys.exit(f"the win is not proven in {game.code()}")
            game.play(ours.best_move(game, time_limit=SECONDS_A_MOVE))
        elif opponent == "random":
            game.play(rng.choice(list(game.legal_moves())))
        else:
            game.play(theirs.best_move(game, time_limit=SECONDS_A_MOVE, level=opponent))
    if game.winner() != favoured:
        sys.exit(f"the favoured expert did not win {game.history}")
    return abs(game.lead)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1, help="of each kind")
    parser.add_argument("--seed", type=int, default=1)
    games(parser.parse_args())


if __name__ == "__main__":
    main()

"""Counts the proven mistakes of many games by the kind of their reason, and checks each reason.

    python benchmarks/reasons.py [FILE...] [--games 200] [--nodes 100000] [--show 30]

It reviews the games in the files, and seeded games on 3x3 to 6x6 boxes under both rules. Each is
also reviewed without reasons, to show what they cost and that as many moves are solved with them.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from unittest.mock import patch

from doublecross import DotsAndBoxes, Verdict, read_games
from doublecross.engine.limits import Limit
from doublecross.engine.play.casual import casual_moves
from doublecross.engine.proof.boxes import BoxesProver
from doublecross.engine.review.coach import Coach
from doublecross.engine.review.verdicts import verdicts_backwards
from doublecross.render.explain.structure import explain_text
from doublecross.render.review.summary import explained


def seeded_games(count: int) -> Iterator[DotsAndBoxes]:
    """Casual players, who draw any stick at all one time in ten. One game in five is alternate."""
    for seed in range(count):
        rng, dots = random.Random(seed), 4 + seed % 4
        game = DotsAndBoxes(dots, dots, extra_turn=seed % 5 != 0)
        while not game.is_over:
            moves = list(game.legal_moves()) if rng.random() < 0.1 else casual_moves(game)
            game.play(rng.choice(moves))
        yield game


def reviewed(game: DotsAndBoxes, nodes: int) -> tuple[list[Verdict], float]:
    started = time.process_time()
    # A node under the alternate rule takes about ten times as long.
    limit = Limit(nodes=nodes if game.extra_turn else nodes // 10)
    verdicts = list(verdicts_backwards(BoxesProver(64), game.copy(), limit))
    return verdicts, time.process_time() - started


def check(game: DotsAndBoxes, verdict: Verdict) -> None:
    reason = verdict.reason
    assert reason, (game.code(), verdict)
    for line, scores, lower, upper in (
        (reason.line, reason.scores, verdict.lower, verdict.upper),
        (reason.best_line, reason.best_scores, verdict.best_lower, verdict.best_upper),
    ):
        end = game.at(verdict.number - 1)
        for move in line:
            end.play(move)
        margin = end.lead if end.player == verdict.player else -end.lead
        assert lower is not None and upper is not None
        assert end.is_over and end.scores() == scores and lower <= margin <= upper, verdict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=100_000, help="for each game")
    parser.add_argument("--show", type=int, default=0, help="print this many, with their boards")
    options = parser.parse_args()
    recorded = [record.game for file in options.files for record in read_games(file)]
    mistakes = []
    for title, games in (("recorded", recorded), ("seeded", list(seeded_games(options.games)))):
        kinds, totals = Counter[str](), Counter[str]()
        for game in games:
            assert isinstance(game, DotsAndBoxes)
            verdicts, seconds = reviewed(game, options.nodes)
            with patch.object(Coach, "reason", return_value=None):
                bare, bare_seconds = reviewed(game, options.nodes)
            totals["solved"] += sum(v.best_value is not None for v in verdicts)
            totals["solved without reasons"] += sum(v.best_value is not None for v in bare)
            totals["ms"] += round(1000 * seconds)
            totals["ms without reasons"] += round(1000 * bare_seconds)
            for verdict in (v for v in verdicts if v.is_mistake):
                check(game, verdict)
                assert verdict.reason
                kinds[verdict.reason.kind + " (bounds)" * (not verdict.reason.exact)] += 1
                mistakes.append((game, verdict))
        print(f"{len(games)} {title} games, {kinds.total()} mistakes: {dict(kinds.most_common())}")
        print(f"  {dict(totals)}")
    for game, verdict in random.Random(0).sample(mistakes, min(options.show, len(mistakes))):
        position = game.at(verdict.number - 1)
        print(f"\n{explain_text(position).partition('Key')[0]}{position.code()}")
        print(explained(verdict, game, ("Ann", "Ben")).explanation)


if __name__ == "__main__":
    main()

"""Matches that show how strong each level is, and the time that a review takes."""

import argparse
import time
from functools import partial
from pathlib import Path
from statistics import median

from ladder import BOARDS, measure_ladder

from doublecross import DotsAndBoxes, Tomek, best_move, read_games, review, solve
from doublecross.engine import Limit, thread_count
from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.tournament.clock import Turn
from doublecross.tournament.entrants import Entrant
from doublecross.tournament.players.base import Player
from doublecross.tournament.players.level import LevelPlayer
from doublecross.tournament.runner import Runner
from doublecross.tournament.schedule import round_robin
from doublecross.tournament.standings import Standings

CLASSIC_5X5, CLASSIC_8X8 = DotsAndBoxes(6, 6, True), DotsAndBoxes(9, 9, True)
# The board, the two players, and the seconds a move.
PAIRINGS: dict[str, tuple[Game, str, str, float]] = {
    "casual-5x5": (CLASSIC_5X5, "expert", "casual", 0.1),
    "casual-8x8": (CLASSIC_8X8, "expert", "casual", 0.03),
    "casual-default": (DotsAndBoxes(), "expert", "casual", 0.01),
    "perfect-ending": (CLASSIC_5X5, "expert", "perfect from 36", 0.25),
    "expert-strong": (CLASSIC_5X5, "expert", "strong", 0.1),
    "strong-casual": (CLASSIC_5X5, "strong", "casual", 0.1),
    "casual-beginner": (CLASSIC_5X5, "casual", "beginner", 0.1),
    "tomek": (Tomek((1, 1)), "expert", "strong", 0.02),
    "tomek-casual": (Tomek((0, 0)), "expert", "casual", 0.02),
}


class PerfectFrom36(Player):
    def move(self, game: Game, turn: Turn) -> Move:
        move = solve(game, time_limit=None).move if len(game.legal_moves()) <= 36 else None
        return move or best_move(game, level="casual", seed=turn.seed)


def run_pairing(name: str, games: int, seed: int) -> None:
    board, first, second, seconds = PAIRINGS[name]
    limit = Limit(seconds, threads=thread_count(None))
    entrants = [
        Entrant(PerfectFrom36 if " " in player else partial(LevelPlayer, player, limit))
        for player in (first, second)
    ]
    standings = Standings()
    with Runner(entrants) as runner:
        for outcome in runner.play(round_robin(2, games, lambda _: board, seed)):
            if outcome.forfeit:
                raise SystemExit(outcome.forfeit.cause)
            standings.add(outcome)
    results = standings.of(0)
    as_first, as_second = (f"{tally.score:.0%}" for tally in results.by_seat)
    print(
        f"{name}: {first} against {second} at {seconds} s: {results.overall}; "
        f"moving first {as_first}, second {as_second}",
        flush=True,
    )


def time_reviews(paths: list[Path]) -> None:
    """The time until every move from the 20th on is proven."""
    times = []
    for record in (record for path in paths for record in read_games(path)):
        early = record.game.at(19)
        assert isinstance(early, DotsAndBoxes)
        position = {"sticks": early.sticks(), "owners": early.owners(), "player": early.player}
        rest = DotsAndBoxes.from_position(early.rows, early.cols, early.extra_turn, **position)
        for move in record.game.history[19:]:
            rest.play(move)
        start = time.perf_counter()
        if review(rest, time_limit=None).proven_from != 1:
            raise SystemExit("a review without a limit left a move unproven")
        times.append(time.perf_counter() - start)
    print(f"{len(times)} reviews: median {median(times):.2f} s, longest {max(times):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairing", nargs="*", help=f"any of {', '.join(PAIRINGS)}; all by default")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--review", type=Path, nargs="+", help="time reviews of these files instead"
    )
    parser.add_argument(
        "--ladder",
        type=int,
        nargs="*",
        choices=range(2, 13),
        metavar="LEVEL",
        help="instead, play each of these levels against the one below; all by default",
    )
    parser.add_argument("--board", choices=BOARDS, default="5x5", help="the ladder's board")
    parser.add_argument("--gap", type=int, default=1, help="how far below the opponent is")
    parser.add_argument("--nodes", type=int, help="level 12's nodes a move; by default it has 1 s")
    parser.add_argument(
        "--results",
        type=Path,
        default=Path("build/ladder.jsonl"),
        help="the ladder's games are kept here, and never played twice",
    )
    arguments = parser.parse_args()
    if arguments.ladder is not None:
        levels = arguments.ladder or range(1 + arguments.gap, 13)
        pairings = [(level, level - arguments.gap) for level in levels]
        terms = (arguments.board, arguments.games, arguments.seed, arguments.nodes)
        measure_ladder(pairings, *terms, arguments.results)
        return
    if arguments.review:
        time_reviews(arguments.review)
        return
    for name in arguments.pairing or PAIRINGS:
        run_pairing(name, arguments.games, arguments.seed)


if __name__ == "__main__":
    main()

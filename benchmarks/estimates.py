"""The tree search: its speed, its moves and estimates against proofs and results, and its games
against another release. Positions and openings come from seeds that training never uses."""

import argparse
import json
import math
import random
from pathlib import Path
from statistics import geometric_mean, mean, stdev

from positions import random_position
from releases import OTHER_RELEASE, Release, visits_a_second

from doublecross import DotsAndBoxes, Engine, analyse, best_move, solve
from doublecross.engine import Shape
from doublecross.tournament.ratings import Tally

PROOFS = Path(__file__).parent.parent / "build" / "proven-results.jsonl"
OPEN_STICKS = {5: (41, 42, 43), 6: (53, 54), 8: (50, 51)}
# With a fixed number of nodes, the few openings of two sticks would lead to the same few games.
OWN_GAME_NODES = range(5_000, 15_000)


class Results:
    """Proven results for the player to move, from 0 to 1. They are kept, as proofs take long."""

    def __init__(self) -> None:
        PROOFS.parent.mkdir(exist_ok=True)
        PROOFS.touch()
        self._known = dict(map(json.loads, PROOFS.read_text().splitlines()))
        self._engine = Engine(threads=1)

    def of(self, game: DotsAndBoxes) -> float:
        if game.code() not in self._known:
            solutions = self._engine.solutions(game, time_limit=None)
            winner = next(found.winner for found in solutions if found.winner is not None)
            self._known[game.code()] = float(winner == game.player) if winner else 0.5
            with PROOFS.open("a") as file:
                print(json.dumps([game.code(), self._known[game.code()]]), file=file)
        return self._known[game.code()]


def undecided(boxes: int, open_sticks: int, rng: random.Random) -> DotsAndBoxes:
    """Under `alternate`: the favoured player was careless, and the strategies name no winner."""
    while True:
        game = DotsAndBoxes(boxes + 1, boxes + 1)
        while game.open_sticks > open_sticks:
            level = "beginner" if game.open_sticks % 2 else "casual"
            game.play(best_move(game, level=level, seed=rng.getrandbits(32)))
        if not Shape(game).captures() and solve(game, time_limit=0).winner is None:
            return game


def from_own_game(boxes: int, open_sticks: int, rng: random.Random) -> DotsAndBoxes:
    """The first position with nothing to take, in a game of `expert` against itself."""
    game, engine = two_sticks(boxes, rng), Engine(memory_mb=64)
    while game.open_sticks > open_sticks or Shape(game).captures():
        nodes = rng.choice(OWN_GAME_NODES)
        game.play(engine.best_move(game, nodes=nodes, seed=rng.getrandbits(32)))
    return game


def two_sticks(boxes: int, rng: random.Random) -> DotsAndBoxes:
    return random_position(rng, boxes + 1, boxes + 1, True, 2 * boxes * (boxes + 1) - 2)


def report_estimates(guesses: list[tuple[float, float]]) -> None:
    """Each is an expected result, and the true one. After the ± comes one standard error."""
    results = [result for _, result in guesses]
    for name, constant in (("the mean result", mean(results)), ("an even chance", 0.5)):
        baseline = mean((constant - result) ** 2 for result in results)
        excess = [((g - r) ** 2 - (constant - r) ** 2) / baseline for g, r in guesses]
        error = stdev(excess) / math.sqrt(len(excess))
        print(f"  squared error: {1 + mean(excess):.3f} ± {error:.3f} of that of {name}")
    for fifth in range(6):
        if near := [pair for pair in guesses if round(5 * pair[0]) == fifth]:
            said, were = map(mean, zip(*near, strict=True))
            print(f"  {len(near)} given {said:.2f} on average were worth {were:.2f}")


def positions(arguments: argparse.Namespace) -> None:
    """Under `classic`, they are reached by random safe sticks, or with --own-games by play."""
    results, boxes, kept, guesses = Results(), arguments.boxes, [], []
    limits = {"time_limit": arguments.time, "threads": 1, "seed": 0}
    for number in range(arguments.count):
        rng = random.Random(f"benchmark {arguments.seed} {number}")
        open_sticks = rng.choice(OPEN_STICKS[boxes])
        if arguments.own_games:
            game = from_own_game(boxes, open_sticks, rng)
        elif arguments.rules == "classic":
            game = random_position(rng, boxes + 1, boxes + 1, True, open_sticks)
        else:
            game = undecided(boxes, open_sticks, rng)
        guesses.append((analyse(game, **limits).expected, result := results.of(game)))
        if result:
            later = game.after(best_move(game, **limits))
            kept.append(1 - results.of(later) == result)
    print(f"{boxes}x{boxes}: the result is kept in {mean(kept):.1%} of {len(kept)} not lost")
    report_estimates(guesses)


def openings(arguments: argparse.Namespace) -> None:
    """No proof reaches this far back, so the estimates are held against `expert`'s own results."""
    guesses: dict[int, list[tuple[float, float]]] = {4: [], 8: [], 12: [], 16: []}
    for number in range(arguments.count):
        rng, said = random.Random(f"own game {arguments.seed} {number}"), []
        game, engine = two_sticks(arguments.boxes, rng), Engine(memory_mb=64)
        while True:
            found = engine.analyse(game, nodes=rng.choice(OWN_GAME_NODES), seed=number)
            if found.winner is not None:
                break
            said.append((game.ply, game.player, found.expected))
            game.play(found.move)
        for ply, player, expected in said:
            result = float(found.winner == player) if found.winner else 0.5
            guesses.get(ply, []).append((expected, result))
    for ply, some in guesses.items():
        print(f"after move {ply}:")
        report_estimates(some)


def speed(arguments: argparse.Namespace) -> None:
    """Visits a second, turn about with the other release, in classic middle games."""
    other, rates = Release(arguments.other), []
    for number in range(arguments.count):
        rng, dots = random.Random(f"speed {arguments.seed} {number}"), arguments.boxes + 1
        game = random_position(rng, dots, dots, True, dots * (dots - 1) * 3 // 2)
        theirs = other.visits_a_second(game, seconds=arguments.time, threads=1)
        rates.append((theirs, *(visits_a_second(game, arguments.time, n) for n in (1, 2))))
    theirs, one, two = map(geometric_mean, zip(*rates, strict=True))
    print(f"visits a second: {one:,.0f}, which is {one / theirs:.2f} times the other release's")
    print(f"on two threads: {two:,.0f}, which is {two / one:.2f} times one thread's")


def played_out(game: DotsAndBoxes, rng: random.Random) -> int:
    """The mover's margin when `strong`, which knows nothing of the network, plays both sides."""
    later, engine = game.copy(), Engine(threads=1, memory_mb=16)
    while not later.is_over:
        later.play(engine.best_move(later, level="strong", nodes=500, seed=rng.getrandbits(32)))
    return later.lead if later.player == game.player else -later.lead


def opening(arguments: argparse.Namespace, rng: random.Random) -> DotsAndBoxes:
    """Under `classic`, two safe sticks. Under `alternate`, an even middle game: an undecided one
    from which two trial games end close."""
    sticks = 2 * arguments.boxes * (arguments.boxes + 1)
    if arguments.rules == "classic":
        return two_sticks(arguments.boxes, rng)
    while True:
        game = undecided(arguments.boxes, 5 * sticks // 9 + rng.randrange(2), rng)
        if abs(first := played_out(game, rng)) <= 2 and abs(first + played_out(game, rng)) <= 2:
            return game


def match(arguments: argparse.Namespace) -> None:
    other, tally = Release(arguments.other), Tally()
    limits = {"time_limit": arguments.time, "threads": 1}
    for number in range(arguments.count):
        if number % 2 == 0:
            start = opening(arguments, random.Random(f"opening {arguments.seed} {number // 2}"))
        game, seat, engine = start.copy(), 1 + number % 2, Engine(memory_mb=256)
        other.new_game()
        while not game.is_over and game.decided_at is None:
            game.play((engine if game.player == seat else other).best_move(game, **limits))
        tally.wins += game.winner() == seat
        tally.ties += game.winner() == 0
        tally.losses += game.winner() == 3 - seat
        print(f"{arguments.boxes}x{arguments.boxes}, {tally.games} games: {tally}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    benchmarks = {function.__name__: function for function in (positions, openings, match, speed)}
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("--boxes", type=int, default=5)
    parser.add_argument("--rules", choices=["classic", "alternate"], default="classic")
    parser.add_argument("--time", type=float, default=0.05, help="seconds a move")
    parser.add_argument("--own-games", action="store_true", help="for `positions`")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--other", default=OTHER_RELEASE, help="see releases.py")
    arguments = parser.parse_args()
    benchmarks[arguments.benchmark](arguments)


if __name__ == "__main__":
    main()

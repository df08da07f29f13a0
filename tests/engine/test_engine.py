import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from doublecross import DotsAndBoxes, Engine, Tomek, best_move, review, solve

from support import random_game

OUT_OF_REACH = DotsAndBoxes(7, 7, True)


@pytest.mark.parametrize(
    "game", [DotsAndBoxes(3, 4, True), DotsAndBoxes(3, 4), Tomek((1, 1))], ids=repr
)
def test_asking_again_costs_next_to_nothing(every_searcher, game):
    engine = Engine(threads=1)
    first, second = engine.solve(game), engine.solve(game.copy())
    assert second == first and second.nodes < first.nodes / 10
    assert engine.nodes == first.nodes + second.nodes


def test_the_tables_last_from_move_to_move():
    game, engine = DotsAndBoxes(3, 7, True), Engine(threads=1)
    game.play(engine.best_move(game, nodes=10**8))
    game.play(next(iter(game.legal_moves())))
    assert engine.solve(game).nodes < solve(game, threads=1).nodes


def test_a_node_limit_is_for_each_move():
    engine = Engine()
    before = engine.solve(DotsAndBoxes(2, 14, True)).nodes
    engine.best_move(DotsAndBoxes(4, 4, True), nodes=10_000)
    assert 0 < engine.nodes - before < 11_000 < before


def test_a_lower_level_gains_nothing_from_earlier_proofs():
    engine = Engine()
    for seed in range(5):
        game = random_game(seed, 4, 5, moves=5)
        engine.solve(game, all_moves=True)
        options = {"level": "strong", "seed": seed, "nodes": 4000}
        assert engine.best_move(game, **options) == best_move(game, **options)


def test_solutions_only_get_better():
    game = random_game(1, 4, 4, moves=4)
    solutions = list(Engine().solutions(game, threads=1, all_moves=True))
    assert (solutions[0].exact, solutions[0].reason) == (False, "still searching")
    assert solutions[-1] == solve(game, threads=1, all_moves=True)
    for earlier, later in pairwise(solutions):
        assert earlier.lower <= later.lower and later.upper <= earlier.upper
        assert earlier.move_values.items() <= later.move_values.items()


def test_verdicts_come_from_the_last_move_backwards(work_clock):
    game = random_game(2, 3, 4)
    assert list(Engine(threads=1).verdicts(game))[::-1] == review(game, threads=1).moves


def test_an_iterator_left_open_holds_nothing():
    engine = Engine()
    solutions = engine.solutions(DotsAndBoxes(4, 4, True))
    next(solutions), next(solutions)
    assert engine.solve(DotsAndBoxes(3, 3, True), time_limit=None).value == 2
    assert list(solutions)[-1].value == -3


def until_stopped(engine, *calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        running = [pool.submit(call) for call in calls]
        while not all(future.done() for future in running):
            threading.Event().wait(0.1)
            engine.stop()
        return [future.result() for future in running]


def test_stop_makes_every_call_return_what_it_has(every_searcher):
    engine, game = Engine(), OUT_OF_REACH.after("b1")
    solution, reviewed, move = until_stopped(
        engine,
        lambda: engine.solve(game, time_limit=None),
        lambda: engine.review(game, time_limit=None),
        lambda: engine.best_move(game, time_limit=3600),
    )
    assert (solution.exact, solution.reason) == (False, "interrupted")
    assert solution.lower <= 0 <= solution.upper
    assert reviewed.moves[0].mark == "unknown" and move in game.legal_moves()


def test_stop_leaves_later_calls_alone():
    engine = Engine()
    engine.stop()
    assert engine.solve(DotsAndBoxes(4, 4, True)).value == -3

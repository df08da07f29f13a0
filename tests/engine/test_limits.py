"""Every loop sees the time limit. The clock is a count of the positions made, not real time."""

import random

import pytest

from doublecross import DotsAndBoxes, Engine, review, solve
from doublecross.games.lattice import Lattice, all_sticks

from support import played, random_game


@pytest.fixture
def clock_of(monkeypatch, work_clock):
    work_clock.seconds_a_look = 0

    def count(owner, *names):
        ticks = []

        def ticking(method):
            def call(*arguments):
                ticks.append(1)
                work_clock.now += 1
                return method(*arguments)

            return call

        for name in names:
            monkeypatch.setattr(owner, name, ticking(getattr(owner, name)))
        return ticks

    return count


@pytest.mark.parametrize(
    "call, options",
    [("solve", {"all_moves": True}), ("analyse", {}), ("best_move", {}), ("review", {})],
)
def test_easy_questions_do_not_outlast_the_limit(clock_of, call, options):
    game = DotsAndBoxes(6, 30, True)
    played(game, [stick for stick in game.legal_moves() if stick[0] == stick[2]])
    if call == "review":
        played(game, list(game.legal_moves()))
    ticks = clock_of(DotsAndBoxes, "copy", "move", "undo")
    getattr(Engine(threads=1), call)(game, time_limit=40, **options)
    # A mistake that was proven in time is explained, which here replays a chain of 29 in two lines.
    assert 30 < len(ticks) < (100 if call == "review" else 50)


def test_a_long_game_is_not_taken_back_past_the_limit(clock_of):
    game = random_game(0, 70, 70, extra_turn=False, moves=-20)
    ticks = clock_of(DotsAndBoxes, "undo")
    assert len(review(game, time_limit=100, threads=1).moves) == game.ply
    assert len(ticks) < 2200 < game.ply


@pytest.mark.parametrize("extra_turn", [False, True])
def test_the_last_sticks_of_a_large_board_are_not_searched_for(clock_of, extra_turn):
    game = random_game(0, 50, 50, extra_turn, moves=-8)
    ticks = clock_of(Lattice, "is_open")
    assert len(solve(game, time_limit=None, all_moves=True).move_values) == 8
    assert len(ticks) < game.ply


@pytest.mark.parametrize("rows, cols", [(2, 800), (800, 2), (34, 35)])
def test_the_list_of_last_sticks_follows_moves_undos_and_copies(rows, cols):
    rng, game = random.Random(0), random_game(0, rows, cols, moves=-240)
    for _ in range(30):
        for _ in range(rng.randrange(30)):
            game.undo()
        drawn = set(game.history)
        expected = [stick for stick in all_sticks(rows, cols) if stick not in drawn]
        assert list(game.legal_moves()) == expected
        later = played(game.copy(), rng.sample(expected, rng.randrange(30)))
        assert list(game.legal_moves()) == expected
        game = later

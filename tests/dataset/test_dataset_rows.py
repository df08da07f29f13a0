import random
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, product

import numpy as np
import pytest

from doublecross import DotsAndBoxes, Engine, from_code
from doublecross.dataset import rows as rows_module
from doublecross.dataset.quick_game import QuickGame, empty_board
from doublecross.dataset.recipe import Play, Recipe
from doublecross.dataset.rows import NO_MOVE, RowGenerator, row_type
from doublecross.engine import casual_sticks
from doublecross.integrations.pettingzoo import boxes_env
from doublecross.parallel.bulk import Pool

from support import exhaustive_move_values


def recipe_of(rows, cols, rules, fewest, most, level):
    return Recipe(
        rows=rows, cols=cols, rules=rules, fewest_open=fewest, most_open=most, level=level, seed=1
    )


def generated(recipe, count):
    with ThreadPoolExecutor(1) as executor:
        generation = RowGenerator(recipe, np.empty(0, row_type(recipe)))
        return list(generation.rows(count, Pool(executor, lambda: 1, 8)))


@pytest.mark.usefixtures("every_searcher")
@pytest.mark.parametrize(("rules", "level"), [("classic", "casual"), ("alternate", "random")])
def test_rows_hold_what_the_environment_shows_and_minimax_finds(rules, level):
    env = boxes_env(4, 5, rules == "classic")
    rows = generated(recipe_of(4, 5, rules, 4, 7, level), 8)
    assert len(rows) == 8
    for row in rows:
        env.reset(options={"code": row.code})
        seen, values = env.last()[0], exhaustive_move_values(from_code(row.code))
        assert np.array_equal(row.observation, seen["observation"])
        assert np.array_equal(row.action_mask, seen["action_mask"])
        assert row.move_values.tolist() == [values.get(m, NO_MOVE) for m in env.unwrapped.moves]
        assert row.value == max(values.values()) and 4 <= len(values) <= 7


@pytest.mark.parametrize(("rows", "cols"), [(3, 3), (2, 4)])
def test_a_small_board_gives_each_position_once_and_then_runs_dry(monkeypatch, rows, cols):
    def images(sticks):
        dots = np.arange(rows * cols).reshape(rows, cols)
        turned = [np.rot90(side, turns) for side in (dots, dots.T) for turns in range(4)]
        return frozenset(
            frozenset(frozenset((names[s[:2]], names[s[2:]])) for s in sticks)
            for names in turned
            if names.shape == dots.shape
        )

    monkeypatch.setattr(rows_module, "MOST_REPEATS", 150)
    board = DotsAndBoxes(rows, cols)
    left = board.open_sticks - 2
    found = generated(recipe_of(rows, cols, "classic", left, left, "random"), 100)
    classes = set(map(images, combinations(board.legal_moves(), 2)))
    assert {images(from_code(row.code).sticks()) for row in found} == classes
    assert len(found) == len(classes)


def test_the_quick_game_plays_as_casual_does():
    for seed, extra_turn in product(range(6), (True, False)):
        game, quick = DotsAndBoxes(4, 6, extra_turn), QuickGame(3, 5, random.Random(seed))
        while not game.is_over:
            stick = empty_board(3, 5).sticks[number := quick.casual_stick()]
            assert stick in casual_sticks(game)
            assert quick.draw(number) == game.play(stick)


@pytest.mark.parametrize("level", Play)
def test_each_draw_gives_its_own_position_every_time(level):
    recipe = recipe_of(3, 4, "classic", 12, 12, level)
    first, again, other = (recipe.position(draw, Engine(1, 8)) for draw in (7, 7, 8))
    assert first.history == again.history and first.open_sticks == 12 and first != other

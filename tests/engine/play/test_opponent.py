import json
import os
import random

import pytest

from doublecross import DotsAndBoxes, IllegalMoveError, Tomek, best_move, solve
from doublecross.engine.chains import Shape

from support import data_rows, game_of, read_one

pytestmark = pytest.mark.usefixtures("work_clock")

BOARDS = [DotsAndBoxes(2, 2), DotsAndBoxes(5, 4), DotsAndBoxes(5, 6, True), Tomek((1, 2))]


def self_play(game, **options):
    game = game.copy()
    while not game.is_over:
        game.play(best_move(game, **options))
    return game.history


@pytest.mark.parametrize("level", ["beginner", "casual", "strong", "expert"])
@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_a_seed_and_a_node_budget_repeat_a_game(every_searcher, board, level):
    options = {"level": level, "seed": 7, "nodes": 600}
    assert self_play(board, **options) == self_play(board, **options)


@pytest.mark.parametrize("extra_turn", [False, True])
@pytest.mark.parametrize("time_limit", [0, 0.02])
def test_the_largest_board(extra_turn, time_limit):
    game = DotsAndBoxes(31, 31, extra_turn)
    assert best_move(game, time_limit=time_limit) in game.legal_moves()


def test_the_expert_plays_a_best_move_where_the_solver_finishes():
    for row in data_rows("exhaustive.jsonl")[::5]:
        values = {tuple(entry[:4]): entry[4] for entry in row["move_values"]}
        assert values[best_move(game_of(row), nodes=10**6)] == row["value"]


def test_control_is_kept_on_a_board_too_large_to_solve():
    wall = "+-" * 30 + "+\n"
    game = read_one(wall + "|A" * 28 + "|\n" + (wall + "\n") * 7 + wall + "classic, A to move").game
    assert not solve(game).exact
    assert best_move(game, nodes=4000, seed=1) == (0, 30, 1, 30)


def test_a_lost_position_gets_the_best_move_that_is_hardest_to_answer():
    def winning_share(move):
        later = game.after(move)
        safe = Shape(later).captures() or Shape(later).safe_sticks()
        values = solve(later, all_moves=True).move_values
        weights = {reply: 10 if reply in safe else 1 for reply in values}
        return sum(weights[reply] for reply in values if values[reply] > 0) / sum(weights.values())

    game = DotsAndBoxes(3, 4, True)
    solution = solve(game, all_moves=True)
    shares = {m: winning_share(m) for m, v in solution.move_values.items() if v == solution.value}
    assert shares[best_move(game, nodes=10**7)] == min(shares.values()) < max(shares.values())


def test_casual_takes_then_plays_safe_then_opens_the_shortest_chain():
    for seed in range(10):
        game = DotsAndBoxes(5, 5, True)
        while not game.is_over:
            shape, move = Shape(game), best_move(game, level="casual", seed=seed)
            if preferred := shape.captures() or shape.safe_sticks():
                assert move in preferred
            else:
                assert len(shape.chain_at(move).boxes) == min(len(c.boxes) for c in shape.chains())
            game.play(move)


def test_the_expert_never_loses_at_tomek_even_without_time():
    rng = random.Random(0)
    for seed in range(24):
        game, seat = Tomek(rng.choice(list(Tomek().legal_moves()))), 1 + seed % 2
        while not game.is_over:
            level = "expert" if game.player == seat else "strong"
            game.play(best_move(game, level=level, time_limit=0, seed=seed))
        assert game.winner() in (0, seat)


@pytest.mark.parametrize("pair", [("casual", "beginner"), ("strong", "casual")])
def test_a_level_beats_the_one_below(cli, pair):
    board = ["--boxes", "5x5", "--rules", "classic", "--nodes", 4000, "--seed", 1]
    result = cli("match", *pair, *board, "-n", 20, "--json", "-o", os.devnull)
    assert json.loads(result.stdout)["interval"][0] > 0.5


def test_refusals():
    with pytest.raises(IllegalMoveError, match="over"):
        best_move(Tomek.from_rows(["XXXX", "OOO.", "....", "...."]))
    for game, options, words in [
        (DotsAndBoxes(32, 5), {}, "31x31"),
        (Tomek(), {"level": "hard"}, "level"),
        (Tomek(), {"time_limit": None}, "needs a limit"),
    ]:
        with pytest.raises(ValueError, match=words):
            best_move(game, **options)

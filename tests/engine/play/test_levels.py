import json
import random
from importlib import import_module
from pathlib import Path

import numpy
import pytest

from doublecross import DotsAndBoxes, Engine, Tomek, analyse, best_move, solve
from doublecross.engine import SKILLS, Level, Shape, casual_moves, kernel
from doublecross.render.levels import level_description

from support import random_game

BOARDS = [DotsAndBoxes(4, 5, True), DotsAndBoxes(3, 4), Tomek((1, 2))]


def self_play(board, level, engine=None, seed=3, **options):
    game, engine = board.copy(), engine or Engine(1)
    while not game.is_over:
        game.play(engine.best_move(game, level=level, seed=seed, **options))
    return game


def test_a_level_is_a_number_or_its_text():
    games = [self_play(DotsAndBoxes(4, 4, True), level) for level in (4, "4", numpy.int64(4))]
    assert games[0].history == games[1].history == games[2].history


@pytest.mark.parametrize("level", [0, 13, "13", True, 7.5, 7.0, "7.5", "", None, [7], "seven"])
def test_anything_else_is_refused(level):
    with pytest.raises(ValueError, match="the level must be a number from 1 to 12, beginner"):
        best_move(Tomek(), level=level)


def test_level_12_is_the_expert():
    top, expert = (self_play(BOARDS[0], level, nodes=2000) for level in (12, "expert"))
    assert top.history == expert.history


@pytest.mark.parametrize("level", [2, 9])
@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_no_limit_and_nothing_that_an_engine_knows_changes_a_move(board, level):
    game, used = self_play(board, level, time_limit=0), Engine(3, memory_mb=1)
    for ply in range(game.ply - 1, game.ply // 3, -3):
        used.analyse(game.at(ply), nodes=3000)
    assert self_play(board, level, used, time_limit=100).history == game.history
    assert self_play(board, level, used, nodes=1).history == game.history


@pytest.mark.parametrize("board", [DotsAndBoxes(6, 6, True), DotsAndBoxes(4, 4)], ids=repr)
def test_both_builds_play_alike(board, monkeypatch):
    levels = [2, 8]
    usual = [self_play(board, level).history for level in levels]
    monkeypatch.setattr(kernel, "load_kernel", lambda: import_module("doublecross._kernel"))
    assert [self_play(board, level).history for level in levels] == usual


@pytest.mark.parametrize("extra_turn", [True, False])
def test_both_builds_estimate_alike_to_the_last_bit(extra_turn, monkeypatch):
    def candidates():
        games = [random_game(seed, 7, 7, extra_turn, moves=6 * seed) for seed in range(4)]
        return [analyse(game, nodes=4000, seed=1).candidates for game in games]

    usual = candidates()
    monkeypatch.setattr(kernel, "load_kernel", lambda: import_module("doublecross._kernel"))
    assert candidates() == usual


@pytest.mark.parametrize("level", [2, 11])
def test_a_level_plays_without_the_kernel(no_kernel, level):
    assert self_play(DotsAndBoxes(3, 4, True), level).is_over


def test_a_level_is_casual_until_it_sees_the_ending_and_then_keeps_a_win():
    level, wins_kept = Level.five, 0
    for seed in range(4):
        game, rng = DotsAndBoxes(5, 5, True), random.Random(seed)
        while not game.is_over:
            move, shape = best_move(game, level=level, seed=seed), Shape(game)
            if len(shape.safe_sticks()) > SKILLS[level].sight:
                assert move in casual_moves(game)
            elif (solution := solve(game, threads=1, all_moves=True)).value >= 0:
                assert solution.move_values[move] == solution.value
                wins_kept += move not in casual_moves(game)
            elif shape.safe_sticks() and not shape.captures():
                assert move in shape.safe_sticks()
            game.play(rng.choice(casual_moves(game)))
    assert wins_kept > 1


@pytest.mark.parametrize("board", ["--boxes 4x4 --rules classic", "--boxes 3x3", "--game tomek"])
def test_a_higher_level_scores_more(cli, tmp_path, board):
    terms = [*board.split(), "-n", 16, "--seed", 1, "--json", "-o", tmp_path / "games"]
    result = json.loads(cli("match", 6, 1, *terms).stdout)
    assert result["wins"] > result["losses"]


def test_the_manual_says_what_each_level_does():
    manual = (Path(__file__).parents[3] / "docs/reference/engine.md").read_text()
    for level in filter(str.isdigit, Level):
        skill = SKILLS.get(level)
        boxes, threats = (skill.notices_boxes, skill.notices_threats) if skill else (100, 100)
        assert f"| {level} | {level_description(level)} | {boxes}% | {threats}% |" in manual

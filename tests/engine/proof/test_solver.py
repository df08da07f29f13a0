import _thread
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from doublecross import DotsAndBoxes, Solver, Tomek, solve
from doublecross.engine import kernel
from doublecross.engine.chains import Shape

from servers import eventually
from support import data_rows, exhaustive_move_values, game_of, played, random_game, read_one

pytestmark = pytest.mark.usefixtures("work_clock")

EMPTY_BOARDS = {
    "1x1": (-1, -1), "1x2": (0, 2), "1x3": (-1, -1), "1x4": (0, 2), "1x5": (-1, -3),
    "1x6": (0, 2), "1x7": (-1, -3), "1x8": (0, 4), "2x2": (2, -2), "2x3": (-2, 2),
    "2x4": (2, -2), "2x5": (-2, 4), "3x3": (-3, -3), "3x4": (0, 4),
}  # fmt: skip


def assert_line_achieves_value(game, solution):
    end = played(game.copy(), solution.line)
    first, second = end.scores()
    assert end.is_over and (first - second) * (1 if game.player == 1 else -1) == solution.value


def test_the_kernel_is_built():
    assert "kernel," in kernel.describe_searcher()


@pytest.mark.parametrize("size", EMPTY_BOARDS)
def test_published_values_of_empty_boards(size):
    rows, cols = (int(side) + 1 for side in size.split("x"))
    values = tuple(solve(DotsAndBoxes(rows, cols, rule)).value for rule in (True, False))
    assert values == EMPTY_BOARDS[size]


@pytest.mark.parametrize(
    ("game", "winner"),
    [(DotsAndBoxes(3, 3, True), 1), (DotsAndBoxes(3, 3).after("b1"), 2), (Tomek(), 0)],
)
def test_the_winner(game, winner):
    assert solve(game).winner == winner


@pytest.mark.parametrize(("threads", "memory_mb"), [(1, 64), (2, 1)])
def test_every_move_of_the_exhaustive_positions(threads, memory_mb):
    solver = Solver(threads, memory_mb)
    for row in data_rows("exhaustive.jsonl"):
        game = game_of(row)
        solution = solver.solve(game, all_moves=True)
        assert solution.move_values == {tuple(entry[:4]): entry[4] for entry in row["move_values"]}
        assert solution.value == row["value"] == solution.move_values[solution.move]
        assert_line_achieves_value(game, solution)


@pytest.mark.parametrize("index", [0, 1, 2, 5, 13, 15])
def test_harder_positions(index):
    row = data_rows("speed.jsonl")[index]
    solution = solve(game_of(row))
    assert solution.value == row["value"]
    assert_line_achieves_value(game_of(row), solution)


def test_one_solver_agrees_with_minimax_across_sizes_and_rules(every_searcher):
    solver, rng = Solver(memory_mb=1), random.Random(0)
    for seed in range(60):
        size = (rng.randint(2, 12), rng.randint(3, 10))
        game = random_game(seed, *size, seed % 2 == 0, -rng.randint(1, 7))
        solution = solver.solve(game, all_moves=True)
        assert solution.move_values == exhaustive_move_values(game)
        assert_line_achieves_value(game, solution)


def test_the_plain_solver_on_an_empty_board(no_kernel):
    assert solve(DotsAndBoxes(3, 4, True)).value == -2


def test_solving_without_the_kernel_warns_once(monkeypatch, recwarn):
    monkeypatch.setattr(kernel, "load_kernel", lambda: None)
    kernel.warn_without_kernel.cache_clear()
    assert [solve(DotsAndBoxes(2, 2, True)).value for _ in range(2)] == [-1, -1]
    ours = [str(warning.message) for warning in recwarn if warning.category is RuntimeWarning]
    assert sum("without its C++ kernel" in message for message in ours) == 1


def test_the_last_two_boxes_are_declined():
    game = read_one("""
        +-+-+-+-+
        |A|A|
        +-+-+-+-+

        +-+-+-+-+
        classic, A to move""").game
    solution = solve(game)
    assert (solution.move, solution.value) == ((0, 4, 1, 4), 4)


@pytest.mark.parametrize("extra_turn", [False, True])
def test_running_out_of_time_proves_nothing(every_searcher, extra_turn):
    game = DotsAndBoxes(extra_turn=extra_turn)
    solution = solve(game, time_limit=0.005, all_moves=True)
    assert (solution.exact, solution.value, solution.reason) == (False, None, "out of time")
    assert (solution.lower, solution.upper, solution.line, solution.move_values) == (
        -64,
        64 if extra_turn else -2,
        [],
        {},
    )
    assert solution.move in game.legal_moves()


def test_a_position_past_the_limit_gets_trivial_bounds():
    solution = solve(DotsAndBoxes(10**9, 10**9, True), time_limit=None)
    assert "past the solver's size" in solution.reason
    assert (solution.upper, solution.move) == ((10**9 - 1) ** 2, None)


def test_an_unproven_move_is_really_chosen():
    game = read_one("+-+-+ + + + + + +\n|\n" + "+ + + + + + + + +\n\n" * 8 + "classic").game
    assert not Shape(game.after(solve(game, time_limit=0).move)).captures()
    moves = {solve(random_game(seed, 9, 9, moves=4), time_limit=0).move for seed in range(8)}
    assert any(row > 0 for row, *_ in moves)


def test_a_finished_game():
    solution = solve(random_game(0, 2, 2, False))
    assert (solution.exact, solution.value, solution.move, solution.line) == (True, -1, None, [])


def test_ctrl_c_stops_a_search_and_the_solver_survives():
    solver = Solver(threads=2)

    def interrupt():
        eventually(lambda: solver._engine.nodes)
        _thread.interrupt_main()

    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt).start()
        solver.solve(DotsAndBoxes(6, 6, True))
    assert solver.solve(DotsAndBoxes(4, 4, True)).value == -3


def test_calls_from_several_threads():
    rows, shared = data_rows("exhaustive.jsonl")[:60], Solver()
    with ThreadPoolExecutor(4) as pool:
        for function in (solve, shared.solve):
            solutions = pool.map(function, map(game_of, rows))
            assert [solution.value for solution in solutions] == [row["value"] for row in rows]


@pytest.mark.parametrize(
    "bad", [{"threads": 0}, {"memory_mb": 0.5}, {"time_limit": -1}, {"time_limit": float("nan")}]
)
def test_bad_limits(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        solve(Tomek(), **bad)


@pytest.mark.parametrize("wild", [None, (0, 0), (0, 1), (1, 1)])
def test_tomek_is_a_draw(wild):
    solution = solve(Tomek(wild))
    assert (solution.value, played(Tomek(wild), solution.line).status()) == (0, "Draw")


def test_tomek_agrees_with_minimax():
    rng, seen = random.Random(0), set()
    for _ in range(40):
        game = Tomek(rng.choice(list(Tomek().legal_moves())))
        while game.ply < 8 and not game.is_over:
            game.play(rng.choice(list(game.legal_moves())))
        solution = solve(game, all_moves=True)
        assert solution.move_values == exhaustive_move_values(game)
        seen.update(solution.move_values.values())
    assert seen == {-1, 0, 1}

import random
from operator import or_

import pytest

from doublecross import DotsAndBoxes, Engine, analyse, best_move, review, solve
from doublecross.engine.limits import Limit
from doublecross.engine.proof.boxes import BoxesProver
from doublecross.engine.proof.strategies import board, strategy_bounds
from doublecross.engine.proof.strategies.dark_boxes import DarkBoxes
from doublecross.engine.review.verdicts import verdicts_backwards
from doublecross.games.lattice import boxes_beside

from support import data_rows, exhaustive_move_values, game_of, random_game

pytestmark = pytest.mark.usefixtures("work_clock")


def promise(game):
    return strategy_bounds(game, Limit())


def last_player(game):
    return game.player if game.open_sticks % 2 else 3 - game.player


def sure_for(game, player):
    found = promise(game) if not game.is_over else (game.lead, game.lead)
    return found[0] if player == game.player else -found[1]


def random_positions(count, sides, most_open):
    rng = random.Random(0)
    for seed in range(count):
        size = (rng.randint(2, sides), rng.randint(2, sides))
        yield random_game(seed, *size, False, -rng.randint(1, most_open))


@pytest.mark.parametrize(("rows", "cols", "margin"), [(2, 2, 2), (2, 3, 2), (3, 2, 2), (3, 3, 3)])
def test_the_strategy_beats_every_line(rows, cols, margin):
    game = DotsAndBoxes(rows + 1, cols + 1)
    last, known = last_player(game), {}
    mirrors = [
        lambda y, x: (y, x),
        lambda y, x: (2 * rows - y, x),
        lambda y, x: (y, 2 * cols - x),
        lambda y, x: (2 * rows - y, 2 * cols - x),
    ]
    mirrors += [lambda y, x, mirror=mirror: mirror(x, y) for mirror in mirrors if rows == cols]
    mirrors = [mirror for mirror in mirrors if sum(mirror(1, 1)) % 4 == 2]  # Colours must stay.
    images = {
        (r1, c1, r2, c2): [1 << 8 * y + x for y, x in (m(r1 + r2, c1 + c2) for m in mirrors)]
        for r1, c1, r2, c2 in game.legal_moves()
    }

    def group_of(stick):
        return [box for box in boxes_beside(stick, rows + 1, cols + 1) if sum(box) % 2 == 0]

    def answer():
        sure = dict(DarkBoxes.of_colour(board.Board(game, Limit()), 0).sure_after_each())
        group = group_of(game.history[-1]) if game.ply else []
        return max((stick for stick in sure if group_of(stick) == group), key=sure.get)

    def worst_gain(drawn):
        """What the last player's lead grows by, at the least. Mirror images are played alike."""
        if min(drawn) not in known and not game.is_over:
            moves, side = list(game.legal_moves()), -1
            if game.player == last:
                moves, side = [answer()], 1
            gains = []
            for move in moves:
                gain = side * game.play(move)
                gains.append(gain + worst_gain(list(map(or_, drawn, images[move]))))
                game.undo()
            known[min(drawn)] = min(gains)
        return known.get(min(drawn), 0)

    assert worst_gain([0] * len(mirrors)) >= margin == sure_for(game, last)


def test_the_bounds_hold_against_the_oracle():
    rows = [row for row in data_rows("exhaustive.jsonl") if not row["extra_turn"]]
    for row in rows:
        found = promise(game_of(row))
        values = {tuple(entry[:4]): entry[4] for entry in row["move_values"]}
        assert found.lower <= row["value"] <= found.upper
        assert all(values[stick] >= margin for stick, margin in found.margins.items())
    assert len(rows) > 100


def test_the_bounds_hold_against_minimax():
    for game in random_positions(80, 6, 8):
        found, values = promise(game), exhaustive_move_values(game)
        assert found.lower <= max(values.values()) <= found.upper
        margins = found.margins or dict.fromkeys(values, found.lower)
        assert all(values[stick] >= margin for stick, margin in margins.items())


def test_what_is_proven_stays_proven():
    for game in random_positions(100, 7, 40):
        found, mover = promise(game), game.player
        margins = found.margins or dict.fromkeys(game.legal_moves(), found.lower)
        for stick in game.legal_moves():
            later = game.after(stick)
            assert sure_for(later, 3 - mover) >= -found.upper
            assert stick not in margins or sure_for(later, mover) >= margins[stick]


def test_a_huge_board_is_counted_as_a_listed_one_is(monkeypatch):
    def by_colour(game, most_listed):
        monkeypatch.setattr(board, "_FEW_STICKS", most_listed)
        seen = board.Board(game, Limit())
        plans = [DarkBoxes.of_colour(seen, colour) for colour in (0, 1)]
        if game.open_sticks % 2:
            return [max(sure for _, sure in plan.sure_after_each()) for plan in plans]
        return [plan.sure() for plan in plans]

    rng = random.Random(0)
    for seed in range(300):
        size = (rng.randint(2, 9), rng.randint(3, 9))
        game = random_game(seed, *size, False, rng.randint(0, size[0] * size[1] - 2))
        assert by_colour(game, 1) == by_colour(game, 2048)


@pytest.mark.parametrize(
    ("rows", "cols", "winner", "margin"),
    [(9, 9, 2, 2), (8, 8, 2, 3), (8, 9, 1, 2), (10**9, 10**9, 2, 3), (10**18, 3, 1, 2)],
)
def test_an_empty_board_is_won_by_the_last_stick(every_searcher, rows, cols, winner, margin):
    game = DotsAndBoxes(rows, cols)
    solution = solve(game, time_limit=0)
    assert (solution.winner, solution.exact) == (winner, False)
    assert (solution.lower if winner == 1 else -solution.upper) == margin
    assert winner == 2 or solve(game.after(solution.move), time_limit=0).upper == -margin


def test_the_default_game_is_answered_without_a_limit():
    solution = solve(DotsAndBoxes(), time_limit=None)
    assert (solution.winner, solution.reason) == (2, "the margin is out of reach")


def test_a_huge_game_in_play_keeps_its_proof_or_its_limit():
    game, rng = DotsAndBoxes(10**9, 10**9), random.Random(0)
    while game.ply < 20:
        game.play(
            rng.choice([s for s in DotsAndBoxes(5, 5).legal_moves() if s in game.legal_moves()])
        )
        game.play(solve(game).move)
        assert solve(game).winner == 2
    for row in range(10, 3000):
        game.move(row, 0, row, 1)
    assert solve(game, time_limit=0).upper == game.lead + game.open_boxes
    assert solve(game).upper < 0


@pytest.mark.parametrize("size", [(5, 5), (4, 7), (6, 6)])
def test_the_expert_keeps_its_win_without_time(every_searcher, size):
    rng = random.Random(0)
    for level in ("beginner", "casual", None):
        game, engine = DotsAndBoxes(*size), Engine(threads=1)
        favoured = last_player(game)
        while not game.is_over:
            if game.player == favoured:
                assert engine.solve(game, time_limit=0).winner == favoured
                game.play(engine.best_move(game, time_limit=0))
            elif level:
                game.play(best_move(game, level=level, seed=0))
            else:
                game.play(rng.choice(list(game.legal_moves())))
        assert game.winner() == favoured


@pytest.mark.parametrize("level", ["beginner", "casual"])
def test_the_expert_can_beat_a_favoured_lower_level(level):
    def winner(seed):
        game = DotsAndBoxes(7, 7)
        while not game.is_over:
            game.play(
                best_move(game, level="expert" if game.player == 1 else level, seed=seed, nodes=500)
            )
        return game.winner()

    assert 1 in map(winner, range(10))


def test_the_strong_level_does_not_know_the_strategy():
    game = DotsAndBoxes()
    for _ in range(20):
        game.play(best_move(game, level="strong", seed=0, nodes=100))
    assert solve(game, time_limit=0).winner is None


def test_a_review_says_how_long_the_win_stayed_proven():
    game = DotsAndBoxes()
    for _ in range(10):
        game.play(best_move(game, level="casual", seed=0))
        game.play(best_move(game, nodes=20, seed=0))
    result = review(game, time_limit=0.5)
    assert result.summary == "B's win was proven from the start, and stayed so."
    assert (result.win_proven_until, result.loser, result.proven_from) == (20, 1, None)
    assert {verdict.mark for verdict in result.moves} == {"unknown"}

    while solve(game, time_limit=0).winner == 2:
        game.play(next(iter(game.legal_moves())))
    result = review(game, time_limit=0.5)
    assert (result.win_proven_until, result.loser) == (game.ply - 1, None)
    assert result.summary.endswith(f"whether it outlasted move {game.ply}.")


def test_a_review_without_search_marks_only_true_losses():
    marked = 0
    for seed in range(12):
        game = random_game(seed, 3, 4, False)
        exact = review(game, time_limit=None).moves
        prover = BoxesProver(1)
        prover.is_too_large = lambda _: True
        for verdict in verdicts_backwards(prover, game.copy(), Limit()):
            truth = exact[verdict.number - 1]
            assert verdict.lower <= truth.value <= verdict.upper
            assert verdict.best_lower <= truth.best_value <= verdict.best_upper
            assert verdict.mark in {"": ("", "unknown"), "?": ("?", "unknown")}.get(
                truth.mark, ("?", "??", "unknown")
            )
            marked += verdict.is_mistake and verdict.best_value is None
    assert marked


def test_the_expert_keeps_a_proven_tie_whatever_it_thinks_of_other_moves():
    games = (random_game(seed, 7, 7, False, moves=30 + seed % 9) for seed in range(400))
    tied = [game for game in games if promise(game).lower == 0 and promise(game).margins]
    assert len(tied) >= 5
    for game in tied[:12]:
        move = best_move(game, seed=0, nodes=1)
        assert promise(game).margins.get(move) == 0
        assert analyse(game, nodes=1).candidates[0].lower >= 0

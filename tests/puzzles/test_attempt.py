import pytest

from doublecross import DotsAndBoxes, Engine, Tomek, from_code
from doublecross.engine.limits import LimitReachedError
from doublecross.puzzles.attempt import judge
from doublecross.puzzles.collection import example_of
from doublecross.puzzles.solver import PuzzleSolver
from doublecross.puzzles.themes import Theme

from support import exhaustive_move_values, exhaustive_value, played, random_game

pytestmark = pytest.mark.usefixtures("work_clock")


def new_engine():
    return Engine(threads=1, memory_mb=16)


def judged(start, moves):
    return judge(PuzzleSolver(new_engine()), start, moves)


def sign(value):
    return (value > 0) - (value < 0)


@pytest.mark.parametrize(
    "start",
    [
        *(random_game(seed, extra_turn=seed % 2 == 0).at(16) for seed in range(6)),
        Tomek.from_rows(["XX.X", "OO..", "O.TX", "..O."], player=1),
        Tomek.from_rows(["XO.X", "OOX.", "O.OX", "..X."], player=1),
    ],
)
def test_verdicts_defences_and_refutations_agree_with_minimax(start):
    known = {}
    values = exhaustive_move_values(start, known)

    def value_after(moves):
        game = played(start.copy(), moves)
        return exhaustive_value(game, known) * (1 if game.player == start.player else -1)

    for move, value in values.items():
        found = judged(start, [move])
        assert (found.verdict == "fails") == (sign(value) < sign(max(values.values())))
        assert value_after([move, *found.replies, *found.refutation]) == value
        later = played(start.copy(), [move, *found.replies])
        assert found.verdict == "fails" or later.is_over or later.player == start.player


@pytest.mark.parametrize("theme", Theme)
def test_best_play_soon_solves_an_example(theme):
    start, moves, verdicts = from_code(example_of(theme).code), [], []
    while "solved" not in verdicts:
        moves.append(new_engine().solve(played(start.copy(), moves)).move)
        found = judged(start, moves)
        moves += found.replies
        verdicts.append(found.verdict)
        assert found.verdict != "fails" and len(verdicts) <= 8
    assert found.margin > 0 and found.reason.best_line[0] == moves[0]


def test_taking_a_chain_is_not_solved_before_its_double_cross():
    rows = [(r, c, r, c + 1) for r in range(3) for c in range(5)]
    start = DotsAndBoxes.from_position(3, 6, True, sticks=[*rows, "a2"])
    assert [judged(start, ["c2", "e2", "g2"][:n]).verdict for n in (1, 2, 3)] == ["keeps"] * 3
    greedy, patient = (judged(start, ["c2", "e2", "g2", last]) for last in ("i2", "k2"))
    assert greedy.verdict == "fails" and greedy.reason.scores == (5, 5)
    assert patient.verdict == "solved" and patient.margin == 6
    assert len(patient.replies) == 2


def test_what_is_not_proven_is_not_judged():
    with pytest.raises(LimitReachedError):
        judge(PuzzleSolver(new_engine(), time_limit=0.01), DotsAndBoxes(6, 6, True), ["b1"])

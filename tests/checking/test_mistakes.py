"""The default cases catch each mistake, and shrink it to a small legal case."""

from functools import cache, partial
from itertools import islice

import pytest

from doublecross import DotsAndBoxes, Tomek
from doublecross.checking.boxes import BoxesProblem
from doublecross.checking.problem import INVALID
from doublecross.checking.shrinking import find_failure
from doublecross.checking.solutions import Failure, Solution
from doublecross.checking.tomek import TomekProblem

from mistakes import BOXES_MISTAKES, TOMEK_MISTAKES, find_winner, status

BOXES, TOMEK = BoxesProblem(DotsAndBoxes()), TomekProblem()
NEED_MANY_BOXES = {
    "half the boxes win",
    "score beats the open boxes",
    "scores compared as text",
    "a lead of 30 wins",
}


class InProcess(Solution):
    def __init__(self, problem, function):
        super().__init__(problem)
        self.function = function

    def run(self, cases, seconds):
        for index, case in enumerate(cases):
            try:
                got = self.function(case)
            except (IndexError, ValueError):
                return Failure("crash", cases, index)
            if got != self._problem.answer(case):
                return Failure("wrong", cases, index, got)
        return None


@cache
def first_cases(problem):
    return list(islice(problem.cases(0), 1000))


def failure_of(problem, function):
    return find_failure(problem, InProcess(problem, function), iter(first_cases(problem)), 1)


@pytest.mark.parametrize("mistake", BOXES_MISTAKES)
def test_a_wrong_find_winner_is_caught(mistake):
    wrong = partial(find_winner, mistake=mistake)
    if mistake in NEED_MANY_BOXES:  # These are slow to shrink.
        assert InProcess(BOXES, wrong).run(first_cases(BOXES), 1)
        return
    (moves,) = failure_of(BOXES, wrong).cases
    assert BOXES.answer(moves) == find_winner(moves) and len(moves) <= 16
    assert not moves or wrong(moves) != find_winner(moves)


@pytest.mark.parametrize("mistake", TOMEK_MISTAKES)
def test_a_wrong_tomek_solution_is_caught(mistake):
    wrong = partial(status, mistake=mistake)
    failure = failure_of(TOMEK, wrong)
    (rows,) = failure.cases
    assert Tomek.from_rows(rows, strict=True).status() == status(rows)
    assert failure.kind == "crash" or wrong(rows) != status(rows)


def test_right_solutions_pass():
    assert failure_of(BOXES, find_winner) is None
    assert failure_of(TOMEK, status) is None


def test_tomek_boards_are_reachable_and_have_each_line_with_the_t_in_each_place():
    games = [Tomek.from_rows(rows, strict=True) for rows in first_cases(TOMEK)]
    wins = {(game.winner(), game.winning_line(), game.wild) for game in games if game.winner()}
    assert len(wins) == 2 * 10 * 17


@pytest.mark.parametrize("dots", [2, 3, 4, 10**18])
def test_every_size_has_valid_and_invalid_cases(dots):
    problem = BoxesProblem(DotsAndBoxes(dots, dots, extra_turn=True), with_invalid=True)
    answers = {case: problem.answer(case) for case in islice(problem.cases(1), 150)}
    assert {0, 2, INVALID} <= set(answers.values())
    for case, answer in answers.items():
        assert answer == INVALID or answer == find_winner(case, dots, extra_turn=True)

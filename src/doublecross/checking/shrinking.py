"""Finds a solution's first failure, and then the smallest input that shows it."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from doublecross.checking.problem import Case, Problem, without_runs
from doublecross.checking.solutions import Failure, Solution

# Code Jam promises at most 1,000 cases in a file.
_LARGEST_RUN = 1000
_SHRINKING_SECONDS = 10.0
_HASTY_SECONDS = 0.2
_TRIES_ONE_BY_ONE = 12


def find_failure(
    problem: Problem, solution: Solution, cases: Iterator[Case], seconds: float
) -> Failure | None:
    """Return a small failure, or None if the solution answers every case rightly."""
    passed: list[Case] = []
    count = 1
    # The first runs are short, which tells how long a longer one should take.
    while batch := tuple(islice(cases, count)):
        if failure := solution.run(batch, seconds):
            if not passed and failure.kind != "wrong":
                return failure  # It failed on the simplest case of all.
            others = [*passed, *batch, *islice(cases, _LARGEST_RUN)]
            return _Shrinker(problem, solution, failure, seconds).shrunk(others)
        passed = [*passed, *batch][-_LARGEST_RUN:]
        count = min(10 * count, _LARGEST_RUN)
    return None


class _OutOfTimeError(Exception):
    """Shrinking stops with the smallest failure so far."""


class _Shrinker:
    """Each failure that it keeps was seen in a new process that was given only those cases."""

    def __init__(self, problem: Problem, solution: Solution, first: Failure, seconds: float):
        self._problem, self._solution, self._seconds = problem, solution, seconds
        self._first = self._best = first
        self._deadline = time.monotonic() + _SHRINKING_SECONDS

    def shrunk(self, others: list[Case]) -> Failure:
        with suppress(_OutOfTimeError):
            self._drop_cases(self._first)
            if self._first.kind == "hang":  # Each step is slow, and the limit is waited out twice.
                self._deadline = min(self._deadline, time.monotonic() + _SHRINKING_SECONDS / 4)
            largest = max(map(self._problem.size, self._best.cases))
            self._try_together(case for case in others if self._problem.size(case) < largest)
            while self._simplify():
                pass
        # This run has the full time limit, and also tells a solution that fails only at times.
        again = self._solution.run(self._best.cases, self._seconds)
        if not again and self._best is not self._first:
            again = self._solution.run(self._first.cases, self._seconds)
        case = self._best.cases[self._best.index]
        return again or replace(self._best, cases=(case,), index=0, is_repeatable=False)

    def _simplify(self) -> bool:
        cases, size = self._best.cases, self._problem.size
        for at, case in enumerate(cases):
            variants = [v for v in self._problem.variants(case) if size(v) < size(case)]
            if len(cases) == 1 and (outcome := self._try_together(variants)) is not None:
                return outcome
            for variant in list(dict.fromkeys(variants))[:_TRIES_ONE_BY_ONE]:
                if self._keep(self._run((*cases[:at], variant, *cases[at + 1 :]))):
                    return True
        return False

    def _try_together(self, cases: Iterable[Case]) -> bool | None:
        """Try many cases in one process, smallest first, since starting a process is slow.

        Return whether that gave a smaller failure, or None if the cases disturbed each other.
        """
        batch = tuple(sorted(dict.fromkeys(cases), key=self._problem.size)[:_LARGEST_RUN])
        if not (batch and (failure := self._run(batch))):
            return False
        before = self._best
        self._drop_cases(failure)
        return self._best is not before or None

    def _drop_cases(self, failure: Failure) -> None:
        """Drop the cases that the failure does not need. Usually one case is enough."""
        cases, at = failure.cases, failure.index
        # These are guesses, since a crash loses the answers that were still in a buffer.
        guesses = [cases[at : at + 1], cases[max(at - 1, 0) : at + 1], cases[: at + 1]]
        shorter = [part for part in dict.fromkeys(guesses) if len(part) < len(cases)]
        found: Failure | None = self._first_failing(shorter) or failure
        while found:
            self._keep(found)
            found = self._first_failing(without_runs(found.cases))

    def _first_failing(self, runs: Iterable[tuple[Case, ...]]) -> Failure | None:
        return next(filter(None, map(self._run, runs)), None)

    def _keep(self, failure: Failure | None) -> bool:
        if failure is None or self._size(failure) >= self._size(self._best):
            return False
        self._best = failure
        return True

    def _size(self, failure: Failure) -> tuple[int, ...]:
        sizes = map(self._problem.size, failure.cases)
        return (len(failure.cases), *map(sum, zip(*sizes, strict=True)))

    def _run(self, cases: tuple[Case, ...]) -> Failure | None:
        if time.monotonic() > self._deadline:
            raise _OutOfTimeError
        # Waiting out the whole limit at each step would make a hang too slow to shrink.
        is_hang = self._first.kind == "hang"
        seconds = min(self._seconds, _HASTY_SECONDS) if is_hang else self._seconds
        return self._solution.run(cases, seconds)

"""The two kinds of solution: a Python function, and a program that reads standard input."""

import io
import json
import signal
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from doublecross.checking.problem import INVALID, Case, Problem
from doublecross.checking.run import Run
from doublecross.games.errors import brief
from doublecross.tournament.players.base import LoadError
from doublecross.tournament.players.process import describe_exit
from doublecross.tournament.players.programs import command_of

_IMPORT_SECONDS, _START_SECONDS = 10.0, 3.0


@dataclass(frozen=True)
class Failure:
    kind: Literal["wrong", "crash", "hang", "output", "import"]
    cases: tuple[Case, ...]
    """Everything that the process was given."""
    index: int
    """The first case that was not answered rightly."""
    got: object = None
    cause: str | None = None
    """What went wrong, unless it was simply a wrong answer."""
    output: tuple[str, ...] = ()
    is_repeatable: bool = True


class Repr(str):
    """How Python shows a function's result that JSON has no plain value for."""


class Solution(ABC):
    def __init__(self, problem: Problem) -> None:
        self._problem = problem

    @abstractmethod
    def run(self, cases: tuple[Case, ...], seconds: float) -> Failure | None:
        """Answer the cases in a new process, with about `seconds` for each.

        :raises LoadError: if there is no such solution.
        """

    def _agrees(self, got: object, expected: int | str) -> bool:
        """Anything but an answer refuses an invalid case."""
        is_answer = self._problem.is_answer(got)
        return not is_answer if expected == INVALID else is_answer and got == expected


class Function(Solution):
    def __init__(
        self,
        problem: Problem,
        name: str,
        keywords: Mapping[str, object],
        optional: Mapping[str, object],
    ) -> None:
        """`optional` holds the keywords that are passed only if the function names them."""
        super().__init__(problem)
        module, _, function = name.rpartition(":")
        if not (module and function):
            raise LoadError(
                f"{brief(name)} is neither a function, such as mine.py:find_winner, "
                "nor a program, such as cmd=./mine or cmd='python mine.py'"
            )
        self._request = {
            "module": module,
            "name": function,
            "needed": keywords,
            "optional": optional,
        }
        self.keywords = dict(keywords)
        self.callee = function.replace(".", "().")

    def run(self, cases: tuple[Case, ...], seconds: float) -> Failure | None:
        expected = [self._problem.answer(case) for case in cases]
        calls = [(case, answer == INVALID) for case, answer in zip(cases, expected, strict=True)]
        request = json.dumps(self._request | {"cases": calls}) + "\n"
        # -P keeps the files beside the host from shadowing the modules that the solution imports.
        python = [sys.executable, "-P", "-B", "-u", "-X", "faulthandler"]
        command = [*python, str(Path(__file__).with_name("host.py"))]
        with closing(Run(command, request, len(cases) + 1, ends_input=False)) as run:
            failure = self._first_failure(run, cases, expected, seconds)
        return failure and replace(failure, output=tuple(run.last_errors))

    def _first_failure(
        self, run: Run, cases: tuple[Case, ...], expected: list[int | str], seconds: float
    ) -> Failure | None:
        kind, got = _reply(run, max(seconds, _IMPORT_SECONDS))
        if kind == "missing":
            raise LoadError(str(got))
        if isinstance(got, dict):
            self.keywords = got
        if kind in ("crash", "hang"):
            return Failure("import", cases, 0, cause=str(got))
        for index, answer in enumerate(expected):
            kind, got = _reply(run, seconds)
            if kind in ("crash", "hang"):
                return Failure(kind, cases, index, cause=str(got))
            got = Repr(got) if kind == "other" else got
            if not self._agrees(got, answer):
                return Failure("wrong", cases, index, got)
        return None


def _reply(
    run: Run, seconds: float
) -> tuple[Literal["loaded", "missing", "value", "other", "crash", "hang"], object]:
    try:
        line = run.next_line(seconds)
    except TimeoutError:
        return "hang", f"it was still running after {seconds:g} s"
    if line is None:
        return "crash", describe_exit(run.status)
    kind, value = json.loads(line)
    return kind, value


class Program(Solution):
    def __init__(self, problem: Problem, name: str) -> None:
        super().__init__(problem)
        self._name, self._command = name, command_of(name)
        self._start_seconds: float | None = None
        self._case_seconds = 0.0

    def run(self, cases: tuple[Case, ...], seconds: float) -> Failure | None:
        expected = [self._problem.answer(case) for case in cases]
        failure, status = self._run_once(cases, expected, seconds)
        is_refusal = status > 0 or status == -signal.SIGABRT  # C++ aborts on an uncaught exception.
        if not (failure and is_refusal and INVALID in expected):
            return failure
        # An error status refuses an invalid case. It also ends the run, so each needs its own.
        if len(cases) == 1:
            return failure if failure.kind == "wrong" else None
        pairs = list(zip(cases, expected, strict=True))
        valid = tuple(case for case, answer in pairs if answer != INVALID)
        runs = [valid, *((case,) for case, answer in pairs if answer == INVALID)]
        return next(filter(None, (self.run(part, seconds) for part in runs if part)), None)

    def _run_once(
        self, cases: tuple[Case, ...], expected: list[int | str], seconds: float
    ) -> tuple[Failure | None, int]:
        self._problem.write(cases, len(cases), text := io.StringIO())
        # It may print nothing until it has started and worked through every case.
        start = _START_SECONDS if self._start_seconds is None else 2 * self._start_seconds
        allowance = start + 3 * self._case_seconds * len(cases)
        started = time.monotonic()
        try:
            run = Run(self._command, text.getvalue(), len(cases) + 1, ends_input=True)
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise LoadError(f"cannot run {self._name}: {cause}") from None
        with closing(run):
            failure = self._first_failure(run, cases, expected, seconds, allowance)
            elapsed = time.monotonic() - started
        if failure:
            return replace(failure, output=(*run.last_lines, *run.last_errors)), run.status
        if self._start_seconds is None:
            self._start_seconds = elapsed
        elif len(cases) >= 10:
            self._case_seconds = max(self._case_seconds, (elapsed - start / 2) / len(cases))
        return None, 0

    def _first_failure(
        self,
        run: Run,
        cases: tuple[Case, ...],
        expected: list[int | str],
        seconds: float,
        allowance: float,
    ) -> Failure | None:
        index, got, when = 0, None, "without giving an answer"
        try:
            for index, answer in enumerate(expected):
                if (line := run.next_line(seconds + allowance)) is None:
                    cause = f"{describe_exit(run.status)} {when}"
                    return Failure("crash" if run.status else "output", cases, index, cause=cause)
                got = self._problem.answer_in(line, index + 1)
                if got is None and answer != INVALID:
                    return Failure("output", cases, index, line, "it printed something else")
                if not self._agrees(got, answer):
                    return Failure("wrong", cases, index, got)
            when = "after its last answer"
            if (line := run.next_line(seconds + allowance)) is not None:
                return Failure("output", cases, index, line, f"it printed more {when}")
        except TimeoutError:
            got = got if when == "after its last answer" else None
            return Failure("hang", cases, index, got, f"it ran on for over {seconds:g} s {when}")
        if run.status:
            return Failure("crash", cases, index, got, f"{describe_exit(run.status)} {when}")
        return None

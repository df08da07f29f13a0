"""What `doublecross check` says about a solution that failed."""

import io
import json
from collections.abc import Iterator

from doublecross.checking.problem import INVALID, Case, Problem
from doublecross.checking.solutions import Failure, Function, Repr, Solution
from doublecross.games import Game
from doublecross.render import can_draw
from doublecross.render.escaping import printable

_VERBS = {
    "wrong": "gives a wrong answer",
    "crash": "crashes",
    "hang": "does not finish",
    "output": "does not print what is asked",
    "import": "cannot be imported",
}


def failure_json(problem: Problem, failure: Failure) -> dict[str, object]:
    case = failure.cases[failure.index]
    return {
        "kind": failure.kind,
        "input": case,
        "expected": problem.answer(case),
        "got": failure.got,
        "cause": failure.cause,
        "output": failure.output,
        "before": failure.cases[: failure.index],
        "after": failure.cases[failure.index + 1 :],
        "is_repeatable": failure.is_repeatable,
    }


def describe_failure(
    name: str, problem: Problem, solution: Solution, failure: Failure
) -> Iterator[str]:
    return map(printable, _lines(name, problem, solution, failure))


def _lines(name: str, problem: Problem, solution: Solution, failure: Failure) -> Iterator[str]:
    case = failure.cases[failure.index]
    expected, (game, fault) = problem.answer(case), problem.position(case)
    verb = "accepts an invalid move" if fault and failure.kind == "wrong" else _VERBS[failure.kind]
    yield f"{name} {verb}" + (f": {failure.cause}." if failure.cause else ".")
    output = ["", "Its last output:", *(f"    {line}" for line in failure.output)]
    if failure.kind == "import":
        if failure.output:
            yield from output
            yield from ("", "Importing runs whatever is not under `if __name__ == '__main__':`.")
        return
    yield ""
    if can_draw(game):
        yield from (*str(game).splitlines(), "")
    yield f"Expected: a refusal ({fault})" if fault else f"Expected: {expected!r}{_score(game)}"
    yield f"Got:      {_shown(failure)}"
    if failure.output and failure.kind != "wrong":
        yield from output
    if advice := _advice(failure):
        yield from ("", advice)
    if isinstance(solution, Function):
        yield from ("", "To repeat it:", *_calls(problem, solution, failure))
    else:
        problem.write(failure.cases, len(failure.cases), text := io.StringIO())
        yield from ("", "To repeat it, give it this input:", *text.getvalue().rstrip().splitlines())


def _score(game: Game) -> str:
    scores = game.scores()
    return " (player 1, A, has {} and player 2, B, has {})".format(*scores) if scores else ""


def _shown(failure: Failure) -> str:
    if failure.got is None and failure.kind != "wrong":
        return "no answer"
    return failure.got if isinstance(failure.got, Repr) else repr(failure.got)


def _advice(failure: Failure) -> str | None:
    if not failure.is_repeatable:
        return "It passed when this was tried again, so its result depends on chance or on timing."
    if failure.kind == "output" and failure.got is not None:
        return "Standard output is for the answers alone. Print anything else to standard error."
    if len(failure.cases) > 1:
        return (
            "This fails only when it is run together with other cases. "
            "Look for something that is kept from one case to the next, or a limit on their number."
        )
    return "If it is only slow, give it longer with --time." if failure.kind == "hang" else None


def _calls(problem: Problem, function: Function, failure: Failure) -> Iterator[str]:
    def call(case: Case) -> str:
        keywords = "".join(f", {key}={value!r}" for key, value in function.keywords.items())
        return f"{function.callee}({json.dumps(case)}{keywords})"

    yield from map(call, failure.cases[: failure.index])
    case = failure.cases[failure.index]
    if (expected := problem.answer(case)) == INVALID:
        yield from ("with pytest.raises(ValueError):", f"    {call(case)}")
    elif failure.kind == "wrong" and failure.got == expected:
        yield f"assert repr({call(case)}) == {repr(expected)!r}"  # In Python, True == 1.
    else:
        yield f"assert {call(case)} == {expected!r}"

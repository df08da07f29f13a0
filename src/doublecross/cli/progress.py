"""The line that shows how a proof is going."""

from collections.abc import Callable, Iterator
from time import monotonic

from doublecross.cli.output import status_line
from doublecross.engine import Progress, Solution
from doublecross.games.notation import signed

_UNITS = (("days", 86400), ("h", 3600), ("min", 60))


def last_solution(
    solutions: Iterator[Solution],
    nodes: Callable[[], int],
    progress: Callable[[], Progress | None] = lambda: None,
) -> Solution:
    started, solution = monotonic(), next(solutions)

    def line() -> str:
        spent = max(monotonic() - started, 1e-3)
        bounds = f"{signed(solution.lower)} to {signed(solution.upper)}"
        facts = f"{spent:.0f} s: value from {bounds}, {nodes() / spent:,.0f} nodes/s"
        return f"{facts}. {estimate_sentence(now)}" if (now := progress()) else facts

    with status_line(line):
        for better in solutions:
            solution = better
    return solution


def estimate_sentence(progress: Progress) -> str:
    asked = f'"at least {signed(progress.beta)}?"' if progress.is_of_the_root else "the next move"
    done = f"Estimate for {asked}: {int(100 * progress.share)}% done"
    if (seconds := progress.seconds_to_go) is None:
        return done
    unit, size = next((each for each in _UNITS if seconds >= 2 * each[1]), ("s", 1))
    return f"{done}, roughly {float(f'{seconds / size:.2g}'):,.0f} {unit} to go"

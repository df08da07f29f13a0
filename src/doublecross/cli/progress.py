"""The line that shows how a proof is going."""

from collections.abc import Callable, Iterator

from doublecross.cli.output import last_of
from doublecross.engine import Progress, Solution
from doublecross.games.notation import signed

_UNITS = (("days", 86400), ("h", 3600), ("min", 60))


def last_solution(
    solutions: Iterator[Solution],
    nodes: Callable[[], int],
    progress: Callable[[], Progress | None] = lambda: None,
) -> Solution:
    def describe(solution: Solution, seconds: float) -> str:
        bounds = f"{signed(solution.lower)} to {signed(solution.upper)}"
        facts = f"value from {bounds}, {nodes() / seconds:,.0f} nodes/s"
        return f"{facts}. {estimate_sentence(now)}" if (now := progress()) else facts

    return last_of(solutions, describe)


def estimate_sentence(progress: Progress) -> str:
    asked = f'"at least {signed(progress.beta)}?"' if progress.is_of_the_root else "the next move"
    done = f"Estimate for {asked}: {int(100 * progress.share)}% done"
    if (seconds := progress.seconds_to_go) is None:
        return done
    unit, size = next((each for each in _UNITS if seconds >= 2 * each[1]), ("s", 1))
    return f"{done}, roughly {float(f'{seconds / size:.2g}'):,.0f} {unit} to go"

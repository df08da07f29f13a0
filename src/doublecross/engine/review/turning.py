"""From the estimates of a game's moves to where it probably turned."""

from typing import NamedTuple

from doublecross.engine.review.model import Verdict

_LEVEL_WITHIN = 0.05


class Turning(NamedTuple):
    """What the estimates of the moves from `first` to `last` suggest."""

    first: int
    last: int
    behind: int | None
    """Who is behind when they end, or None if it is level."""
    slip: Verdict | None
    """The last move at which that player gave up the better chances."""


def probable_turning(moves: list[Verdict]) -> Turning | None:
    """Return None if there are no estimates, or if the turn is proven and so needs none."""
    estimated = [verdict for verdict in moves if verdict.expected is not None]
    if not estimated:
        return None
    first, last = estimated[0], estimated[-1]
    assert last.expected is not None
    if abs(last.expected - 0.5) < _LEVEL_WITHIN:
        return Turning(first.number, last.number, None, None)
    behind = last.player if last.expected < 0.5 else 3 - last.player
    slips = (v for v in reversed(estimated) if v.player == behind and _gives_up_the_lead(v))
    slip = next(slips, None)
    return (
        None if slip and slip.changed_result else Turning(first.number, last.number, behind, slip)
    )


def _gives_up_the_lead(verdict: Verdict) -> bool:
    """A swing too small to earn a mark is within the noise, and would differ from run to run."""
    played, best = verdict.expected, verdict.best_expected
    if played is None or best is None or not (verdict.doubt or verdict.changed_result):
        return False
    return played < 0.5 <= best

"""From the estimates of a game's moves to where it probably turned."""

from typing import NamedTuple

from doublecross.engine.review.model import Verdict
from doublecross.games.notation import Names, move_name

_LEVEL_WITHIN = 0.05


class Turning(NamedTuple):
    number: int | None
    sentence: str | None


def probable_turning(moves: list[Verdict], names: Names, is_cut_short: bool) -> Turning:
    """Where the player who is behind when the estimates end gave up the better chances."""
    estimated = [verdict for verdict in moves if verdict.expected is not None]
    if not estimated:
        return Turning(None, None)
    first, last = estimated[0], estimated[-1]
    assert last.expected is not None
    span = f"moves {first.number} to {last.number}" if first != last else f"move {last.number}"
    opening = f"By the estimates for {span},"
    if abs(last.expected - 0.5) < _LEVEL_WITHIN:
        return Turning(None, f"{opening} neither player came out ahead.")
    behind = last.player if last.expected < 0.5 else 3 - last.player
    slips = [v for v in estimated if v.player == behind and _gives_up_the_lead(v)]
    if any(verdict.changed_result for verdict in slips[-1:]):
        return Turning(None, None)  # That is proven, and so the summary's to tell.
    if not slips:
        # Whoever stood better may be the one who resigned.
        ahead = f"{names[2 - behind]} {'stood better' if is_cut_short else 'came out ahead'}"
        return Turning(None, f"{opening} {ahead}, and no one move stands out.")
    slip = slips[-1]
    assert slip.likely_best_move
    return Turning(
        slip.number,
        f"{opening} the game probably turned at move {slip.number}: "
        f"{names[behind - 1]}'s chances were about {slip.expected:.0%} after "
        f"{move_name(slip.move)}, and {slip.best_expected:.0%} "
        f"with {move_name(slip.likely_best_move)}.",
    )


def _gives_up_the_lead(verdict: Verdict) -> bool:
    """A swing too small to earn a mark is within the noise, and would differ from run to run."""
    played, best = verdict.expected, verdict.best_expected
    if played is None or best is None or not (verdict.doubt or verdict.changed_result):
        return False
    return played < 0.5 <= best

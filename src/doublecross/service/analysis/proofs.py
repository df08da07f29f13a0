"""What the solver proves about a position or a game, a JSON line at a time, in a worker."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from pydantic import BaseModel

from doublecross.engine.batch.processes import stoppable_budget
from doublecross.engine.chains import Shape
from doublecross.engine.limits import OutOfBudgetError
from doublecross.engine.proof.prover import Prover, is_too_large, trivial_bounds
from doublecross.engine.review import summarise, verdicts_backwards
from doublecross.engine.solver import OUT_OF_TIME, TOO_LARGE
from doublecross.games import DotsAndBoxes
from doublecross.service.analysis.models import (
    Chain,
    Chains,
    MoveValue,
    MoveVerdict,
    Summary,
    Value,
)
from doublecross.service.analysis.reading import game_in

MEMORY_MB = 256


@cache
def _prover() -> Prover:
    """One for the process: a person's next question is usually about a nearby position."""
    return Prover(MEMORY_MB, threads=1)


def _line(finding: BaseModel) -> str:
    return finding.model_dump_json() + "\n"


def position(record: str, ply: int | None, seconds: float) -> Iterator[str]:
    game, budget = game_in(record, ply), stoppable_budget(seconds)
    if isinstance(game, DotsAndBoxes):
        yield _line(
            Chains(chains=[Chain(**chain._asdict()) for chain in Shape(game).long_chains()])
        )
    bounds, reason = trivial_bounds(game), TOO_LARGE if is_too_large(game) else None
    try:
        if not reason:
            _prover().narrow(game, bounds, budget)
    except OutOfBudgetError:
        reason = OUT_OF_TIME
    best = list(bounds.move) if bounds.move and not reason else None
    yield _line(
        Value(exact=not reason, lower=bounds.lower, upper=bounds.upper, move=best, reason=reason)
    )
    if best:
        yield _line(MoveValue(move=best, value=bounds.lower))
        with suppress(OutOfBudgetError):
            for move in game.legal_moves():
                if move != bounds.move:
                    value = _prover().move_value(game, move, bounds.lower, budget)
                    yield _line(MoveValue(move=list(move), value=value))


def review(record: str, seconds: float) -> Iterator[str]:
    game, verdicts, is_named = game_in(record), [], False
    for verdict in verdicts_backwards(_prover(), game, stoppable_budget(seconds)):
        verdicts.append(verdict)
        yield _line(MoveVerdict.model_validate(verdict, from_attributes=True))
        # No earlier move can take the losing move's place, so it need not wait for them.
        if not is_named and (so_far := summarise(game, verdicts)).losing_move:
            is_named = True
            yield _line(Summary.model_validate(so_far, from_attributes=True))
    yield _line(Summary.model_validate(summarise(game, verdicts), from_attributes=True))

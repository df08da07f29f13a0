"""Solves a game's positions from the last backwards, for as long as the budget lasts."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from doublecross.engine.limits import Budget, OutOfBudgetError
from doublecross.engine.proof.prover import Prover, value_for
from doublecross.engine.review.model import Verdict
from doublecross.games import Game

Explainer = Callable[[Any, Any, Any], str | None]
"""From a position, the move played and a better one to the reason, if the board shows one."""


def verdicts_backwards(
    prover: Prover[Any], explain: Explainer, position: Game, budget: Budget
) -> Iterator[Verdict]:
    """Take back each move, and yield its verdict. The last may know only its own value."""
    with suppress(OutOfBudgetError):
        bounds = prover.first_bounds(position)
        prover.narrow(position, bounds, budget)
        while position.ply:
            number, next_player = position.ply, position.player
            move = position.undo()
            value = value_for(position.player, next_player, bounds.lower)
            # The move played is a lower bound, so one question usually settles the position.
            bounds = prover.first_bounds(position)
            bounds.lower, bounds.move = value, move
            try:
                prover.narrow(position, bounds, budget, guess=value)
            except OutOfBudgetError:
                yield Verdict(number=number, player=position.player, move=move, value=value)
                return
            best = bounds.lower
            yield Verdict(
                number=number,
                player=position.player,
                move=move,
                value=value,
                best_value=best,
                best_move=bounds.move,
                boxes_lost=best - value,
                changed_result=value <= 0 <= best and value != best,
                explanation=explain(position, move, bounds.move) if value < best else None,
            )

"""Solves a game's positions from the last backwards, for as long as the limit lasts."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from doublecross.engine import book
from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.proof.prover import Bounds, Prover, value_for
from doublecross.engine.review.coach import Coach
from doublecross.engine.review.model import Verdict
from doublecross.games import Game
from doublecross.games.moves import Move

_SHARE_FOR_STRATEGIES = 0.5
_MOVES_A_CHECK = 2048
# Proofs vary tenfold, so one is out of reach only if it would be with this many times the time.
_BENEFIT_OF_THE_DOUBT = 10
_SHARE_OUT_OF_REACH = 0.25


def verdicts_backwards(prover: Prover[Any], position: Game, limit: Limit) -> Iterator[Verdict]:
    """Take back each move, and yield its verdict if anything is proven about it."""
    coach = Coach(prover, limit)
    known = book.look_up_each(position) | _without_search(prover, position, limit)
    bounds = known.pop(position.ply, prover.trivial_bounds(position))

    def search(guess: int) -> bool:
        with suppress(LimitReachedError), limit.at_most(_seconds_for(prover, position, limit)):
            limit.check()
            prover.solve(position, bounds, limit, guess)
            return True
        return False

    is_searching = search(guess=1)
    while position.ply and (is_searching or known):
        if not is_searching and limit.is_reached() and position.ply - 1 not in known:
            # What is known lies earlier, and there is no time for the moves between.
            for _ in range(position.ply - 1 - max(known)):
                position.undo()
            bounds = prover.trivial_bounds(position)
        next_player, move = position.player, position.undo()
        ends = [value_for(position.player, next_player, v) for v in (bounds.lower, bounds.upper)]
        played = Bounds(min(ends), max(ends))
        is_known = position.ply in known
        bounds = known.pop(position.ply, prover.trivial_bounds(position))
        played.upper = min(played.upper, bounds.upper)
        # The move played is a lower bound, so one null-window search is usually enough.
        if played.lower >= bounds.lower:
            bounds.lower, bounds.move = played.lower, move
        was_searching, is_searching = is_searching, is_searching and search(guess=played.lower)
        if was_searching or is_known:
            is_solved = is_searching or (played.exact and bounds.exact and bool(bounds.move))
            yield _verdict(position, move, played, bounds, is_solved, coach)


def _seconds_for(prover: Prover[Any], position: Game, limit: Limit) -> float:
    """A proof that is out of reach gets a short try, which leaves the rest for estimates."""
    if position.is_over or limit.time == math.inf:
        return math.inf
    ample = replace(limit, time=limit.time + (_BENEFIT_OF_THE_DOUBT - 1) * limit.seconds_left)
    if prover.share_for_proof(position, ample):
        return math.inf
    return _SHARE_OUT_OF_REACH * limit.seconds_left


def _without_search(prover: Prover[Any], game: Game, limit: Limit) -> dict[int, Bounds]:
    """Collect the bounds of the strategies, by ply, before the search uses up all the time."""
    known: dict[int, Bounds] = {}
    if not prover.has_strategies(game):
        return known
    position = game.copy()
    with suppress(LimitReachedError), limit.at_most(_SHARE_FOR_STRATEGIES * limit.seconds_left):
        while position.ply:
            position.undo()
            if position.ply % _MOVES_A_CHECK == _MOVES_A_CHECK - 1:
                limit.check()
        known[0] = prover.first_bounds(position, limit)
        for move in game.history:
            position.play(move)
            known[position.ply] = prover.first_bounds(position, limit)
            limit.check()
    return known


def _verdict(
    position: Game, move: Move, played: Bounds, best: Bounds, is_solved: bool, coach: Coach
) -> Verdict:
    is_mistake = played.upper < best.lower
    changes_result = is_mistake and played.upper <= 0 <= best.lower
    return Verdict(
        number=position.ply + 1,
        player=position.player,
        move=move,
        value=played.lower if played.exact else None,
        best_value=best.lower if is_solved else None,
        best_move=best.move if is_solved or is_mistake else None,
        boxes_lost=best.lower - played.lower if is_solved else None,
        changed_result=changes_result if is_solved or changes_result else None,
        reason=coach.reason(position, move, played, best),
        lower=played.lower,
        upper=played.upper,
        best_lower=best.lower,
        best_upper=best.upper,
    )

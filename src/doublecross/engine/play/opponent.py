"""`best_move`: a move within a limit, at one of four levels."""

import math
import random
import time
from contextlib import suppress
from dataclasses import replace

from doublecross.engine import kernel
from doublecross.engine.chains import Shape
from doublecross.engine.limits import (
    Budget,
    OutOfBudgetError,
    deadline_after,
    positive,
    thread_count,
)
from doublecross.engine.play.rules_of_thumb import beginner_move, casual_move
from doublecross.engine.proof.prover import Bounds, Prover, after, is_too_large, trivial_bounds
from doublecross.engine.proof.strings import lead_of, strings_of
from doublecross.engine.solver import check_game
from doublecross.games import DotsAndBoxes, Game
from doublecross.games.errors import IllegalMoveError, brief
from doublecross.games.moves import Move, as_integer

LEVELS = ("beginner", "casual", "strong", "expert")
MAX_DOTS = 31

_MEMORY_MB = 256
_STRONG_NODES = 4_000
_NODES_PER_PLAYOUT = 20  # About the ratio of their costs.
_SHARE_FOR_PROOF = 0.7
# Past this many distinct moves (safe sticks and chains), no search of a few seconds finishes.
_MOST_MOVES_TO_PROVE = 42
# Kept back from the time limit, for stopping threads and freeing memory.
_RESERVE_SHARE, _RESERVE_SECONDS = 0.04, 0.002


def best_move(
    game: Game,
    *,
    time_limit: float | None = 1.0,
    level: str = "expert",
    threads: int | None = None,
    seed: int | None = None,
    nodes: int | None = None,
) -> Move:
    """Choose a move. At `expert` it is a proven best one wherever the solver finishes.

    `nodes` limits the search in place of `time_limit`, on one thread, so that with a `seed` the
    same position always gets the same move.
    """
    check_playable(game, level)
    if game.is_over:
        raise IllegalMoveError("the game is already over")
    if seed is not None and as_integer(seed) is None:
        raise ValueError(f"seed must be an integer or None, not {brief(seed)}")
    budget, cores = _budget(time_limit, nodes), thread_count(threads)
    # The move's number is mixed in, or one seed would make the same lucky draw all game.
    rng = random.Random(None if seed is None else f"{int(seed)} {game.ply}")
    if level == "beginner":
        return beginner_move(game, rng)
    if level == "casual" or len(game.legal_moves()) == 1:
        return casual_move(game, rng)
    if level == "strong":
        budget = replace(budget, nodes=min(budget.nodes, _STRONG_NODES))
    return _search(game, budget, cores if budget.nodes == math.inf else 1, rng, level == "expert")


def check_playable(game: Game, level: str = "expert") -> None:
    check_game(game)
    if level not in LEVELS:
        raise ValueError(f"the level must be one of {', '.join(LEVELS)}, not {brief(level)}")
    if isinstance(game, DotsAndBoxes) and max(game.rows, game.cols) > MAX_DOTS:
        raise ValueError(
            f"games are played on up to {MAX_DOTS}x{MAX_DOTS} dots, not {game.rows}x{game.cols}"
        )


def _budget(time_limit: float | None, nodes: int | None) -> Budget:
    deadline = deadline_after(time_limit)
    if nodes is not None:
        return Budget(nodes=positive(nodes, "nodes"))
    if time_limit is None or time_limit == math.inf:
        raise ValueError("a move needs a limit: give time_limit in seconds, or nodes")
    return Budget(deadline - _RESERVE_SHARE * time_limit - _RESERVE_SECONDS)


def _search(game: Game, budget: Budget, threads: int, rng: random.Random, sets_traps: bool) -> Move:
    if not isinstance(game, DotsAndBoxes):
        return _tomek_move(game, budget, rng, sets_traps)
    strings = strings_of(game)
    if game.extra_turn and (index := kernel.free_capture(strings.ends)) is not None:
        return strings.sticks[index]

    bounds = trivial_bounds(game)
    if _may_be_provable(game):
        prover = Prover(_MEMORY_MB, threads)
        with suppress(OutOfBudgetError):
            deadline = time.monotonic() + _SHARE_FOR_PROOF * budget.seconds
            prover.narrow(game, bounds, replace(budget, deadline=deadline))
            if sets_traps and bounds.lower < 0:
                _make_hard_to_answer(prover, game, bounds, budget)
    if bounds.move is not None and (bounds.exact or bounds.lower >= 0):
        return bounds.move

    playouts = replace(budget, nodes=budget.nodes / _NODES_PER_PLAYOUT)
    seed = rng.getrandbits(63)
    index = kernel.guess_stick(
        strings.ends, game.extra_turn, lead_of(game), seed, playouts, threads
    )
    return casual_move(game, rng) if index is None else strings.sticks[index]


def _may_be_provable(game: DotsAndBoxes) -> bool:
    if is_too_large(game):
        return False
    if not game.extra_turn:
        return game.open_sticks <= _MOST_MOVES_TO_PROVE
    shape = Shape(game)
    # Long chains are cheap to search: opening one is soon refuted.
    short_chains = sum(len(chain.boxes) < 3 for chain in shape.chains())
    return len(shape.safe_sticks()) + short_chains <= _MOST_MOVES_TO_PROVE


def _tomek_move(game: Game, budget: Budget, rng: random.Random, sets_traps: bool) -> Move:
    # The proof takes milliseconds, so it is not cut short: the expert never loses.
    prover, bounds = Prover(_MEMORY_MB, 1), trivial_bounds(game)
    prover.narrow(game, bounds, Budget())
    if sets_traps and bounds.lower <= 0:
        with suppress(OutOfBudgetError):
            _make_hard_to_answer(prover, game, bounds, budget)
    elif bounds.lower <= 0:
        moves: list[Move] = list(game.legal_moves())
        rng.shuffle(moves)
        return next(m for m in moves if prover.achieves(game, m, bounds.lower, Budget()))
    return bounds.move or casual_move(game, rng)


def _make_hard_to_answer(prover: Prover, game: Game, bounds: Bounds, budget: Budget) -> None:
    """Change `bounds.move` to the best move after which the fewest replies keep the opponent's
    result. Replies that give nothing away count most, since people choose among those."""
    result_to_keep = min(1, -bounds.lower)
    fewest = math.inf
    for move in game.legal_moves():
        position = after(game, move)
        if position.is_over or position.player == game.player:
            continue
        if not prover.achieves(game, move, bounds.lower, budget):
            continue
        likely: set[Move] = set()
        if isinstance(position, DotsAndBoxes):
            shape = Shape(position)
            likely.update(shape.captures() or shape.safe_sticks())
        weights = {reply: 10 if reply in likely else 1 for reply in position.legal_moves()}
        good = sum(
            weight
            for reply, weight in weights.items()
            if prover.achieves(position, reply, result_to_keep, budget)
        )
        if (share := good / sum(weights.values())) < fewest:
            fewest, bounds.move = share, move

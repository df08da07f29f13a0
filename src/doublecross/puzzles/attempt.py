"""Judging a move by somebody who tries to keep a position's result, in either game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, cast

from doublecross.engine import LimitReachedError, Reason, Shape, Solution, casual_moves, handed_over
from doublecross.games import DotsAndBoxes, Game
from doublecross.games.moves import Move, MoveLike, Stick
from doublecross.puzzles.solver import LOSS, PuzzleSolver

# A puzzle goes on while the player could go wrong within the next _MOVES_AHEAD own moves, up to
# _MOST_MOVES in all. A turn that has begun is always looked at to its end.
_MOVES_AHEAD, _MOST_MOVES = 4, 8
_LONGEST_REFUTATION = 14


@dataclass(frozen=True)
class Judgement:
    verdict: Literal["keeps", "solved", "fails"]
    result: int
    """The player's result with best play from here: `WIN`, `TIE` or `LOSS`."""
    margin: int | None = None
    """The player's final margin, if the attempt is over and that was proven in time."""
    reason: Reason | None = None
    """Why the last move fails. Once solved, why the first move is better than a natural one."""
    replies: list[Move] = field(default_factory=list)
    refutation: list[Move] = field(default_factory=list)


def attempted(start: Game, moves: Sequence[MoveLike]) -> Game:
    """The game after an attempt's moves, whose last must be by the player who began."""
    game = start.copy()
    for number, move in enumerate(moves, 1):
        try:
            game.play(move)
        except ValueError as error:
            # A game numbers its moves from its own start, which may be earlier.
            cause = str(error).removeprefix(f"move {game.ply + 1}: ")
            raise type(error)(f"move {number}: {cause}") from None
    if not moves or game.movers[-1] != start.player:
        raise ValueError("the last move must be by the player who is to move at the start")
    return game


def judge(solver: PuzzleSolver, start: Game, moves: Sequence[MoveLike]) -> Judgement:
    """Raises `LimitReachedError` if the verdict cannot be proven in the solver's time."""
    game, player = attempted(start, moves), start.player
    goal, result = solver.result(start, player), solver.result(game, player)
    if result < goal:
        best = solver.best_play(game)
        reason = solver.why_wrong(game.at(game.ply - 1), game.history[-1])
        refutation = _until_decided(game, reason.line[1:] if reason else best.line)
        return Judgement("fails", result, _margin(best, game, player), reason, [], refutation)
    replies = solver.defence(game, player)
    own_moves = game.movers[start.ply :].count(player)
    is_mid_turn = not replies
    for reply in replies:
        game.play(reply)
    ahead = min(_MOVES_AHEAD, _MOST_MOVES - own_moves)
    if goal != LOSS and _meets_a_decision(solver, game, goal, ahead, is_mid_turn):
        return Judgement("keeps", goal, replies=replies)
    margin = _margin(solver.best_play(game), game, player)
    reason = None if goal == LOSS else _why_right(solver, start, game.history[start.ply])
    return Judgement("solved", result, margin, reason, replies)


def _why_right(solver: PuzzleSolver, start: Game, move: Move) -> Reason | None:
    """Set a move against a natural one, or if it is natural itself, against a double-cross."""
    if reason := solver.why_best(start, move):
        return reason
    if not isinstance(start, DotsAndBoxes) or not start.extra_turn or not start.copy().play(move):
        return None
    chain = Shape(start).chain_at(cast(Stick, move))
    declines = [s for s in (chain.sticks if chain else []) if handed_over(start, s) > 0]
    reason = solver.why_wrong(start, declines[0]) if declines else None
    return reason if reason and reason.best_line[0] == move else None


def _margin(best: Solution, game: Game, player: int) -> int | None:
    return best.value and (best.value if game.player == player else -best.value)


def _meets_a_decision(
    solver: PuzzleSolver, game: Game, goal: int, ahead: int, is_mid_turn: bool
) -> bool:
    """Play the casual policy against the defence, and say whether it could soon go wrong."""
    game, player = game.copy(), game.player
    try:
        while not game.is_over and game.decided_at is None and (ahead > 0 or is_mid_turn):
            if solver.is_decision(game, goal):
                return True
            game.play(casual_moves(game)[0])
            ahead -= 1
            for reply in solver.defence(game, player):
                game.play(reply)
                is_mid_turn = False
    except LimitReachedError:
        return True  # If the solver finds it hard, a person has something to decide.
    return False


def _until_decided(game: Game, line: list[Move]) -> list[Move]:
    game, shown = game.copy(), []
    for move in line[:_LONGEST_REFUTATION]:
        game.play(move)
        shown.append(move)
        if game.decided_at is not None:
            break
    return shown

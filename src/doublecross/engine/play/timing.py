"""Time management: how much of a clock to spend on one move."""

from doublecross.games import Game

# The overhead of pipes and of stopping: a fixed reserve, and one for each move that may remain.
_RESERVE_SECONDS, _SECONDS_A_MOVE = 0.1, 0.002
# The share of the remaining moves that need thought: half are ours, and the last are quick.
_SHARE_THOUGHT_ABOUT = 0.35
# Part of the increment is saved, to win back time that was lost on a busy machine.
_SHARE_OF_INCREMENT = 0.7


def seconds_for_move(
    game: Game, left: float, increment: float, moves_to_go: int | None = None
) -> float:
    """The increment comes only after the move, so at most a quarter of what is left is spent."""
    moves = len(game.legal_moves())
    usable = max(left - _RESERVE_SECONDS - max(_SECONDS_A_MOVE - increment, 0) * moves, 0)
    shares = min(_SHARE_THOUGHT_ABOUT * moves, moves_to_go or moves) + 1
    return min(usable / shares + _SHARE_OF_INCREMENT * increment, usable / 4)

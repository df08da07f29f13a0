"""Time management: how much of a clock to spend on searching for one move.

Both functions return 0 if there is no time for a search. The move must then be an instant one.
"""

from doublecross.games import DotsAndBoxes, Game

# The overhead of pipes and of stopping: a fixed reserve, and one for each move that may remain.
_RESERVE_SECONDS, _SECONDS_A_MOVE = 0.1, 0.002
# The share of the remaining moves that need thought: half are ours, and the last are quick.
_SHARE_THOUGHT_ABOUT = 0.35
# Part of the increment is saved, to win back time that was lost on a busy machine.
_SHARE_OF_INCREMENT = 0.7
# What a search costs even if it is given no time, since it must first read the position.
_SETUP_SECONDS, _SETUP_AN_OPEN_STICK, _SETUP_A_BOX, _SETUP_A_CELL = 5e-4, 8e-6, 4e-6, 3e-4
# A slow or busy machine takes many times as long. A limit for one move can spare less for that.
_SETUPS_IN_RESERVE, _SETUPS_IN_A_MOVE = 40, 4


def seconds_for_move(
    game: Game, left: float, increment: float, moves_to_go: int | None = None
) -> float:
    """Share out a clock for the whole game. The increment comes only after the move, so at most a
    quarter of what is left is spent."""
    moves, setup = len(game.legal_moves()), _setup_seconds(game)
    reserve = _RESERVE_SECONDS + _SETUPS_IN_RESERVE * setup
    usable = max(left - reserve - max(_SECONDS_A_MOVE - increment, 0) * moves, 0)
    shares = min(_SHARE_THOUGHT_ABOUT * moves, moves_to_go or moves) + 1
    seconds = min(usable / shares + _SHARE_OF_INCREMENT * increment, usable / 4)
    return seconds if seconds >= setup else 0


def seconds_within(game: Game, allowed: float) -> float:
    """Keep within a limit for this one move."""
    return max(allowed - _SETUPS_IN_A_MOVE * _setup_seconds(game), 0)


def _setup_seconds(game: Game) -> float:
    if not isinstance(game, DotsAndBoxes):
        return _SETUP_SECONDS + _SETUP_A_CELL * len(game.legal_moves())
    boxes = (game.rows - 1) * (game.cols - 1)
    return _SETUP_SECONDS + _SETUP_AN_OPEN_STICK * game.open_sticks + _SETUP_A_BOX * boxes

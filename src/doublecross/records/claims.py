"""Holds what a file claims about a game against what its moves give."""

from collections.abc import Sequence

from doublecross.games import Game
from doublecross.games.notation import count_of
from doublecross.records.model import Result


def result_warnings(game: Game, result: Result | None) -> list[str]:
    if result is None:
        return []
    warnings = []
    scores = game.scores()
    if not result.reason and not _winner_agrees(game, result.winner):
        truth = _outcome(game.winner() if _is_decided(game) else None)
        tally = f" ({scores[0]}-{scores[1]})" if scores else ""
        warnings.append(
            f"the recorded winner is wrong: the file says {_outcome(result.winner)}, "
            f"but the moves give {truth}{tally}"
        )
    if scores and (claimed := result.scores) and claimed != scores:
        warnings.append(
            f"the recorded score is wrong: the file says {claimed[0]}-{claimed[1]}, "
            f"but the moves give {scores[0]}-{scores[1]}"
        )
    return warnings


def mover_warnings(game: Game, claimed: Sequence[int | None]) -> list[str]:
    wrong = [
        (number, mover)
        for number, (claim, mover) in enumerate(zip(claimed, game.movers, strict=True), 1)
        if claim not in (None, mover)
    ]
    if not wrong:
        return []
    number, mover = wrong[0]
    others = f" (and so for {count_of(len(wrong) - 1, 'more move')})" if len(wrong) > 1 else ""
    return [
        f"move {number}: the recorded mover is wrong: the file says player {3 - mover}, "
        f"but it was player {mover}'s turn{others}"
    ]


def _is_decided(game: Game) -> bool:
    return game.is_over or game.decided_at is not None


def _winner_agrees(game: Game, winner: int | None) -> bool:
    if winner is None:
        return not game.is_over
    return _is_decided(game) and winner == game.winner()


def _outcome(winner: int | None) -> str:
    if winner is None:
        return "an unfinished game"
    return f"a win for player {winner}" if winner else "a tie"

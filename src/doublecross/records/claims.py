"""Holds what a file claims about a game against what its moves give."""

import re
from collections.abc import Sequence

from doublecross.games import Game
from doublecross.games.errors import brief
from doublecross.games.notation import count_of
from doublecross.records.model import Result

_SEAT_LABELS = (("1", "2"), ("0", "1"), ("a", "b"), ("first", "second"), ("1", "-1"))
_SEAT_PREFIX = re.compile(r"^(?:player|p)[ _]?(?=[012]$)|^player[ _]?(?=[ab]$)")


def result_warnings(game: Game, result: Result | None) -> list[str]:
    if result is None:
        return []
    warnings = []
    scores = game.scores()
    winner = game.winner() if game.is_over or game.decided_at is not None else None
    agrees = not game.is_over if result.winner is None else result.winner == winner
    if not (result.reason or agrees):
        tally = f" ({scores[0]}-{scores[1]})" if scores else ""
        warnings.append(
            f"the recorded winner is wrong: the file says {_outcome(result.winner)}, "
            f"but the moves give {_outcome(winner)}{tally}"
        )
    if scores and (claimed := result.scores) and claimed != scores:
        warnings.append(
            f"the recorded score is wrong: the file says {claimed[0]}-{claimed[1]}, "
            f"but the moves give {scores[0]}-{scores[1]}"
        )
    return warnings


def seat_players(
    game: Game, labels: Sequence[str]
) -> tuple[tuple[str, str] | None, list[int | None], list[str]]:
    """From who is said to make each move: the players' names, each move's player, and warnings."""
    keys = {label: _SEAT_PREFIX.sub("", label.casefold()) for label in set(labels) if label}
    for pair in _SEAT_LABELS:
        if set(keys.values()) <= set(pair):
            return None, [pair.index(keys[label]) + 1 if label else None for label in labels], []
    seats: dict[str, int] = {}
    names: dict[int, str] = {}
    warnings: list[str] = []
    for number, (label, mover) in enumerate(zip(labels, game.movers, strict=True), 1):
        if not label or keys[label] in seats:
            continue
        if len(names) == 2:
            warnings.append(
                f"move {number}: {brief(label)} is a third player, "
                f"after {brief(names[1])} and {brief(names[2])}"
            )
            break
        seat = 3 - mover if mover in names else mover
        seats[keys[label]], names[seat] = seat, label
    players = (names[1], names[2]) if len(names) == 2 else None
    return players, [seats.get(keys[label]) if label else None for label in labels], warnings


def mover_warnings(
    game: Game, claimed: Sequence[int | None], players: tuple[str, str] | None = None
) -> list[str]:
    wrong = [
        (number, mover)
        for number, (claim, mover) in enumerate(zip(claimed, game.movers, strict=True), 1)
        if claim not in (None, mover)
    ]
    if not wrong:
        return []
    number, mover = wrong[0]
    others = f" (and so for {count_of(len(wrong) - 1, 'more move')})" if len(wrong) > 1 else ""
    name = f" ({brief(players[2 - mover])})" if players else ""
    return [
        f"move {number}: the recorded mover is wrong: the file says player {3 - mover}{name}, "
        f"but it was player {mover}'s turn{others}"
    ]


def _outcome(winner: int | None) -> str:
    if winner is None:
        return "an unfinished game"
    return f"a win for player {winner}" if winner else "a tie"

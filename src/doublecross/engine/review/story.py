"""From the verdicts on a game's moves to where it was lost. `render/review/` words the result."""

from itertools import takewhile
from typing import NamedTuple

from doublecross.engine.review.model import Verdict
from doublecross.games import Game


class ProvenWin(NamedTuple):
    """An unbroken run of positions, counted in moves played."""

    winner: int
    first: int
    last: int


class Story(NamedTuple):
    """What the verdicts prove of a game as a whole."""

    moves: list[Verdict]
    """One for every move, in the order played."""
    loser: int | None
    """Who lost on the board or, in an unfinished game, who is proven to be losing."""
    losing: Verdict | None
    solved_ending: list[Verdict]
    first_win: ProvenWin | None


def story_of(game: Game, verdicts: list[Verdict]) -> Story:
    by_number = {verdict.number: verdict for verdict in verdicts}
    moves = [
        by_number.get(number) or Verdict(number=number, player=player, move=move)
        for number, (player, move) in enumerate(zip(game.movers, game.history, strict=True), 1)
    ]
    winners = _proven_winners(verdicts)
    winner = game.winner() if game.is_over else winners.get(game.ply)
    loser = 3 - winner if winner else None
    losing = _losing_move(moves, winners, loser)
    return Story(moves, loser, losing, _solved_ending(moves), _first_win(winners))


def _solved_ending(moves: list[Verdict]) -> list[Verdict]:
    """The unbroken run of solved moves that ends the game, last move first."""
    return list(takewhile(lambda verdict: verdict.best_value is not None, reversed(moves)))


def _losing_move(
    moves: list[Verdict], winners: dict[int, int], loser: int | None
) -> Verdict | None:
    """A mistake lost the game only if the loser is proven to have had no chance after it."""
    for verdict in reversed(moves):
        if verdict.player == loser and winners.get(verdict.number - 1) != 3 - verdict.player:
            is_lost = winners.get(verdict.number) == 3 - verdict.player
            return verdict if is_lost and verdict.changed_result else None
    return None


def _proven_winners(verdicts: list[Verdict]) -> dict[int, int]:
    """Map a number of moves played to the player who is then proven to be winning."""
    winners = {}
    for v in verdicts:
        for ply, lower, upper in (
            (v.number - 1, v.best_lower, v.best_upper),
            (v.number, v.lower, v.upper),
        ):
            if lower is not None and upper is not None and (lower > 0 or upper < 0):
                winners[ply] = v.player if lower > 0 else 3 - v.player
    return winners


def _first_win(winners: dict[int, int]) -> ProvenWin | None:
    if not winners:
        return None
    first = last = min(winners)
    while winners.get(last + 1) == winners[first]:
        last += 1
    return ProvenWin(winners[first], first, last)

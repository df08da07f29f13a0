"""From the verdicts on a game's moves to where it was lost."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from doublecross.engine.reasons.naming import with_names
from doublecross.engine.review.model import Forfeit, Review, Verdict
from doublecross.engine.review.turning import probable_turning
from doublecross.games import Game
from doublecross.games.notation import Names, letters_of, move_name, signed


class _ProvenWin(NamedTuple):
    """An unbroken run of positions, counted in moves played."""

    winner: int
    first: int
    last: int


def named(verdict: Verdict, game: Game, names: Names) -> Verdict:
    if not verdict.explanation:
        return verdict
    return replace(verdict, explanation=with_names(verdict.explanation, game, names))


def summarise(
    game: Game, backwards: list[Verdict], names: Names | None = None, forfeit: Forfeit | None = None
) -> Review:
    """Make a review from the engine's verdicts, last move first, and put in the players' names."""
    names = names or letters_of(game)
    backwards = [named(verdict, game, names) for verdict in backwards]
    by_number = {verdict.number: verdict for verdict in backwards}
    moves = [
        by_number.get(number) or Verdict(number=number, player=player, move=move)
        for number, (player, move) in enumerate(zip(game.movers, game.history, strict=True), 1)
    ]
    winners = _proven_winners(backwards)
    winner = game.winner() if game.is_over else winners.get(game.ply)
    loser = 3 - winner if winner else None
    proven = _solved_ending(moves)
    losing = _losing_move(moves, winners, loser)
    win = _first_win(winners)

    sentences = []
    # Where the exact values reach as far back as the win does, they tell the story alone.
    valued = list(takewhile(lambda verdict: verdict.value is not None, reversed(moves)))
    exact_from = valued[-1].number if valued else game.ply + 2
    if win and win.first + 1 < exact_from and not (forfeit and forfeit.loser == win.winner):
        sentences.append(_how_long(moves, names, win))
    if forfeit and forfeit.loser == winner:
        sentences.append("The position was not lost: best play would have won it.")
        losing = None
    elif losing or not sentences or (proven and not (win and win.last == game.ply)):
        sentences.append(_summary(game, names, moves, loser, losing, bool(forfeit)))
    if forfeit:
        sentences.insert(0, forfeit.sentence)
        loser = forfeit.loser
    turning = probable_turning(moves, names, bool(forfeit))
    return Review(
        moves=moves,
        losing_move=losing.number if losing else None,
        loser=loser,
        proven_from=proven[-1].number if proven else None,
        summary=" ".join(sentences),
        win_proven_until=win.last if win else None,
        turning_move=turning.number,
        estimate_summary=turning.sentence,
    )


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


def _first_win(winners: dict[int, int]) -> _ProvenWin | None:
    if not winners:
        return None
    first = last = min(winners)
    while winners.get(last + 1) == winners[first]:
        last += 1
    return _ProvenWin(winners[first], first, last)


def _how_long(moves: list[Verdict], names: Names, win: _ProvenWin) -> str:
    """Say over which moves a win is proven. It may have lasted longer than the proofs show."""
    name, since = names[win.winner - 1], f"move {win.first}" if win.first else "the start"
    proven = f"{name}'s win was proven from {since}"
    if win.last == len(moves):
        told = f"{proven}, and stayed so."
    elif moves[win.last].changed_result:
        told = f"{proven}, and {name} let it slip at move {win.last + 1}."
    else:
        reach = f"{proven} to move {win.last}"
        if win.first == win.last:
            reach = f"{name}'s win was proven {'after' if win.first else 'at'} {since}"
        told = f"{reach}. The search did not settle whether it outlasted move {win.last + 1}."
    if win.first and not moves[win.first - 1].changed_result:
        told += f" Who was winning before move {win.first} is unproven."
    return told


def _summary(
    game: Game,
    names: Names,
    moves: list[Verdict],
    loser: int | None,
    losing: Verdict | None,
    is_cut_short: bool,
) -> str:
    if not game.ply:
        return "No move has been played."
    if losing and loser:
        verb = "lost" if game.is_over or is_cut_short else "is losing"
        return f"{names[loser - 1]} {verb} the game {_instead(losing)}"
    proven = _solved_ending(moves)
    if not proven:
        is_any_solved = any(verdict.best_value is not None for verdict in moves)
        unsolved = "The last move was not" if is_any_solved else "No move was"
        return f"{unsolved} solved before the search ended."
    first = proven[-1].number
    if loser is None:
        level = "The game was a tie" if game.is_over else "With best play the game is a tie"
        if is_cut_short:
            level = "With best play it would have been a tie"
        slip = next((verdict for verdict in proven if verdict.changed_result), None)
        if slip:
            return f"{level}. {names[slip.player - 1]} let a win slip {_instead(slip)}"
        if first > 1:
            return f"{level}, as it was by move {first}; earlier moves unproven."
        return f"{level}, and nobody missed a win."
    name = names[loser - 1]
    if slip := next((v for v in reversed(moves) if v.player == loser and v.changed_result), None):
        return (
            f"{name} had already lost by move {first}, but which move lost the game is unproven. "
            f"{name} made a mistake {_instead(slip)}"
        )
    if first > 1:
        return f"{name} had already lost by move {first}; earlier moves unproven."
    return f"{name} was lost from the start, and was never given a chance."


def _instead(verdict: Verdict) -> str:
    assert verdict.upper is not None and verdict.best_lower is not None and verdict.best_move
    worth = ("at most " if verdict.value is None else "") + signed(verdict.upper)
    best, is_exact = verdict.best_lower, verdict.best_value is not None
    outcome = "won" if best else "tied" if is_exact else "at least tied"
    return (
        f"at move {verdict.number}: {move_name(verdict.move)} is worth {worth}, "
        f"but {move_name(verdict.best_move)} would have {outcome} "
        f"({signed(best)}{'' if is_exact else ' or more'})."
    ) + (f" {verdict.explanation}" if verdict.explanation else "")

"""From the verdicts on a game's moves to where it was lost."""

from doublecross.engine.review.model import Review, Verdict
from doublecross.games import Game
from doublecross.games.notation import move_name, player_letter, signed


def summarise(game: Game, backwards: list[Verdict]) -> Review:
    unknown = [
        Verdict(number=number, player=player, move=move)
        for number, (player, move) in enumerate(zip(game.movers, game.history, strict=True), 1)
        if number <= game.ply - len(backwards)
    ]
    proven = [verdict for verdict in backwards if verdict.best_value is not None]
    loser = 3 - game.winner() if game.is_over and game.winner() else None
    if backwards and backwards[0].value:
        last = backwards[0]
        loser = last.player if (last.value or 0) < 0 else 3 - last.player
    losing = next((v for v in proven if v.player == loser and v.changed_result), None)
    return Review(
        moves=unknown + backwards[::-1],
        losing_move=losing.number if losing else None,
        loser=loser,
        proven_from=proven[-1].number if proven else None,
        summary=_summary(game, proven, loser, losing),
    )


def _summary(game: Game, proven: list[Verdict], loser: int | None, losing: Verdict | None) -> str:
    if not game.ply:
        return "No move has been played."
    if not proven:
        return "No move was solved: the position is too large for the time given."
    first = proven[-1].number
    if loser is None:
        level = "The game was a tie" if game.is_over else "With best play the game is a tie"
        slip = next((verdict for verdict in proven if verdict.changed_result), None)
        if slip:
            return f"{level}. {player_letter(game, slip.player)} let a win slip {_instead(slip)}"
        if first > 1:
            return f"{level}, as it was by move {first}; earlier moves unproven."
        return f"{level}, and nobody missed a win."
    name = player_letter(game, loser)
    if losing:
        return f"{name} {'lost' if game.is_over else 'is losing'} the game {_instead(losing)}"
    if first > 1:
        return f"{name} had already lost by move {first}; earlier moves unproven."
    return f"{name} was lost from the start, and was never given a chance."


def _instead(verdict: Verdict) -> str:
    assert verdict.value is not None and verdict.best_value is not None and verdict.best_move
    return (
        f"at move {verdict.number}: {move_name(verdict.move)} is worth {signed(verdict.value)}, "
        f"but {move_name(verdict.best_move)} would have {'won' if verdict.best_value else 'tied'} "
        f"({signed(verdict.best_value)})."
    ) + (f" {verdict.explanation}" if verdict.explanation else "")

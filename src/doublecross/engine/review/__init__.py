"""`review`: what each move of a game was worth, and where the game was lost."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from doublecross.engine.limits import (
    Budget,
    OutOfBudgetError,
    deadline_after,
    positive,
    thread_count,
)
from doublecross.engine.proof.prover import Prover, is_too_large, trivial_bounds
from doublecross.engine.review.explain import explain_mistake
from doublecross.engine.solver import DEFAULT_MEMORY_MB, check_game
from doublecross.games import DotsAndBoxes, Game
from doublecross.games.moves import Move
from doublecross.games.notation import move_name, player_letter, signed

DEFAULT_SECONDS = 8.0


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """One move. Values are for its player, and what was not proven is None."""

    number: int
    player: int
    move: Move
    value: int | None = None
    best_value: int | None = None
    best_move: Move | None = None
    boxes_lost: int | None = None
    """`best_value - value`; in Tomek, steps from a win to a draw to a loss."""
    changed_result: bool | None = None
    """Whether it turned a win into less, or a tie into a loss."""
    explanation: str | None = None

    @property
    def mark(self) -> str:
        """ "??" for a changed result, "?" for boxes lost, "" for a best move, or "unknown"."""
        if self.boxes_lost is None:
            return "unknown"
        return "??" if self.changed_result else "?" if self.boxes_lost else ""


@dataclass(frozen=True, kw_only=True)
class Review:
    moves: list[Verdict]
    losing_move: int | None
    """The number of the last move that turned the loser's win or tie into a loss, if proven."""
    loser: int | None
    """Who lost or, in an unfinished game, is proven to be losing."""
    proven_from: int | None
    """The number of the first move with a verdict. All later ones have one."""
    summary: str


def review(
    game: Game,
    *,
    time_limit: float | None = DEFAULT_SECONDS,
    threads: int | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
) -> Review:
    """Solve a game's positions from the last backwards, for as long as the time lasts."""
    check_game(game)
    prover = Prover(positive(memory_mb, "memory_mb"), thread_count(threads))
    return review_with(prover, game, Budget(deadline_after(time_limit)))


def review_with(prover: Prover, game: Game, budget: Budget) -> Review:
    return summarise(game, list(verdicts_backwards(prover, game, budget)))


def verdicts_backwards(prover: Prover, game: Game, budget: Budget) -> Iterator[Verdict]:
    """Yield each verdict as it is proven. The last may know only the move's own value."""
    position = game.copy()
    with suppress(OutOfBudgetError):
        if is_too_large(position):
            return
        bounds = trivial_bounds(position)
        prover.narrow(position, bounds, budget)
        while position.ply:
            number, next_player = position.ply, position.player
            move = position.undo()
            value = bounds.lower if position.player == next_player else -bounds.lower
            # The move played is a lower bound, so one question usually settles the position.
            bounds = trivial_bounds(position)
            bounds.lower, bounds.move = value, move
            try:
                if is_too_large(position):
                    raise OutOfBudgetError
                prover.narrow(position, bounds, budget, guess=value)
            except OutOfBudgetError:
                yield Verdict(number=number, player=position.player, move=move, value=value)
                return
            yield _verdict(position, move, value, bounds.lower, bounds.move)


def _verdict(position: Game, move: Move, value: int, best_value: int, best_move: Move) -> Verdict:
    explanation = None
    if value < best_value and isinstance(position, DotsAndBoxes) and position.extra_turn:
        assert len(move) == 4 and len(best_move) == 4
        explanation = explain_mistake(position, move, best_move)
    return Verdict(
        number=position.ply + 1,
        player=position.player,
        move=move,
        value=value,
        best_value=best_value,
        best_move=best_move,
        boxes_lost=best_value - value,
        changed_result=value <= 0 <= best_value and value != best_value,
        explanation=explanation,
    )


def summarise(game: Game, backwards: list[Verdict]) -> Review:
    history: Sequence[Move] = game.history
    unknown = [
        Verdict(number=number, player=player, move=move)
        for number, (player, move) in enumerate(zip(game.movers, history, strict=True), 1)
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

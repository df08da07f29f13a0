"""The sentences that state a result."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.games.notation import Names, count_of, letters_of, move_name, player_letter, signed
from doublecross.records.model import Record
from doublecross.render.escaping import printable
from doublecross.render.explain.speaker import Person
from doublecross.render.sides import has_misleading_name, sides_of
from doublecross.render.views import view_of

if TYPE_CHECKING:
    from doublecross import Solution


def player_label(record: Record, player: int) -> str:
    """The player's letter on the board, with the name if the record has one. Where a name could
    be taken for the other letter, it is the colour and the letter."""
    letter = player_letter(record.game, player)
    if has_misleading_name(record):
        return f"{sides_of(record).names[player - 1]} ({letter})"
    name = record.players[player - 1] if record.players else ""
    return f'{letter} "{printable(name)}"' if name else letter


def players_line(record: Record) -> str | None:
    """Say whose the board's letters are, unless the players are simply called by them."""
    names, letters = sides_of(record).names, letters_of(record.game)
    if names == letters:
        return None
    return f"Players: {letters[0]} is {names[0]}, and {letters[1]} is {names[1]}"


def outcome(record: Record) -> str:
    """How the board stands: "A wins", "a tie", "unfinished, A leads", or Tomek's "X won"."""
    game, view = record.game, view_of(record.game)
    if status := view.status():
        return status
    winner = game.winner()
    if game.is_over:
        return _result(record, winner)
    if not winner:
        return "unfinished, level"
    certain = " and cannot be caught" if game.decided_at is not None else ""
    return f"unfinished, {player_label(record, winner)} leads{certain}"


def forfeited_by(record: Record) -> int | None:
    """Return the player who lost by resigning, on time or the like, if the record says so."""
    result = record.result
    return 3 - result.winner if result and result.winner and result.reason else None


def recorded_reason(record: Record) -> str:
    return printable(record.result.reason or "") if record.result else ""


def resigned_by(record: Record) -> int | None:
    return forfeited_by(record) if "resign" in recorded_reason(record).casefold() else None


def short_status(record: Record) -> str:
    """For a list of games: "Ann won, 5-1", "Unfinished, 2-0", or Tomek's "X won"."""
    game, names = record.game, sides_of(record).names
    if loser := forfeited_by(record):
        return f"{names[2 - loser]} won {because_of(recorded_reason(record))}"
    if status := view_of(game).status():
        return status
    ending = f"{names[game.winner() - 1]} won" if game.winner() else "Tie"
    return "{}, {}-{}".format(ending if game.is_over else "Unfinished", *game.scores() or ())


def announcement(record: Record) -> str:
    """What the players are told as their game ends, in either game: "X wins." or "A tie."."""
    words = _result(record, record.game.winner())
    return f"{words[0].upper()}{words[1:]}."


def recorded_outcome(record: Record) -> str | None:
    """How the game ended off the board, if its file says so: "B wins by resignation"."""
    result = record.result
    if result is None or not result.reason:
        return None
    if result.winner is None:
        return f"no result ({printable(result.reason)})"
    return f"{_result(record, result.winner)} {because_of(printable(result.reason))}"


def because_of(reason: str) -> str:
    """Return the words that follow "wins": "by resignation", or "on time"."""
    return "on time" if reason == "time" else f"by {reason}"


def mover_label(game: Game, names: Names) -> str:
    """Return the name of the player to move, with the letter that the board shows if it differs."""
    name, letter = names[game.player - 1], player_letter(game, game.player)
    return name if name == letter or name.endswith(f"({letter})") else f"{name} ({letter})"


def by_turns(position: Game, moves: Sequence[Move], names: Names) -> str:
    """Spell out a line of play, with each turn after its player's name: "A b1, B c2 d3"."""
    game, mover = position.copy(), None
    turns: list[str] = []
    for move in moves:
        if game.player != mover:
            mover = game.player
            turns.append(names[mover - 1])
        turns[-1] += f" {move_name(move)}"
        game.play(move)
    return ", ".join(turns)


def value_sentence(game: Game, solution: "Solution", names: Names | None = None) -> str:
    """What is proven of a position: "+2 for A, A wins by 2 boxes with best play"."""
    view, names = view_of(game), names or letters_of(game)
    mover = mover_label(game, names)
    value, lower, upper = solution.value, solution.lower, solution.upper
    if value is None:
        bounds = f"from {signed(lower)} to {signed(upper)} for {mover}"
        result = proven_result(game, solution, names)
        return f"unproven ({solution.reason}), {bounds}" + (f"; {result}" if result else "")
    result = _wins(names[solution.winner - 1]) if solution.winner else view.tie
    if view.margin_unit:
        by = f" by {count_of(abs(value), view.margin_unit)}" if value else ""
        result = f"{signed(value)} for {mover}, {result}{by}"
    return result + ("" if game.is_over else " with best play")


def value_note(game: Game, value: int) -> str:
    """Return a move's value as it is written on the board: "+2", or in Tomek "win"."""
    if view_of(game).margin_unit:
        return signed(value)
    return "win" if value > 0 else "loss" if value else "draw"


def proven_result(game: Game, solution: "Solution", names: Names | None = None) -> str | None:
    """Such as "B wins by at least 2 with best play (proven)", once the winner is known."""
    if solution.winner is None:
        return None
    view, names = view_of(game), names or letters_of(game)
    result = _wins(names[solution.winner - 1]) if solution.winner else view.tie
    if solution.winner and view.margin_unit:
        least = min(abs(solution.lower), abs(solution.upper))
        result += f" by {'' if solution.lower == solution.upper else 'at least '}{least}"
    return f"{result} with best play (proven)"


def _wins(name: str) -> str:
    return f"{name} {Person(name).verb('win')}"


def _result(record: Record, winner: int) -> str:
    return f"{player_label(record, winner)} wins" if winner else "a tie"

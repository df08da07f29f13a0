"""Plays a listing through, and holds its numbers, movers and result against the game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from doublecross.games import DotsAndBoxes
from doublecross.games.errors import IllegalMoveError, brief
from doublecross.games.notation import as_stick
from doublecross.games.setup import Setup
from doublecross.records.claims import mover_warnings, result_warnings, seat_players
from doublecross.records.lists.boundaries import split_games
from doublecross.records.lists.listing import Listed, Listing
from doublecross.records.lists.numbering import first_misfit, gap_in, in_order
from doublecross.records.model import Entry, LineError, Options, Record, Result, lacking
from doublecross.records.statements import Statements

_OPEN = Setup()


def entries(
    listing: Listing, options: Options, stated: Setup = _OPEN, assumed: Setup = _OPEN
) -> Iterator[Entry]:
    """The games of a listing. A size or a rule in its notes holds until another is stated."""
    sticks = options.new_game(stated if stated.rows else _OPEN, assumed).open_sticks
    for game in split_games(listing, sticks, options.game_a_line):
        said = game.statements()
        noted, before = said.setup(), options.noted
        size = noted if noted.rows else before
        options = replace(options, noted=replace(size, rules=noted.rules or before.rules))
        yield Entry(game.line, partial(_replay, game, said, options, stated, assumed))


def _replay(
    listing: Listing, said: Statements, options: Options, stated: Setup, assumed: Setup
) -> Record:
    if options.noted.rules and assumed.rules:  # The file's word outranks its notation's custom.
        stated = replace(stated, rules=None)
    game, gaps = options.new_game(stated, assumed), options.gaps(stated)
    if (said.choice("started") or said.choice("starts")) == 2:
        board = (game.rows, game.cols, game.extra_turn)
        game = DotsAndBoxes.from_position(*board, sticks=[], owners={}, player=2)
    record = Record(game, warnings=list(listing.warnings), event=listing.event, assumed=gaps)
    moves = in_order(listing.moves)
    gap = gap_in(moves)
    if listing.numbers_are_row_labels:
        record.warnings += [f"line {gap.line}: {gap}"] if gap else []
        moves = [move._replace(number=None) for move in moves]
    elif gap:
        raise gap
    resignation = moves[-1] if moves and moves[-1].stick is None else None
    sticks = moves[:-1] if resignation else moves
    for move in sticks:
        _play(game, move, size_is_assumed="size" in gaps)

    record.players, disagreements = _check_turns(game, moves, sticks)
    if disagreements and "rules" in gaps and not game.extra_turn:
        classic = DotsAndBoxes(game.rows, game.cols, extra_turn=True)
        for stick in game.history:
            classic.move(*stick)
        if not _check_turns(classic, moves, sticks)[1]:
            disagreements[-1] += "; the file fits the classic rule, but was read under alternate"
    record.warnings += disagreements

    # A file may give both a winner and a score. Each is checked, and the first is kept.
    claims: list[Result | None] = [n.text for n in listing.notes if isinstance(n.text, Result)]
    results = [_result(game, claim, resignation, record.warnings) for claim in claims or [None]]
    record.result = results[0]
    for result in results:
        record.warnings += result_warnings(game, result)
    lines = [move.line for move in moves] or [0]
    record.warnings += said.warnings(game, range(min(lines), max(lines) + 1))
    return record


def _play(game: DotsAndBoxes, move: Listed, size_is_assumed: bool) -> None:
    if move.stick is None:
        raise LineError(move.line, "moves follow the resignation")
    try:
        game.play(move.stick)
    except ValueError as error:
        cause = str(error)
        if move.spelling and move.spelling not in cause:
            cause += f"; the file spells it {brief(move.spelling)}"
        if size_is_assumed and isinstance(error, IllegalMoveError) and not game.is_over:
            r1, c1, r2, c2 = as_stick(move.stick)
            if max(r1, r2) >= game.rows or max(c1, c2) >= game.cols:
                larger = lacking("size", f"{cause}, so its board may be larger")
                raise LineError(move.line, larger) from None
        raise LineError(move.line, cause) from None


def _check_turns(
    game: DotsAndBoxes, moves: list[Listed], sticks: list[Listed]
) -> tuple[tuple[str, str] | None, list[str]]:
    players, claimed, warnings = seat_players(game, [move.mover for move in sticks])
    warnings += mover_warnings(game, claimed, players)
    # A resignation is numbered like a move.
    movers = [*game.movers, game.player][: len(moves)]
    for numbers in ([move.number for move in moves], [move.second_number for move in moves]):
        if (place := first_misfit(numbers, movers)) is not None:
            warnings.append(
                f"line {moves[place].line}: from move {place + 1} on, the move numbers count "
                "neither moves, turns nor pairs of them, so a move may be missing or repeated"
            )
    return players, warnings


def _result(
    game: DotsAndBoxes, stated: Result | None, resignation: Listed | None, warnings: list[str]
) -> Result | None:
    # In an open game that stands at one box to none, "1-0" is the score.
    as_score = {Result(1): (1, 0), Result(2): (0, 1)}.get(stated) if stated else None
    if as_score == game.scores() and not (resignation or game.decided_at):
        return Result(scores=as_score)
    if resignation and game.is_over:
        warnings.append(f"line {resignation.line}: a resignation after the last move was not read")
    elif resignation:
        winner = 3 - int(resignation.mover or game.player)
        if stated and stated.winner not in (None, winner):
            warnings.append(
                f"line {resignation.line}: player {3 - winner} resigns, "
                f"but the recorded result is not a win for player {winner}"
            )
        return Result(winner, "resignation", stated.scores if stated else None)
    if stated and stated.scores and game.decided_at:
        first, second = stated.scores
        return replace(stated, winner=0 if first == second else 1 if first > second else 2)
    return stated

"""The jobs that search a position or a game in a worker. Each yields lines of JSON."""

import time
from collections.abc import Generator, Iterator

from pydantic import BaseModel

from doublecross.engine import TOO_LARGE, Analysis, Level, Solution, Verdict, hint_for
from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.records.model import Record
from doublecross.render.explain.structure import chain_json, structure_json
from doublecross.render.graph import value_graph
from doublecross.render.review.record import review_of
from doublecross.render.review.summary import explained
from doublecross.render.sentences import proven_result
from doublecross.render.sides import sides_of
from doublecross.service.analysis.answers import (
    BestLine,
    Chains,
    ChosenMove,
    Estimate,
    EstimatedLine,
    Graph,
    MoveValue,
    MoveVerdict,
    Summary,
    Value,
)
from doublecross.service.analysis.explanations import Structure, hint_of, mistake_of
from doublecross.service.analysis.reading import record_in
from doublecross.service.games.kinds import details_of
from doublecross.service.workers import engine, think

_GRAPH_SECONDS = 0.2
_QUICK_SEARCH_SECONDS = 0.05  # If the value is proven this quickly, no estimate is sent.
_ESTIMATED_LINE_MOVES = 6
_ESTIMATED_LINE_SHARE = 0.1  # This share of a search's time is kept back for such a line.


def _line(finding: BaseModel) -> str:
    return finding.model_dump_json() + "\n"


def choose(source: str, ply: int | None, level: Level, seconds: float) -> Iterator[str]:
    game = record_in(source, ply).game
    move = think(game, level, seconds)
    name, code = game.name_of(move), game.after(move).code()
    yield _line(ChosenMove(move=list(move), name=name, code=code))


def hint(source: str, ply: int | None, seconds: float) -> Iterator[str]:
    game = record_in(source, ply).game
    yield _line(hint_of(game, hint_for(engine(), game, seconds)))


def structure(source: str, ply: int | None) -> Iterator[str]:
    record = record_in(source, ply)
    yield _line(Structure.model_validate(structure_json(record.game, sides_of(record).names)))


def position(
    source: str, ply: int | None, seconds: float, with_line: bool = False
) -> Iterator[str]:
    record = record_in(source, ply)
    line_seconds = _ESTIMATED_LINE_SHARE * seconds if with_line else 0
    game, deadline, opinion = record.game, time.monotonic() + seconds - line_seconds, None
    if (chains := details_of(game).long_chains()) is not None:
        yield _line(Chains.model_validate({"chains": [chain_json(chain) for chain in chains]}))
    quick_search = engine().solutions(game, time_limit=min(_QUICK_SEARCH_SECONDS, seconds / 4))
    found = _until_exact(quick_search)
    # If the winner is proven or the board is too large to solve, say so before a long estimate.
    value_goes_first = found.winner is not None or found.reason == TOO_LARGE
    if not found.exact:
        opinion = yield from _estimates(game, 0 if value_goes_first else _seconds_to(deadline))
    # The engine remembers its answers, so this takes up where the searches above left off.
    solutions = engine().solutions(game, time_limit=_seconds_to(deadline), all_moves=True)
    quick_lower, found = found.lower, _until_exact(solutions)
    best = found.move if found.exact else None
    words = proven_result(game, found, sides_of(record).names)
    yield _line(Value.model_validate({**vars(found), "move": best, "result": words}))
    if best:
        yield _line(MoveValue(move=list(best), value=found.lower))
        yield from _line_and_move_values(game, solutions, {best}, with_line)
    elif not found.exact and (left := _seconds_to(deadline)) > _QUICK_SEARCH_SECONDS:
        opinion = yield from _estimates(game, left)
    elif value_goes_first and found.lower > quick_lower:
        # The move sent earlier may be worth less than the bound.
        opinion = yield from _estimates(game, 0)
    if with_line and not found.exact and opinion and opinion.has_opinion:
        yield _line(_estimated_line(game, opinion, line_seconds))


def _seconds_to(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0)


def _until_exact(solutions: Iterator[Solution]) -> Solution:
    for found in solutions:
        if found.exact:
            break
    return found


def _line_and_move_values(
    game: Game, solutions: Iterator[Solution], sent: set[Move], with_line: bool
) -> Iterator[str]:
    end = game.copy()
    for found in solutions:
        for move in found.line[end.ply - game.ply :]:
            end.play(move)
            if end.is_over and with_line:
                moves, movers = list(map(list, found.line)), list(end.movers[game.ply :])
                yield _line(BestLine(moves=moves, movers=movers, scores=end.scores()))
        for move in sorted(found.move_values.keys() - sent):
            sent.add(move)
            yield _line(MoveValue(move=list(move), value=found.move_values[move]))


def _estimates(game: Game, seconds: float) -> Generator[str, None, Analysis | None]:
    """Yield each new estimate until the time is up or the value is proven, and return the last."""
    last = analysis = None
    for analysis in engine().analysis(game, time_limit=seconds):
        if analysis.exact:
            return None
        if (line := _line(Estimate.model_validate(analysis, from_attributes=True))) != last:
            yield line
        last = line
    return analysis


def _estimated_line(game: Game, opinion: Analysis, seconds: float) -> EstimatedLine:
    """Play the engine's choice, then a short search's, for as long as it prefers some move."""
    end, deadline = game.copy(), time.monotonic() + seconds
    for left in reversed(range(_ESTIMATED_LINE_MOVES)):
        if opinion.move is None or not opinion.has_opinion:
            break
        end.play(opinion.move)
        if not left or not (seconds := _seconds_to(deadline)):
            break
        opinion = engine().analyse(end, time_limit=seconds / left)
    moves = [list(move) for move in end.history[game.ply :]]
    return EstimatedLine(moves=moves, movers=list(end.movers[game.ply :]))


def review(source: str, seconds: float) -> Iterator[str]:
    record, is_told = record_in(source), False
    game, names = record.game, sides_of(record).names
    verdicts: list[Verdict] = []
    yield _graph(record, verdicts)
    drawn_at = time.monotonic()
    for verdict in engine().verdicts(game, time_limit=seconds):
        verdicts.append(verdict)
        told = explained(verdict, game, names)
        extra = {"mark": verdict.mark, "reason": mistake_of(game, verdict.reason, names)}
        yield _line(MoveVerdict.model_validate(vars(told) | extra | _movers(game, verdict)))
        if time.monotonic() - drawn_at >= _GRAPH_SECONDS:
            yield _graph(record, verdicts)
            drawn_at = time.monotonic()
        # The losing move is the last decisive mistake, so earlier verdicts cannot change it.
        if not is_told and (so_far := review_of(record, verdicts)).losing_move:
            is_told = True
            yield _line(Summary.model_validate(so_far, from_attributes=True))
    yield _graph(record, verdicts)
    yield _line(Summary.model_validate(review_of(record, verdicts), from_attributes=True))


def _movers(game: Game, verdict: Verdict) -> dict[str, list[int] | None]:
    """Who plays each move of a mistake's two lines. A client that has no rules cannot tell."""

    def along(line: list[Move]) -> list[int]:
        end = game.at(verdict.number - 1)
        for move in line:
            end.play(move)
        return list(end.movers[verdict.number - 1 :])

    reason = verdict.reason
    return {
        "line_movers": along(reason.line) if reason else None,
        "best_line_movers": along(reason.best_line) if reason else None,
    }


def _graph(record: Record, verdicts: list[Verdict]) -> str:
    picture = value_graph(review_of(record, verdicts).moves, names=sides_of(record).names)
    return _line(Graph.model_validate({"picture": picture}))

"""What the engine proves about a position or a game, a JSON line at a time, in a worker."""

import time
from collections.abc import Iterator
from functools import cache

from pydantic import BaseModel

from doublecross.engine.batch.processes import WorkerEngine
from doublecross.engine.review import Verdict, summarise
from doublecross.games import Game
from doublecross.render.graph import value_graph
from doublecross.render.sentences import proven_result
from doublecross.service.analysis.findings import (
    Chain,
    Chains,
    Graph,
    MoveValue,
    MoveVerdict,
    Summary,
    Value,
)
from doublecross.service.analysis.reading import game_in
from doublecross.service.games.kinds import details_of
from doublecross.service.workers import ENGINE_MEMORY_MB

_GRAPH_SECONDS = 0.2


@cache
def _engine() -> WorkerEngine:
    """One for the process: a person's next question is usually about a nearby position."""
    return WorkerEngine(threads=1, memory_mb=ENGINE_MEMORY_MB)


def _line(finding: BaseModel) -> str:
    return finding.model_dump_json() + "\n"


def position(record: str, ply: int | None, seconds: float) -> Iterator[str]:
    game = game_in(record, ply)
    if (chains := details_of(game).long_chains()) is not None:
        yield _line(Chains(chains=[Chain(**chain._asdict()) for chain in chains]))
    solutions = _engine().solutions(game, time_limit=seconds, all_moves=True)
    for found in solutions:
        if found.exact:
            break
    best = found.move if found.exact else None
    words = proven_result(game, found)
    yield _line(Value.model_validate({**vars(found), "move": best, "result": words}))
    if best:
        yield _line(MoveValue(move=list(best), value=found.lower))
        sent = {best}
        for later in solutions:
            for move in sorted(later.move_values.keys() - sent):
                sent.add(move)
                yield _line(MoveValue(move=list(move), value=later.move_values[move]))


def review(record: str, seconds: float) -> Iterator[str]:
    game, is_named = game_in(record), False
    verdicts: list[Verdict] = []
    yield _graph(game, verdicts)
    drawn_at = time.monotonic()
    for verdict in _engine().verdicts(game, time_limit=seconds):
        verdicts.append(verdict)
        yield _line(MoveVerdict.model_validate(verdict, from_attributes=True))
        if time.monotonic() - drawn_at >= _GRAPH_SECONDS:
            yield _graph(game, verdicts)
            drawn_at = time.monotonic()
        # No earlier move can take the losing move's place, so it need not wait for them.
        if not is_named and (so_far := summarise(game, verdicts)).losing_move:
            is_named = True
            yield _line(Summary.model_validate(so_far, from_attributes=True))
    yield _graph(game, verdicts)
    yield _line(Summary.model_validate(summarise(game, verdicts), from_attributes=True))


def _graph(game: Game, verdicts: list[Verdict]) -> str:
    return _line(Graph(picture=dict(value_graph(summarise(game, verdicts).moves, game))))

"""The computer's move in a position, chosen in a worker."""

from collections.abc import Iterator

from doublecross.engine import Level
from doublecross.service.analysis.answers import ChosenMove
from doublecross.service.analysis.reading import record_in
from doublecross.service.workers import think


def choose(source: str, ply: int | None, level: Level, seconds: float) -> Iterator[str]:
    game = record_in(source, ply).game
    move = think(game, level, seconds)
    chosen = ChosenMove(move=list(move), name=game.name_of(move), code=game.after(move).code())
    yield chosen.model_dump_json() + "\n"

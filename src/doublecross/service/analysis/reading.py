"""Files and records as the page needs them. These run in a worker, and return the answer's text."""

import io
import json
from itertools import islice

from doublecross.engine.play.opponent import check_playable
from doublecross.games import Game
from doublecross.games.errors import FormatError, Missing
from doublecross.games.setup import Setup
from doublecross.records.formats import FORMATS
from doublecross.records.formats.record import from_json, to_json
from doublecross.records.model import Options, Record
from doublecross.records.reader import located, read_stream, with_remedy
from doublecross.render.sentences import short_status
from doublecross.render.svg import board_svg
from doublecross.service.analysis.findings import Fault, Found, FoundGame, Given, Replay, Start
from doublecross.service.games.challenge import board_fields
from doublecross.service.games.kinds import details_of
from doublecross.service.games.standing import played, standing_of

MAX_GAMES = 1000
_REMEDIES: dict[Missing, str] = {
    "size": "add rows= and cols= to the query, in dots",
    "turn": "add player=1 or player=2 to the query",
    "format": f"add format= to the query ({', '.join(FORMATS)})",
    "encoding": "add encoding= to the query",
    "input": "send its input instead",
}


def game_in(record: str, ply: int | None = None) -> Game:
    game = from_json(json.loads(record), Options()).game
    check_playable(game)
    return game if ply is None else game.at(ply)


def check(record: str, ply: int | None) -> None:
    game_in(record, ply)


def read(content: bytes, name: str, format: str | None, options: Options) -> str:
    games, errors = [], []
    items = read_stream(io.BytesIO(content), name, format, options)
    for item in islice(items, MAX_GAMES):
        if not isinstance(item, Record):
            errors.append(item)
            continue
        try:
            check_playable(item.game)
            games.append(_found(item))
        except ValueError as error:
            errors.append(located(error, name, item.line))
    if next(items, None):
        errors.append(FormatError(f"{name}: only the first {MAX_GAMES:,} games were read"))
    faults = [Fault(cause=str(error), missing=error.missing) for error in errors]
    worded = [str(with_remedy(error, _REMEDIES)) for error in errors]
    found = Found(games=games, errors=worded, faults=faults)
    # Pydantic's own JSON refuses the lone surrogates that a file may spell out.
    return json.dumps(found.model_dump())


def _found(record: Record) -> FoundGame:
    game = record.game
    return FoundGame(
        record=to_json(record),
        line=record.line,
        case=record.case,
        status=short_status(game),
        board=details_of(game).rows_of_marks(),
        warnings=record.warnings,
    )


def replay(record: str) -> str:
    end = game_in(record)
    game = end.at(0)
    details = details_of(game)
    given = [Given(move=list(move), mover=mover) for move, mover in details.on_the_board()]
    start = Start(**vars(standing_of(game)), given=given, owners=details.owners())
    moves = [played(game, move) for move in end.history]
    return Replay(**board_fields(Setup.of(game)), start=start, moves=moves).model_dump_json()


def picture(record: str, ply: int | None) -> str:
    return board_svg(game_in(record, ply))

"""Files and records as the page needs them. These run in a worker, and return the answer's text."""

import io
import json
from dataclasses import replace
from itertools import islice

from doublecross.engine import check_playable
from doublecross.games.codes import from_code
from doublecross.games.errors import FormatError, Missing
from doublecross.games.setup import Setup
from doublecross.records.formats import FORMATS
from doublecross.records.formats.record import from_json, to_json
from doublecross.records.model import Options, Record
from doublecross.records.reader import decoded_text, located, read_stream, with_remedy
from doublecross.render.sentences import resigned_by, short_status
from doublecross.render.sides import sides_of
from doublecross.render.svg import board_svg
from doublecross.service.analysis.answers import Found, FoundGame, Replay, SetUp, Start
from doublecross.service.analysis.faults import faults_of
from doublecross.service.games.challenge import board_fields
from doublecross.service.games.kinds import details_of
from doublecross.service.games.standing import given_in, played, standing_of

MAX_GAMES = 1000
# A position code for every move grows as the square of the board: megabytes on the largest.
_MOST_DOTS_FOR_ALL_CODES = 256
_REMEDIES: dict[Missing, str] = {
    "size": "add rows= and cols= to the query, in dots",
    "turn": "add player=1 or player=2 to the query",
    "format": f"add format= to the query ({', '.join(FORMATS)})",
    "encoding": "add encoding= to the query",
    "input": "send its input instead",
}


def record_in(source: str, ply: int | None = None) -> Record:
    """Read the JSON of a record or of a position code, and go back to `ply` if it is given."""
    value = json.loads(source)
    record = Record(from_code(value)) if isinstance(value, str) else from_json(value, Options())
    check_playable(record.game)
    return record if ply is None else replace(record, game=record.game.at(ply))


def is_over(source: str, ply: int | None) -> bool:
    return record_in(source, ply).game.is_over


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
    text = decoded_text(io.BytesIO(content), format, options) if errors else None
    faults = faults_of(errors, text or "", [game.line for game in games])
    worded = [str(with_remedy(error, _REMEDIES)) for error in errors]
    found = Found(games=games, errors=worded, faults=faults, text=text)
    # Pydantic's own JSON refuses the lone surrogates that a file may spell out.
    return json.dumps(found.model_dump())


def _found(record: Record) -> FoundGame:
    return FoundGame.model_validate(
        {
            "record": to_json(record),
            "line": record.line,
            "case": record.case,
            "status": short_status(record),
            "board": details_of(record.game).rows_of_marks(),
            "warnings": record.warnings,
            "assumed": record.assumed,
        }
    )


def replay(source: str) -> str:
    record = record_in(source)
    end, game, board = record.game, record.game.at(0), Setup.of(record.game)
    owners = details_of(game).owners()
    start = Start(**vars(standing_of(game)), given=given_in(game), owners=owners, code=game.code())
    is_small = (board.rows or 0) * (board.cols or 0) <= _MOST_DOTS_FOR_ALL_CODES
    moves = []
    for move in end.history:
        result = played(game, move)
        code = game.code() if is_small or game.ply == end.ply else None
        moves.append(replace(result, code=code))
    replayed = Replay(
        **board_fields(board),
        start=start,
        moves=moves,
        players=record.players,
        colours=record.colours,
        resigned=resigned_by(record),
    )
    return json.dumps(replayed.model_dump(), separators=(",", ":"))


def set_up(source: str) -> str:
    record = record_in(source)
    return SetUp(code=record.game.code(), record=to_json(record)).model_dump_json()


def picture(source: str, ply: int | None) -> str:
    record = record_in(source, ply)
    return board_svg(record.game, sides=sides_of(record))

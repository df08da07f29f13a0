"""Files and records as the page needs them. These run in a worker, and return the answer's text."""

import io
import json
from itertools import islice

from doublecross.engine.play.opponent import check_playable
from doublecross.games import DotsAndBoxes, Game, Tomek
from doublecross.games.notation import player_letter
from doublecross.games.tomek import MARKS
from doublecross.records.formats.record import from_json, to_json
from doublecross.records.model import Options, Record
from doublecross.records.reader import located, read_stream
from doublecross.render.svg import board_svg
from doublecross.service.analysis.models import Found, FoundGame, Given, Replay, Start
from doublecross.service.models import owners_of, played, standing_of

MAX_GAMES = 1000


def game_in(record: str, ply: int | None = None) -> Game:
    game = from_json(json.loads(record), Options()).game
    check_playable(game)
    return game if ply is None else game.at(ply)


def check(record: str, ply: int | None) -> None:
    game_in(record, ply)


def read(content: bytes, name: str, format: str | None, options: Options) -> str:
    found = Found(games=[], errors=[])
    items = read_stream(io.BytesIO(content), name, format, options)
    for item in islice(items, MAX_GAMES):
        if not isinstance(item, Record):
            found.errors.append(str(item))
            continue
        try:
            check_playable(item.game)
            found.games.append(_found(item))
        except ValueError as error:
            found.errors.append(str(located(error, name, item.line)))
    if next(items, None):
        found.errors.append(f"{name}: only the first {MAX_GAMES:,} games were read")
    # Pydantic's own JSON refuses the lone surrogates that a file may spell out.
    return json.dumps(found.model_dump())


def _found(record: Record) -> FoundGame:
    game = record.game
    return FoundGame(
        record=to_json(record),
        line=record.line,
        case=record.case,
        status=game.status() if isinstance(game, Tomek) else _status(game),
        board=game.to_rows() if isinstance(game, Tomek) else None,
        warnings=record.warnings,
    )


def _status(game: DotsAndBoxes) -> str:
    score = "{}-{}".format(*game.scores())
    if not game.is_over:
        return f"Unfinished, {score}"
    return (
        f"{player_letter(game, game.winner())} won, {score}" if game.winner() else f"Tie, {score}"
    )


def replay(record: str) -> str:
    end = game_in(record)
    game = end.at(0)
    start = Start(**dict(standing_of(game)), given=_given(game), owners=owners_of(game))
    moves = [played(game, move) for move in end.history]
    board: dict[str, object]
    if isinstance(game, Tomek):
        board = {"game": "tomek", "wild": game.wild and list(game.wild)}
    else:
        board = {"rows": game.rows, "cols": game.cols, "rules": game.rules}
    return Replay.model_validate({**board, "start": start, "moves": moves}).model_dump_json()


def _given(game: Game) -> list[Given]:
    if isinstance(game, DotsAndBoxes):
        return [Given(move=list(stick), mover=None) for stick in game.sticks()]
    return [
        Given(move=[r, c], mover=MARKS.index(mark))
        for r, row in enumerate(game.to_rows())
        for c, mark in enumerate(row)
        if mark in "XO"
    ]


def picture(record: str, ply: int | None) -> str:
    return board_svg(game_in(record, ply))

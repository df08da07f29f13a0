"""`record`: this project's own JSON, which holds everything about a game of either kind."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from doublecross.games import DotsAndBoxes, Game, Kind, Tomek
from doublecross.games.boxes import RULES, play_all, rule_of
from doublecross.games.errors import FormatError, brief
from doublecross.games.moves import MOVE_ERRORS, Cell, coordinates
from doublecross.games.setup import Setup
from doublecross.records.claims import result_warnings
from doublecross.records.format import Capacity, Format
from doublecross.records.model import Options, Record, Result
from doublecross.records.text.fields import SETUP_WORD, Fields, as_text, not_stated, unread
from doublecross.records.text.shapes import as_sticks

VERSION = 1
_KEYS = ("version", "game", "moves", "start", "players", "result", "event", "date", "colours")
_COLOURS = (["red", "blue"], ["blue", "red"])
_BOXES_KEYS = ("rows", "cols", "rules", "extra_turn")
_TOMEK_KEYS = ("wild",)
_RESULT_KEYS = ("winner", "scores", "reason")


def from_json(value: object, options: Options) -> Record:
    fields = Fields(value, "a record")
    version = fields.integer("version")
    if version is not None and version > VERSION:
        raise FormatError(
            f"this record is version {brief(version)}, from a newer doublecross; "
            f"this one reads up to version {VERSION}"
        )
    if version is not None and version < 1:
        raise FormatError(f"there is no record version {brief(version)}")
    moves = fields.items("moves")
    if moves is None:
        strays = unread(fields.unknown(_KEYS + _BOXES_KEYS + _TOMEK_KEYS), "may be misspelt")
        raise FormatError("; ".join(['a record needs "moves", a list', *strays]))
    implied = Kind.boxes if fields.get("wild") is None else Kind.tomek
    start = _STARTS[Kind(fields.choice("game", tuple(Kind)) or implied)]
    warnings = start.unread_keys(fields, options) + _unread_in_result(fields)
    try:
        game = start.read(fields, options)
        play_all(game, as_sticks(moves))
    except ValueError as error:
        # A misspelt size or start shows as a move that does not fit.
        error.args = ("; ".join([str(error), *warnings]),)
        raise
    result, colours = _result(fields), fields.get("colours")
    return Record(
        game,
        _players(fields),
        result,
        warnings + result_warnings(game, result),
        event=fields.text("event"),
        date=fields.text("date"),
        colours=next(((pair[0], pair[1]) for pair in _COLOURS if pair == colours), None),
        assumed=options.gaps(_stated_board(fields)) if game.kind is Kind.boxes else (),
    )


def _stated_board(fields: Fields) -> Setup:
    rows, cols = fields.integer("rows"), fields.integer("cols")
    if (rows is None) != (cols is None):
        raise FormatError('a record states both "rows" and "cols", or neither')
    return Setup(rows=rows, cols=cols, rules=rule_of(_stated_rule(fields)))


def _boxes_start(fields: Fields, options: Options) -> Game:
    empty = options.new_game(_stated_board(fields))
    if fields.get("start") is None:
        return empty
    start = Fields(fields.get("start"), '"start"')
    player = start.integer("player")
    return DotsAndBoxes.from_position(
        empty.rows,
        empty.cols,
        empty.extra_turn,
        sticks=as_sticks(start.items("sticks") or []),
        owners=_owners(start.items("owners") or []),
        player=1 if player is None else player,
    )


def _unread_in_boxes(fields: Fields, options: Options) -> list[str]:
    warnings = _unread_in_start(fields, ("sticks", "owners", "player"))
    states_size = fields.get("rows") is not None
    states_rule = fields.get("rules") is not None or fields.get("extra_turn") is not None
    if (states_size and states_rule) or not (keys := fields.unknown(_KEYS + _BOXES_KEYS)):
        return warnings
    given, taken = options.setup, options.setup.settled()
    if (states_size or given.rows) and (states_rule or given.rules):
        keys = [key for key in keys if SETUP_WORD.search(key)]
    gaps = (
        []
        if states_size
        else [f'without "rows" and "cols" the board has {taken.rows}x{taken.cols} dots']
    )
    gaps += [] if states_rule else [f'without "rules" the rule is {taken.rules}']
    return unread(keys, ", and ".join(gaps)) + warnings


def _unread_in_tomek(fields: Fields, options: Options) -> list[str]:
    warnings = _unread_in_start(fields, ("board", "player"))
    if fields.get("start") is not None or not fields.absent("wild"):
        return warnings
    keys = fields.unknown(_KEYS + _TOMEK_KEYS)
    return unread(keys, 'without "wild" or "start" the board starts empty, with no T')


def _unread_in_start(fields: Fields, known: tuple[str, ...]) -> list[str]:
    if fields.get("start") is None:
        return []
    start = Fields(fields.get("start"), '"start"')
    absent = start.absent(*known)
    return unread(start.unknown(known), not_stated(absent), ' in "start"') if absent else []


def _unread_in_result(fields: Fields) -> list[str]:
    if fields.get("result") is None:
        return []
    result = Fields(fields.get("result"), '"result"')
    absent = result.absent(*_RESULT_KEYS)
    return (
        unread(result.unknown(_RESULT_KEYS), not_stated(absent), ' in "result"') if absent else []
    )


def _owners(rows: list[Any]) -> dict[Cell, int]:
    owners: dict[Cell, int] = {}
    for row in rows:
        try:
            r, c, owner = coordinates(row, 3)
        except MOVE_ERRORS as error:
            raise FormatError(f'"owners" lists [row, column, player]: {error}') from None
        if owners.setdefault((r, c), owner) != owner:
            raise FormatError(f"box {brief((r, c))} has two owners")
    return owners


def _stated_rule(fields: Fields) -> bool | None:
    rules, extra_turn = fields.choice("rules", RULES), fields.get("extra_turn")
    if extra_turn is None:
        return None if rules is None else rules == "classic"
    if not isinstance(extra_turn, bool):
        raise FormatError(f'"extra_turn" must be true or false, not {brief(extra_turn)}')
    if rules not in (None, RULES[extra_turn]):
        raise FormatError(f'"rules" is {rules}, but "extra_turn" is {json.dumps(extra_turn)}')
    return extra_turn


def _tomek_start(fields: Fields, options: Options) -> Game:
    options.check_tomek()
    game = Tomek(fields.get("wild"))
    if fields.get("start") is None:
        return game
    position = Fields(fields.get("start"), '"start"')
    board = position.items("board")
    if board is None:
        raise FormatError('the "start" of a Tomek record needs "board", four strings')
    start = Tomek.from_rows(board, strict=options.strict, player=position.integer("player"))
    if game.wild not in (None, start.wild):
        raise FormatError(f'"wild" is {game.wild}, but the starting board has no T there')
    return start


def _players(fields: Fields) -> tuple[str, str] | None:
    names = fields.items("players")
    if not names:
        return None
    if len(names) != 2:
        raise FormatError(f'"players" must hold two names, not {len(names)}')
    first, second = ("" if name is None else as_text(name, "a player's name") for name in names)
    return (first, second)


def _result(fields: Fields) -> Result | None:
    if fields.get("result") in (None, {}):
        return None
    result = Fields(fields.get("result"), '"result"')
    winner = result.integer("winner")
    if winner not in (None, 0, 1, 2):
        raise FormatError(f'"winner" must be 1, 2, 0 for a tie or null, not {brief(winner)}')
    scores = result.items("scores")
    if scores is None:
        return Result(winner, result.text("reason"))
    if len(scores) != 2 or not all(type(score) is int for score in scores):
        raise FormatError(f'"scores" must be two integers, not {brief(scores)}')
    return Result(winner, result.text("reason"), (scores[0], scores[1]))


def to_json(record: Record) -> dict[str, Any]:
    game = record.game
    value = {"version": VERSION, **Setup.of(game).as_json(), **_STARTS[game.kind].write(game)}
    result = record.result or (Result(game.winner()) if game.is_over else None)
    value |= _present(
        players=record.players, colours=record.colours, event=record.event, date=record.date
    )
    if result:
        value["result"] = {"winner": result.winner}
        value["result"] |= _present(reason=result.reason, scores=result.scores)
    return value | {"moves": game.history}


def write(record: Record) -> str:
    return json.dumps(to_json(record), separators=(",", ":"))


def _present(**fields: object) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value is not None}


def _boxes_fields(game: DotsAndBoxes) -> dict[str, Any]:
    start = game.at(0)
    if not start.sticks() and start.player == 1:
        return {}
    owners = [[*box, owner] for box, owner in sorted(start.owners(unowned=True).items())]
    return {"start": {"sticks": start.sticks(), "owners": owners, "player": start.player}}


def _tomek_fields(game: Tomek) -> dict[str, Any]:
    fields: dict[str, Any] = {"wild": game.wild}
    if (start := game.at(0)) != Tomek(game.wild):
        fields["start"] = {"board": start.to_rows()}
        if start != Tomek.from_rows(start.to_rows()):
            fields["start"]["player"] = start.player
    return fields


class _Start(NamedTuple):
    read: Callable[[Fields, Options], Game]
    unread_keys: Callable[[Fields, Options], list[str]]
    """Warnings of unknown keys, where a default stands in for what one of them may mean."""
    write: Callable[[Any], dict[str, Any]]


_STARTS = {
    Kind.boxes: _Start(_boxes_start, _unread_in_boxes, _boxes_fields),
    Kind.tomek: _Start(_tomek_start, _unread_in_tomek, _tomek_fields),
}


FORMAT = Format(
    name="record",
    from_json=from_json,
    write=write,
    holds=Capacity(fixed=Setup(), assumed=None, games="any", starting_position=True, details="all"),
)

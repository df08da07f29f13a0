"""`record`: this project's own JSON, which holds everything about a game of either kind."""

import json
from typing import Any, cast

from doublecross.games import DotsAndBoxes, Game, Kind, Tomek
from doublecross.games.boxes import RULES, play_all, rule_of
from doublecross.games.errors import FormatError, brief
from doublecross.games.moves import MOVE_ERRORS, Cell, coordinates
from doublecross.games.setup import Setup
from doublecross.records.claims import result_warnings
from doublecross.records.format import Capacity, Format
from doublecross.records.model import Options, Record, Result
from doublecross.records.text.fields import Fields, as_text, unknown_keys
from doublecross.records.text.shapes import as_sticks

VERSION = 1
_KEYS = ("version", "game", "moves", "start", "players", "result", "event", "date", "colours")
_COLOURS = (["red", "blue"], ["blue", "red"])
_BOXES_KEYS = ("rows", "cols", "rules", "extra_turn")
_TOMEK_KEYS = ("wild",)
_POSITION_KEYS = ("sticks", "owners", "player")
_RESULT_KEYS = ("winner", "scores", "reason")


def from_json(value: object, options: Options) -> Record:
    fields = Fields(value, "a record")
    version = fields.integer("version")
    if version not in (None, VERSION):
        origin = ", from a newer doublecross" * ((version or 0) > VERSION)
        raise FormatError(
            f"this record is version {brief(version)}{origin}; only {VERSION} is read"
        )
    moves = fields.items("moves")
    if moves is None:
        strays = unknown_keys(fields.unknown(_KEYS + _BOXES_KEYS + _TOMEK_KEYS))
        raise FormatError("; ".join(['a record needs "moves", a list', *strays]))
    implied = Kind.boxes if fields.get("wild") is None else Kind.tomek
    is_tomek = (fields.choice("game", tuple(Kind)) or implied) == Kind.tomek
    keys = _KEYS + (_TOMEK_KEYS if is_tomek else _BOXES_KEYS)
    warnings = _unknown_in(fields, "start", ("board", "player") if is_tomek else _POSITION_KEYS)
    warnings += _unknown_in(fields, "result", _RESULT_KEYS)
    try:
        game = (_tomek_start if is_tomek else _boxes_start)(fields, options)
        play_all(game, as_sticks(moves))
    except ValueError as error:
        # A misspelt size or start shows as a move that does not fit.
        error.args = ("; ".join([str(error), *unknown_keys(fields.unknown(keys)), *warnings]),)
        raise
    gaps = () if is_tomek else options.gaps(_stated_board(fields))
    lacks_wild = is_tomek and not {"wild", "start"} & fields.names
    warnings += fields.warnings(keys, game, is_assumed=bool(gaps or lacks_wild))
    result, colours = _result(fields), fields.get("colours")
    return Record(
        game,
        _players(fields),
        result,
        warnings + result_warnings(game, result),
        event=fields.text("event"),
        date=fields.text("date"),
        colours=next(((pair[0], pair[1]) for pair in _COLOURS if pair == colours), None),
        assumed=gaps,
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


def _unknown_in(fields: Fields, key: str, known: tuple[str, ...]) -> list[str]:
    """Any key of the start or the result bears on the game, unless all their own are there."""
    inner = Fields(fields.get(key) or {}, f'"{key}"')
    return [] if inner.names >= set(known) else unknown_keys(inner.unknown(known), f' in "{key}"')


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
    if scores is not None and [type(score) for score in scores] != [int, int]:
        raise FormatError(f'"scores" must be two integers, not {brief(scores)}')
    return Result(winner, result.text("reason"), (scores[0], scores[1]) if scores else None)


def to_json(record: Record) -> dict[str, Any]:
    game = record.game
    start = _tomek_fields(game) if isinstance(game, Tomek) else _boxes_fields(game)
    value = {"version": VERSION, **Setup.of(game).as_json(), **start}
    result = record.result or (Result(game.winner()) if game.is_over else None)
    value |= _present(players=record.players, colours=record.colours)
    value |= _present(event=record.event, date=record.date)
    if result:
        value["result"] = {"winner": result.winner}
        value["result"] |= _present(reason=result.reason, scores=result.scores)
    return value | {"moves": game.history}


def write(record: Record) -> str:
    return json.dumps(to_json(record), separators=(",", ":"))


def _present(**fields: object) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value is not None}


def _boxes_fields(game: Game) -> dict[str, Any]:
    start = cast(DotsAndBoxes, game.at(0))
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


FORMAT = Format(
    name="record",
    from_json=from_json,
    write=write,
    holds=Capacity(fixed=Setup(), assumed=None, games="any", starting_position=True, details="all"),
)

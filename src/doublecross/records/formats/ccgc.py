"""`ccgc`: the JSON of the Chinese computer games championship."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import cast

from doublecross.games import DotsAndBoxes, Kind
from doublecross.games.boxes import Rule
from doublecross.games.errors import FormatError, brief
from doublecross.games.moves import Stick
from doublecross.games.setup import Setup
from doublecross.records.claims import mover_warnings, result_warnings
from doublecross.records.format import Capacity, Format
from doublecross.records.lists.scanner import read_list
from doublecross.records.lists.spellings import Spelling
from doublecross.records.model import Entry, Line, Options, Record, Result
from doublecross.records.text.decoding import Encodings
from doublecross.records.text.fields import Fields, unknown_keys

DOTS = 6
SETUP = Setup(game=Kind.boxes, rows=DOTS, cols=DOTS, rules=Rule.classic)
_COLUMNS = "abcdef"
_PIECE = re.compile(r"([rb])\(([a-z])(\d{1,2}),([hv])\)")
_BARE_PIECE = r"(?a:[rb][ ]?\([ ]?[a-z]\d\d?[ ]?,[ ]?[hv][ ]?\))"
_SPELLING = Spelling(_BARE_PIECE, lambda piece: _read_piece(piece, 0)[1], "r(a2,h)")
_KEYS = ("R", "B", "winner", "RScore", "BScore", "Date", "Event", "game")
_WINNERS = {"R": 1, "B": 2, "U": None}


def looks_like(value: dict[str, object]) -> bool:
    fields = {key.strip().lower(): field for key, field in value.items()}
    game = fields.get("game")
    has_pieces = isinstance(game, list) or (isinstance(game, str) and "(" in game)
    return "moves" not in fields and (has_pieces or "r" in fields)


def from_json(value: object, options: Options) -> Record:
    fields = Fields(value, "a ccgc game")
    game = options.new_game(SETUP)
    movers, spellings = [], []
    for number, piece in enumerate(_pieces(fields), 1):
        mover, stick = _read_piece(piece, number)
        try:
            game.move(*stick)
        except ValueError as error:
            raise FormatError(f"{error}; the file spells it {brief(piece)}") from None
        movers.append(mover)
        spellings.append("".join(str(piece).split()))
    red, blue = fields.text("R"), fields.text("B")
    stated_winner = fields.choice("winner", tuple(_WINNERS)) if fields.get("winner") else None
    scores = _scores(fields, game.scores())
    winner = _WINNERS[stated_winner] if stated_winner else game.winner() if game.is_over else None
    result = Result(winner, scores=scores) if stated_winner or scores else None
    return Record(
        game,
        None if red is None and blue is None else (red or "", blue or ""),
        result,
        fields.warnings(_KEYS, game) + result_warnings(game, result) + mover_warnings(game, movers),
        event=fields.text("Event"),
        date=fields.text("Date"),
        spellings=spellings,
        colours=("red", "blue"),
    )


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    """The pieces alone, without the JSON around them."""
    return read_list(lines, _SPELLING, options, SETUP)


def resemblance(texts: list[str]) -> float:
    return 0.78 * any(re.match(rf"[\s\d.]*+{_BARE_PIECE}", text, re.I) for text in texts)


def _scores(fields: Fields, actual: tuple[int, int]) -> tuple[int, int] | None:
    red, blue = (
        None if fields.get(key) == "" else fields.integer(key) for key in ("RScore", "BScore")
    )
    if red is None and blue is None:
        return None
    return (actual[0] if red is None else red, actual[1] if blue is None else blue)


def _pieces(fields: Fields) -> list[object]:
    pieces = fields.get("game")
    if isinstance(pieces, str):
        return [piece for piece in re.split("[;\uff1b]", pieces) if piece.strip()]
    if not isinstance(pieces, list):
        need = 'a ccgc game needs "game", a list of pieces or one string of them'
        raise FormatError("; ".join([need, *unknown_keys(fields.unknown(_KEYS))]))
    return [
        (Fields(piece, "a piece").get("piece") or piece) if isinstance(piece, dict) else piece
        for piece in pieces
    ]


def _read_piece(piece: object, number: int) -> tuple[int, Stick]:
    # NFKC turns the full-width brackets and commas of a Chinese keyboard into plain ones.
    spelled = unicodedata.normalize("NFKC", piece) if isinstance(piece, str) else ""
    match = _PIECE.fullmatch("".join(spelled.lower().split()))
    if not match:
        raise FormatError(f"move {number}: expected a piece such as r(a2,h), not {brief(piece)}")
    r, c = DOTS - int(match[3]), ord(match[2]) - ord("a")
    stick = (r, c, r, c + 1) if match[4] == "h" else (r - 1, c, r, c)
    return (1 if match[1] == "r" else 2, stick)


def write(record: Record) -> str:
    game = cast(DotsAndBoxes, record.game)
    result = record.result or Result(game.winner() if game.is_over else None)
    red, blue = record.players or ("", "")
    scores = result.scores or game.scores()
    pieces = [
        f"{'rb'[mover - 1]}({_COLUMNS[c]}{DOTS - r2},{'h' if r == r2 else 'v'})"
        for mover, (r, c, r2, _) in zip(game.movers, game.history, strict=True)
    ]
    return json.dumps(
        {
            "R": red,
            "B": blue,
            "winner": "URB"[result.winner or 0],
            "RScore": scores[0],
            "BScore": scores[1],
            "Date": record.date or "",
            "Event": record.event or "",
            "game": [{"piece": piece} for piece in pieces],
        }
    )


FORMAT = Format(
    name="ccgc",
    encodings=Encodings(("gb18030",), sign=r'(?i)\( *[a-f]\d *, *[hv] *\)|"[RB]Score"'),
    resemblance=resemblance,
    from_json=from_json,
    from_lines=read,
    write=write,
    holds=Capacity(fixed=SETUP, assumed=None, games="one", details="but for ties and reasons"),
)

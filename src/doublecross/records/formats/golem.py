"""`golem`: Little Golem's move names, with row 1 at the top."""

import re
from collections.abc import Iterator

from doublecross.games import Kind
from doublecross.games.boxes import Rule
from doublecross.games.errors import brief
from doublecross.games.moves import numbered
from doublecross.games.notation import as_stick, move_name
from doublecross.games.setup import Setup
from doublecross.records.format import Capacity, Format
from doublecross.records.model import Entry, Line, LineError, Options, Record, lacking
from doublecross.records.text.lines import whole_document

DEFAULT_DOTS = 6
_FIXED = Setup(game=Kind.boxes, rules=Rule.classic)
_ASSUMED = Setup(rows=DEFAULT_DOTS, cols=DEFAULT_DOTS, rules=Rule.classic)
_TOKEN = re.compile(r"(?P<count>\d++[.)])|(?P<name>[a-z]++\d++)|(?P<other>[^\s,;]+)", re.I | re.A)
_OPENING = re.compile(
    r"\s*+(?!r1\W+c1|x1\W+y1)(\d++[.)]\s*+)?[a-z]{1,2}\d++(?=$|[\s,;a-z])", re.I | re.A
)


def looks_like(text: str) -> bool:
    return _OPENING.match(text) is not None


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    document = whole_document(lines)
    yield Entry(document[0][0], lambda: _build(document, options))


def _build(document: list[Line], options: Options) -> Record:
    game = options.new_game(_FIXED, _ASSUMED)
    for line, text in document:
        for token in _TOKEN.finditer(text):
            if token.lastgroup == "count":
                continue
            try:
                stick = as_stick(token[0])
            except ValueError as error:
                raise LineError(line, numbered(error, game.ply + 1)) from None
            try:
                game.move(*stick)
            except ValueError as error:
                guessed = options.setup.rows is None and max(stick) >= DEFAULT_DOTS
                cause = f"{error}; the file spells it {brief(token[0])}"
                if guessed:
                    raise LineError(
                        line, lacking("size", f"{cause}, so its board may be larger")
                    ) from None
                raise LineError(line, cause) from None
    return Record(game)


def write(record: Record) -> str:
    return " ".join(map(move_name, record.game.history))


def resemblance(texts: list[str]) -> float:
    # A header such as "r1,c1,r2,c2" is spelt like move names, so every line must agree.
    return 0.6 if all(map(looks_like, texts)) else 0.4 * looks_like(texts[0])


FORMAT = Format(
    name="golem",
    resemblance=resemblance,
    from_lines=read,
    write=write,
    holds=Capacity(fixed=_FIXED, assumed=_ASSUMED, games="one"),
)

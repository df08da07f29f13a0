"""`golem`: Little Golem's move names, or sticks from dot to dot, with row 1 at the top."""

import re
from collections.abc import Iterator

from doublecross.games import Kind
from doublecross.games.boxes import Rule
from doublecross.games.notation import column_letters, move_name
from doublecross.games.setup import Setup
from doublecross.records.format import Capacity, Format
from doublecross.records.lists.columns import names_coordinates
from doublecross.records.lists.scanner import NUMBER_LABEL, SEAT, read_list
from doublecross.records.lists.spellings import names
from doublecross.records.model import Entry, Line, Options, Record
from doublecross.records.text.lines import is_comment

DEFAULT_DOTS = 6
_FIXED = Setup(game=Kind.boxes, rules=Rule.classic)
ASSUMED = Setup(rows=DEFAULT_DOTS, cols=DEFAULT_DOTS, rules=Rule.classic)
_SNIFFED_CHARS = 200
_MOVE = rf"{names().pattern}(?![_=(])"
_OPENS_WITH_MOVE = re.compile(
    rf'[\s|"*-]*+(?:{NUMBER_LABEL}|\d++[\s,;|])?[\s|"-]*+(?:{SEAT}|\w[\w ]*+: *+)?{_MOVE}', re.I
)
_HOLDS_FIRST_MOVE = re.compile(rf"(?:(?<!\S)[01][.)]|\bmoves:)\s*+{_MOVE}", re.I)
_BRACED_WORDS = re.compile(r"\s*+\{\s*+[^\W\d][^:{}]*+\}")
_TITLE = re.compile(r"\s*+[\[({]?\s*+[^\W\d]{2}")
_FOUR_VALUES = re.compile(r'\b(?:\d++(?:\.0++)?[\s,;|"]++){3}\d')


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    last_column = column_letters(2 * (options.setup.cols or DEFAULT_DOTS) - 2)
    spelling = names(letters=max(2, len(last_column)))
    return read_list(lines, spelling, options, _FIXED, ASSUMED)


def write(record: Record) -> str:
    return " ".join(map(move_name, record.game.history))


def resemblance(texts: list[str]) -> float:
    texts = [text[:_SNIFFED_CHARS] for text in texts if not is_comment(text)]
    listed = [text for text in texts if _lists_moves(text)]
    # Words in braces are a comment, and no JSON.
    if texts and _BRACED_WORDS.fullmatch(texts[0]):
        return 0.85
    if not listed:
        return 0
    is_numbered = any(map(_HOLDS_FIRST_MOVE.search, listed))
    titles = [text for text in texts if text not in listed]
    if is_numbered and all(map(_TITLE.match, titles)):
        return 0.9
    return 0.6 if is_numbered or len(listed) > len(titles) else 0.4


def _lists_moves(text: str) -> bool:
    # A header such as "r1,c1,r2,c2" is spelt like move names, but c1 and y1 name no sticks.
    words = re.findall(r"[\w-]+", text.lower())
    is_header = names_coordinates(words) and not {"c1", "y1"}.isdisjoint(words)
    if is_header or _FOUR_VALUES.search(text):
        return False
    return bool(_OPENS_WITH_MOVE.match(text) or _HOLDS_FIRST_MOVE.search(text))


FORMAT = Format(
    name="golem",
    resemblance=resemblance,
    from_lines=read,
    write=write,
    holds=Capacity(fixed=_FIXED, assumed=ASSUMED, games="one"),
)

"""`moves`: a list of sticks, each four integers, in JSON or however Python prints them."""

import json
import re
from collections.abc import Iterator

from doublecross.games.boxes import play_all
from doublecross.games.errors import FormatError, brief
from doublecross.games.setup import Setup
from doublecross.records.format import Capacity, Format
from doublecross.records.lists import spellings
from doublecross.records.lists.scanner import MOVER, NUMBER_LABEL, read_list
from doublecross.records.model import Entry, Line, Options, Record
from doublecross.records.text.lines import is_comment
from doublecross.records.text.shapes import as_sticks

_SNIFFED_CHARS = 200
# These take some milliseconds to compile, which is left until a file needs them.
_STICK = spellings.ROW_FIRST.pattern
_OPENS_WITH_STICK = rf"(?i)\s*+(?:{NUMBER_LABEL}|\d++\s)?\s*+{MOVER}?(?:{_STICK})"
_LONE_STICK = rf"(?i)\s*+(?!\[\s*+\[)({_STICK})\s*+,?\s*+(?:#.*)?"
_LINKED = rf"(?i)\s*+(?:{spellings.LINKED_DOTS})|\s*+[(\[]{{2}}[\d, ]++\)\s*+-"
# NumPy puts no commas between values.
_NUMPY = re.compile(r"\s*+\[{2,4}+\s*+-?\d[\d.e+-]*+[ ]++-?\d[^,]*+$")


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    return read_list(lines, spellings.ROW_FIRST, options)


def resemblance(texts: list[str]) -> float:
    texts = [text[:_SNIFFED_CHARS] for text in texts if not is_comment(text)]
    if not any(re.search(r"\d\D++\d", text) for text in texts):
        return 0
    if _NUMPY.match(texts[0]) or re.match(_LINKED, texts[0]) or _is_lone_stick(texts[0]):
        return 0.85
    return 0.55 * any(re.match(_OPENS_WITH_STICK, text) or _NUMPY.match(text) for text in texts)


def _is_lone_stick(text: str) -> bool:
    values = spellings.values_of(match[1]) if (match := re.fullmatch(_LONE_STICK, text)) else []
    # A stick's dots share a row or a column, whereas no game of OpenSpiel's repeats an action.
    return len(set(values)) < len(values) and not text.lstrip().startswith("[(")


def from_json(value: object, options: Options) -> Record:
    if not isinstance(value, list):
        raise FormatError(f"expected a list of moves, not {brief(value)}")
    game = options.new_game()
    play_all(game, as_sticks(value))
    return Record(game, assumed=options.gaps())


def write(record: Record) -> str:
    return json.dumps(record.game.history, separators=(",", ":"))


FORMAT = Format(
    name="moves",
    resemblance=resemblance,
    from_json=from_json,
    from_lines=read,
    write=write,
    holds=Capacity(assumed=Setup().settled()),
)

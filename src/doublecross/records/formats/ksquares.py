"""`ksquares`: the `.dbl` files of KSquares, a size in boxes and then a stick a line."""

import re
from collections.abc import Iterator
from itertools import takewhile

from doublecross.games import Kind
from doublecross.games.boxes import Rule
from doublecross.games.setup import Setup
from doublecross.records.format import Format
from doublecross.records.lists.scanner import read_list
from doublecross.records.lists.spellings import X_FIRST
from doublecross.records.model import Entry, Line, LineError, Options
from doublecross.records.text.lines import is_comment, whole_document

_SIZE = re.compile(r"\s*+([0-9]{1,17}+)\s*+,\s*+([0-9]{1,17}+)[\s,]*+(?:#.*)?")
_STICK = rf"(?i)\s*+(?:{X_FIRST.pattern})"


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    document = whole_document(lines)
    above = takewhile(lambda at: not re.match(_STICK, at[1]), document)
    for index, (line, text) in enumerate(above):
        if size := _SIZE.fullmatch(text):
            width, height = int(size[1]), int(size[2])
            if not (width and height):
                raise LineError(line, f"a board of {width} by {height} boxes has no box")
            document[index] = (line, "".join(text.partition("#")[1:]))
            stated = Setup(game=Kind.boxes, rows=height + 1, cols=width + 1, rules=Rule.classic)
            return read_list(document, X_FIRST, options, stated)
    raise LineError(document[0][0], "a KSquares file starts with its width and height, such as 3,2")


def resemblance(texts: list[str]) -> float:
    texts = [text for text in texts if not is_comment(text)]
    above = list(takewhile(lambda text: "," not in text or not re.match(_STICK, text), texts))
    # Only a game with no move yet is a size alone.
    has_sticks = len(above) < len(texts) or len(texts) == 1
    return 0.68 * (has_sticks and any(map(_SIZE.fullmatch, above)))


FORMAT = Format(name="ksquares", resemblance=resemblance, from_lines=read)

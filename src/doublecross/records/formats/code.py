"""`code`: a position a line, as `game.code()` writes it."""

import re
from collections.abc import Iterator
from functools import partial

from doublecross.games import Tomek
from doublecross.games.codes import from_code
from doublecross.games.errors import FormatError, brief
from doublecross.games.setup import Setup
from doublecross.records.comments import with_comments
from doublecross.records.format import Format
from doublecross.records.model import Entry, Line, Options, Record, failed
from doublecross.records.text.lines import OVERSIZED, TOO_LARGE, is_comment
from doublecross.records.text.shapes import CODE_OPENINGS

# What is left around a code that was copied from a program, a spreadsheet or a chat.
_AROUND = " \t,;\"'`\u2018\u2019\u201c\u201d"
_COMMENT = re.compile(r"\s(#|//).*")


def looks_like(text: object) -> bool:
    return isinstance(text, str) and text.lstrip(_AROUND)[:10].lower().startswith(CODE_OPENINGS)


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    for line, text in lines:
        if text == OVERSIZED:
            yield failed(line, TOO_LARGE)
        elif text.strip(_AROUND):
            yield Entry(line, partial(from_json, _COMMENT.sub("", text), options))


def from_json(value: object, options: Options) -> Record:
    if not isinstance(value, str):
        raise FormatError(f"expected a position's code, not {brief(value)}")
    game = from_code(_in_its_own_case(value.strip(_AROUND)))
    if isinstance(game, Tomek):
        options.check_tomek()
        if options.strict:
            Tomek.from_rows(game.to_rows(), strict=True, player=game.player)
    else:
        options.new_game(Setup.of(game))
    return Record(game)


def _in_its_own_case(code: str) -> str:
    """The last two parts hold the players' letters, which are capitals. The rest is not."""
    if not looks_like(code) or code.count("_") < 2:
        return code
    board, marks, turn = code.lower().rsplit("_", 2)
    return f"{board}_{marks.upper()}_{turn if turn == 'over' else turn.upper()}"


def resemblance(texts: list[str]) -> float:
    texts = [text for text in texts if not is_comment(text)]
    # One underscore may be a name, as in `boxes_game = [...]`.
    codes = [looks_like(text) and text.count("_") > 1 and "=" not in text for text in texts]
    return 0.95 if any(codes[:1]) else 0.7 * any(codes)


FORMAT = Format(
    name="code",
    resemblance=resemblance,
    from_json=from_json,
    from_lines=partial(with_comments, read),
)

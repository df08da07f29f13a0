"""`codejam`: Tic-Tac-Toe-Tomek boards and answers as in Google Code Jam 2013."""

import math
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, pairwise
from typing import cast

from doublecross.games import Kind, Tomek
from doublecross.games.errors import FormatError, brief
from doublecross.games.notation import count_of
from doublecross.games.setup import Setup
from doublecross.games.tomek import MARKS, SIZE, check_row, status_of
from doublecross.records.comments import closing_faults
from doublecross.records.format import Capacity, Format
from doublecross.records.model import Entry, Line, LineError, Options, Record, failed, lacking
from doublecross.records.statements import REPORT, statements_in
from doublecross.records.text.lines import OVERSIZED, TOO_LARGE, is_comment, without_blanks
from doublecross.records.text.shapes import tomek_rows

_ROW = re.compile(r"\s*+(?:[XOT.] ?){3,6}", re.I)
_NEARLY_A_ROW = re.compile(r"\s*+(?=.*[XO])(?:[^\s1-9|+] ?){4}", re.I)
_COUNT = re.compile(r"\s*+(\d{1,18})(?:\.0+)?")
_ANSWER = re.compile(r"\s*+Case\s*+#\s*+(\d{1,18})\s*+:(.*)", re.I)

# What doublecross prints around a board.
_COLUMN_LABELS = re.compile(r"\s*+a\s++b\s++c\s++d", re.I)
_LABELLED_ROW = re.compile(r"\s*+([1-4])((?:\s++(?:[XOT.?0]|[+-]1|win|draw|loss)){4})", re.I)
_MOVE_VALUE = re.compile(r"[+-]1|[0?]|win|draw|loss", re.I)
_STICKS = re.compile(r"[|\u2500-\u257f]|[.o] ?[-=]+ ?[.o]", re.I)


def is_answer(text: str) -> bool:
    return _ANSWER.match(text) is not None


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    options.check_tomek()
    notes: list[Line] = []
    first = (1, "")
    for first in without_blanks(lines):
        if is_answer(first[1]):
            raise lacking("input", "this is a Code Jam answer file")
        if _COUNT.fullmatch(first[1]) or not _is_words(first[1]):
            break
        notes.append(first)
    # Four digits with a leading zero are a mistyped row of Os, not a count.
    counted = None if re.fullmatch(r"\s*0\d{3}", first[1]) else _COUNT.fullmatch(first[1])
    if not counted:
        yield from _uncounted(chain(notes, [first], lines), options)
        return
    case = 0
    is_plain = not options.strict and options.player is None
    for case, rows in enumerate(_boards(lines, notes), 1):
        status, build = None, partial(_build, rows, options)
        if notes:
            build = partial(_build_with_notes, rows, notes.copy(), options)
            notes.clear()
        elif is_plain and len(rows) == SIZE:
            status = status_of(rows[0][1], rows[1][1], rows[2][1], rows[3][1])
        # Entry(...) would spend a tenth of judge's time in its constructor.
        yield tuple.__new__(Entry, (rows[0][0], build, case, status))
    if case:
        yield from closing_faults(Entry(rows[0][0], build), statements_in(notes, is_tomek=True))
    if case != int(counted[1]):
        holds = f"the file holds {count_of(case, 'board')}"
        yield failed(first[0], f"the count of cases is {counted[1]}, but {holds}")


def from_json(value: object, options: Options) -> Record:
    options.check_tomek()
    if not (rows := tomek_rows(value)):
        raise FormatError(f"expected 4 rows of 4 cells, not {brief(value)}")
    return Record(Tomek.from_rows(rows, strict=options.strict))


def _uncounted(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    """One bare board, or any number that have captions, as doublecross prints them."""
    notes: list[Line] = []
    is_printed = False

    def rows_alone() -> Iterator[Line]:
        nonlocal is_printed
        for number, text in lines:
            if _COLUMN_LABELS.fullmatch(text) or REPORT.match(text):
                is_printed, text = True, ""
            elif text and _is_words(text):
                is_printed = is_printed or bool(
                    statements_in([(number, text)], is_tomek=True).facts
                )
                notes.append((number, text))
                text = ""
            yield number, text

    case = first_line = 0
    for case, (rows, following) in enumerate(pairwise(chain(_boards(rows_alone(), []), [[]])), 1):
        first_line = first_line or rows[0][0]
        # Words between two boards belong to the nearer one, and midway to the one above.
        middle = (rows[-1][0] + following[0][0]) / 2 if following else math.inf
        own = [note for note in notes if note[0] <= middle]
        del notes[: len(own)]
        yield Entry(rows[0][0], partial(_build_with_notes, rows, own, options), case)
    if not case:
        raise FormatError("there is no board here: 4 rows of 4 cells, each X, O, T or a full stop")
    if case > 1 and not is_printed:
        cause = f"the count of cases is missing above the first of these {case:,} boards"
        yield failed(first_line, cause)


def _is_words(text: str) -> bool:
    """Not a row, even a mistyped one."""
    cells = "".join(text.upper().split())
    if text == OVERSIZED or _ROW.fullmatch(text) or _LABELLED_ROW.fullmatch(text):
        return False
    if is_comment(text) or statements_in([(0, text)], True).about("turn", "starts", "winner"):
        return True
    return len(cells) != SIZE and 2 * sum(map(cells.count, "XOT.")) < len(cells)


def _boards(lines: Iterator[Line], comments: list[Line]) -> Iterator[list[Line]]:
    """Group rows into boards. Empty lines confine a missing or extra row to its own board."""
    board: list[Line] = []
    for block in _blocks(lines, comments):
        if len(block) == SIZE and not board:
            yield block
            continue
        if board and len(board) + len(block) > SIZE:
            yield board
            board = []
        board += block
        if len(board) >= SIZE:
            yield board
            board = []
    if board:
        yield board


def _blocks(lines: Iterator[Line], comments: list[Line]) -> Iterator[list[Line]]:
    """Runs of rows between empty lines, cut into boards where the empty lines are missing."""
    block: list[Line] = []
    two_boards = 2 * SIZE
    for line in lines:
        if text := line[1]:
            if "#" in text and is_comment(text):
                comments.append(line)
                continue
            block.append(line)
            if len(block) == two_boards:
                yield block[:SIZE]
                block = block[SIZE:]
        elif block:
            yield block
            block = []
    if block:
        yield block


def _build_with_notes(lines: list[Line], notes: list[Line], options: Options) -> Record:
    said = statements_in(notes, is_tomek=True)
    rows = [_without_label(line, place) for place, line in enumerate(lines, 1)]
    last, first = said.choice("last"), said.choice("started") or said.choice("starts")
    marks = sum(text.upper().count(mark) for _, text in rows for mark in "XO")
    counted = first and (3 - first if marks % 2 else first)
    record = _build(rows, options, said.choice("turn") or (last and 3 - last) or counted)
    record.warnings += said.warnings(record.game)
    return record


def _without_label(line: Line, place: int) -> Line:
    number, text = line
    labelled = _LABELLED_ROW.fullmatch(text)
    if not labelled:
        return line
    if int(labelled[1]) != place:
        raise LineError(number, f"row {place} of this board is labelled {labelled[1]}")
    return number, _MOVE_VALUE.sub(".", labelled[2])


def _build(lines: list[Line], options: Options, player: int | None = None) -> Record:
    if len(lines) != SIZE:
        raise ValueError(f"a board has 4 rows, but this one has {len(lines)}")
    rows = ["".join(text.upper().split()) for _, text in lines]
    for (line, text), row in zip(lines, rows, strict=True):
        try:
            check_row(row)
        except ValueError as error:
            raise LineError(line, TOO_LARGE if text == OVERSIZED else error) from None
    return Record(Tomek.from_rows(rows, strict=options.strict, player=player))


def read_answers(lines: Iterator[Line]) -> Iterator[tuple[int, str]]:
    """Yield the case number and answer of each line of an answer file, in rising order."""
    previous = 0
    for line, text in without_blanks(lines):
        match = _ANSWER.match(text)
        if not match:
            raise LineError(line, f'expected "Case #x: answer", not {brief(text)}')
        if int(match[1]) <= previous:
            raise LineError(line, f"case #{match[1]} is out of order, or repeated")
        previous = int(match[1])
        yield previous, " ".join(match[2].split())


def resemblance(texts: list[str]) -> float:
    texts = [text for text in texts if not is_comment(text)] or [""]
    if any(text.lstrip().lower().startswith("tic-tac-toe-tomek,") for text in texts):
        return 0.95
    if any(_COLUMN_LABELS.fullmatch(a) and _LABELLED_ROW.fullmatch(b) for a, b in pairwise(texts)):
        return 0.95
    if rows := list(filter(_ROW.fullmatch, texts[:5])):
        return 0.05 if _may_be_dots(rows, texts) else 0.7
    if texts == ["0"] or len(list(filter(_NEARLY_A_ROW.fullmatch, texts[:5]))) >= 3:
        return 0.6
    return 0.1 * bool(is_answer(texts[0]) or (len(texts) == 1 and _COUNT.fullmatch(texts[0])))


def _may_be_dots(rows: list[str], texts: list[str]) -> bool:
    """Whether these may be the rows of a Dots and Boxes drawing, whose dots are `o` or `.`."""
    symbols = set("".join(rows).upper()) - {" "}
    if symbols not in ({"."}, {"O"}) or not all(" " in row.strip() for row in rows):
        return False
    is_four_by_four = len(rows) == SIZE and all(len(row.split()) == SIZE for row in rows)
    return symbols == {"O"} or not is_four_by_four or any(map(_STICKS.search, texts))


def write(record: Record) -> str:
    game = cast(Tomek, record.game)
    rows = game.to_rows()
    if not game.is_over and game.player != Tomek.from_rows(rows).player:
        raise FormatError(
            f"the codejam format cannot say that {MARKS[game.player]} is to move on this board; "
            "the record format can"
        )
    return "".join(f"{row}\n" for row in rows)


FORMAT = Format(
    name="codejam",
    resemblance=resemblance,
    from_json=from_json,
    from_lines=read,
    write=write,
    is_counted=True,
    holds=Capacity(fixed=Setup(game=Kind.tomek), assumed=None, games="any", starting_position=True),
)

"""`codejam`: Tic-Tac-Toe-Tomek boards and answers as in Google Code Jam 2013."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

from doublecross.games import Tomek
from doublecross.games.errors import brief
from doublecross.games.notation import count_of
from doublecross.games.tomek import SIZE, check_row
from doublecross.records.format import Format
from doublecross.records.model import Entry, Line, LineError, Options, Record, failed, lacking
from doublecross.records.text.lines import without_blanks

_ROW = re.compile(r"\s*+(?:[XOT.] ?){3,6}", re.I)
_COUNT = re.compile(r"\s*+(\d{1,18})(?:\.0+)?")
_ANSWER = re.compile(r"\s*+Case\s*+#\s*+(\d{1,18})\s*+:(.*)", re.I)


def looks_like(text: str) -> bool:
    return _ROW.fullmatch(text) is not None


def is_count(text: str) -> bool:
    return _COUNT.fullmatch(text) is not None


def is_answer(text: str) -> bool:
    return _ANSWER.match(text) is not None


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    options.check_tomek()
    first = next(without_blanks(lines))
    if is_answer(first[1]):
        raise lacking("input", "this is a Code Jam answer file")
    # Four digits with a leading zero are a mistyped row of Os, not a count.
    counted = None if re.fullmatch(r"\s*0\d{3}", first[1]) else _COUNT.fullmatch(first[1])
    case = 0
    for case, rows in enumerate(_boards(lines if counted else chain([first], lines)), 1):
        yield Entry(rows[0][0], partial(_build, rows, options), case)
    found = f"the file holds {count_of(case, 'board')}"
    if counted and case != int(counted[1]):
        yield failed(first[0], f"the count of cases is {counted[1]}, but {found}")
    elif not counted and case > 1:
        yield failed(first[0], f"the count of cases is missing above the first board, and {found}")


def _boards(lines: Iterator[Line]) -> Iterator[list[Line]]:
    """Group rows into boards. Empty lines confine a missing or extra row to its own board."""
    board: list[Line] = []
    for block in _blocks(lines):
        if board and len(board) + len(block) > SIZE:
            yield board
            board = []
        board += block
        if len(board) >= SIZE:
            yield board
            board = []
    if board:
        yield board


def _blocks(lines: Iterator[Line]) -> Iterator[list[Line]]:
    """Runs of rows between empty lines, cut into boards where the empty lines are missing."""
    block: list[Line] = []
    for line in lines:
        if line[1]:
            block.append(line)
            if len(block) == 2 * SIZE:
                yield block[:SIZE]
                block = block[SIZE:]
        elif block:
            yield block
            block = []
    if block:
        yield block


def _build(lines: list[Line], options: Options) -> Record:
    if len(lines) != SIZE:
        raise ValueError(f"a board has 4 rows, but this one has {len(lines)}")
    rows = ["".join(text.upper().split()) for _, text in lines]
    try:
        return Record(Tomek.from_rows(rows, strict=options.strict))
    except ValueError:
        for (line, _), row in zip(lines, rows, strict=True):
            try:
                check_row(row)
            except ValueError as error:
                raise LineError(line, error) from None
        raise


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
    if any(map(looks_like, texts[:5])) or texts == ["0"]:
        return 0.7
    return 0.1 * (is_answer(texts[0]) or (len(texts) == 1 and is_count(texts[0])))


FORMAT = Format(name="codejam", resemblance=resemblance, from_lines=read)

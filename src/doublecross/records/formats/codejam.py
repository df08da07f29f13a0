"""`codejam`: Tic-Tac-Toe-Tomek boards and answers as in Google Code Jam 2013."""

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
from doublecross.records.format import Capacity, Format
from doublecross.records.model import Entry, Line, LineError, Options, Record, failed, lacking
from doublecross.records.text.lines import OVERSIZED, TOO_LARGE, without_blanks

_ROW = re.compile(r"\s*+(?:[XOT.] ?){3,6}", re.I)
_NEARLY_A_ROW = re.compile(r"\s*+(?=.*[XO])(?:[^\s1-9|+] ?){4}", re.I)
_COUNT = re.compile(r"\s*+(\d{1,18})(?:\.0+)?")
_ANSWER = re.compile(r"\s*+Case\s*+#\s*+(\d{1,18})\s*+:(.*)", re.I)

# What doublecross prints around a board.
_COLUMN_LABELS = re.compile(r"\s*+a\s++b\s++c\s++d", re.I)
_LABELLED_ROW = re.compile(r"\s*+([1-4])((?:\s++(?:[XOT.?0]|[+-]1)){4})", re.I)
_MOVE_VALUE = re.compile(r"[+-]1|[0?]")
_CAPTION = re.compile(
    r"\s*+(?:Tic-Tac-Toe-Tomek,\s*+)?"
    r"(?:(?P<turn>[XO]) to (?:move|play)|(?P<end>[XO] won|Draw))\.?",
    re.I,
)
_REPORT = re.compile(
    r"""\s*+(?: (?:Result|Recorded|Value|Estimate|Best\ move(?:\ known)?|Line|Searched|hint):.*
              | .*,\ line\ \d+(?:,\ case\ \#\d+)?
              | [XO]>.* | [XO]\ ".*"\ (?:plays\ .*|wins\.) | [XO]\ wins\. | A\ tie\.
              | (?:Type\ a\ move|Saved\b).* )""",
    re.I | re.VERBOSE,
)
_STICKS = re.compile(r"[|\u2500-\u257f]|[.o] ?[-=]+ ?[.o]", re.I)
_MAX_NOTES = 100


def looks_like(text: str) -> bool:
    return _ROW.fullmatch(text) is not None


def is_count(text: str) -> bool:
    return _COUNT.fullmatch(text) is not None


def is_answer(text: str) -> bool:
    return _ANSWER.match(text) is not None


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    options.check_tomek()
    first = next((line for line in lines if line[1] and not _is_comment(line[1])), (1, ""))
    if is_answer(first[1]):
        raise lacking("input", "this is a Code Jam answer file")
    # Four digits with a leading zero are a mistyped row of Os, not a count.
    counted = None if re.fullmatch(r"\s*0\d{3}", first[1]) else _COUNT.fullmatch(first[1])
    if not counted:
        yield from _uncounted(chain([first], lines), options)
        return
    case = 0
    is_plain = not options.strict and options.player is None
    for case, rows in enumerate(_boards(lines), 1):
        status = None
        if is_plain and len(rows) == SIZE:
            status = status_of(rows[0][1], rows[1][1], rows[2][1], rows[3][1])
        # Entry(...) would spend a tenth of judge's time in its constructor.
        yield tuple.__new__(Entry, (rows[0][0], partial(_build, rows, options), case, status))
    if case != int(counted[1]):
        yield failed(first[0], f"the count of cases is {counted[1]}, but {_holds(case)}")


def _holds(boards: int) -> str:
    return f"the file holds {count_of(boards, 'board')}"


def _uncounted(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    """One bare board, or any number as doublecross prints them, each with the words below it."""
    notes: list[Line] = []
    is_printed = False

    def rows_alone() -> Iterator[Line]:
        nonlocal is_printed
        for number, text in lines:
            if _COLUMN_LABELS.fullmatch(text) or _REPORT.fullmatch(text):
                is_printed, text = True, ""
            elif _is_words(text) and not _is_comment(text):
                is_printed = is_printed or _CAPTION.fullmatch(text) is not None
                notes.append((number, text))
                text = ""
                if len(notes) > _MAX_NOTES:
                    raise LineError(notes[0][0], f"expected a board, not {brief(notes[0][1])}")
            yield number, text

    case = first_line = 0
    for case, (rows, following) in enumerate(pairwise(chain(_boards(rows_alone()), [[]])), 1):
        first_line = first_line or rows[0][0]
        own = [note for note in notes if not following or note < following[0]]
        del notes[: len(own)]
        yield Entry(rows[0][0], partial(_build_with_notes, rows, own, options), case)
    if not case:
        raise FormatError("there is no board here: 4 rows of 4 cells, each X, O, T or a full stop")
    if case > 1 and not is_printed:
        cause = f"the count of cases is missing above the first board, and {_holds(case)}"
        yield failed(first_line, cause)


def _is_comment(text: str) -> bool:
    return text.lstrip().startswith("#")


def _is_words(text: str) -> bool:
    """Not a row, even a mistyped one."""
    cells = "".join(text.upper().split())
    if text == OVERSIZED or _LABELLED_ROW.fullmatch(text):
        return False
    if _CAPTION.fullmatch(text):
        return True
    return len(cells) != SIZE and 2 * sum(map(cells.count, "XOT.")) < len(cells)


def _boards(lines: Iterator[Line]) -> Iterator[list[Line]]:
    """Group rows into boards. Empty lines confine a missing or extra row to its own board."""
    board: list[Line] = []
    for block in _blocks(lines):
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


def _blocks(lines: Iterator[Line]) -> Iterator[list[Line]]:
    """Runs of rows between empty lines, cut into boards where the empty lines are missing."""
    block: list[Line] = []
    two_boards = 2 * SIZE
    for line in lines:
        if text := line[1]:
            if "#" in text and _is_comment(text):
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
    captions = {number: found for number, text in notes if (found := _CAPTION.fullmatch(text))}
    if len(captions) > 1:
        raise LineError(max(captions), "this board already has a caption")
    caption = next(iter(captions.values()), None)
    player = MARKS.index(caption["turn"].upper()) if caption and caption["turn"] else None
    rows = [_without_label(line, place) for place, line in enumerate(lines, 1)]
    record = _build(rows, options, player)
    status = cast(Tomek, record.game).status()
    if caption and caption["end"] and caption["end"].lower() != status.lower():
        record.warnings.append(f'the caption says "{caption["end"]}", but it is "{status}"')
    record.warnings += [
        f"line {number} is not part of a board, and was not read: {brief(text.strip())}"
        for number, text in notes
        if number not in captions
    ]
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
    rows = []
    for line, text in lines:
        if text == OVERSIZED:
            raise LineError(line, TOO_LARGE)
        rows.append("".join(text.upper().split()))
    if len(lines) != SIZE:
        raise ValueError(f"a board has 4 rows, but this one has {len(lines)}")
    try:
        return Record(Tomek.from_rows(rows, strict=options.strict, player=player))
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
    texts = [text for text in texts if not _is_comment(text)] or [""]
    if any("tic-tac-toe-tomek," in text.lower() for text in texts if _CAPTION.fullmatch(text)):
        return 0.95
    for above, below in pairwise(texts):
        if _COLUMN_LABELS.fullmatch(above) and _LABELLED_ROW.fullmatch(below):
            return 0.95
    if rows := list(filter(looks_like, texts[:5])):
        return 0.05 if _may_be_dots(rows, texts) else 0.7
    if texts == ["0"]:
        return 0.7
    if sum(_NEARLY_A_ROW.fullmatch(text) is not None for text in texts[:5]) >= 3:
        return 0.6
    return 0.1 * (is_answer(texts[0]) or (len(texts) == 1 and is_count(texts[0])))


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
    from_lines=read,
    write=write,
    is_counted=True,
    holds=Capacity(fixed=Setup(game=Kind.tomek), assumed=None, games="any", starting_position=True),
)

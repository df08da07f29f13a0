"""`table`: a move a line, as a spreadsheet or a person writes it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, dropwhile, islice

from doublecross.games.errors import FormatError, brief
from doublecross.records.format import Format
from doublecross.records.lists.cells import (
    MAX_ROW_CHARS,
    Row,
    cells_of,
    count_numbers,
    is_data,
    rows_of,
)
from doublecross.records.lists.header import (
    Header,
    count_known,
    names_coordinates,
    read_header,
)
from doublecross.records.lists.listing import Listed, Listing, move_limit, too_many_moves
from doublecross.records.lists.replay import entries
from doublecross.records.lists.scanner import quoted
from doublecross.records.lists.spellings import whole_number
from doublecross.records.model import Entry, Line, LineError, Options, failed
from doublecross.records.text.lines import whole_document

MAX_TITLE_LINES = 20
MAX_MIXED_ROWS = 50_000
"""How far apart the rows of one game may be, in a table of several."""

_LABELLED = re.compile(r"\s*+(\d{1,19}+)[.):]\s++(.*)")
_BEARS_ON_THE_GAME = re.compile(
    r"classic|alternat|rule|extra|again|\d ?(?:[-x\u00d7:]|by) ?\d\d?(?![-\d:])|\d (?:box|dot)"
    r"|first|start|resign|\bw[io]ns?\b|winner",
    re.I,
)


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    head = list(islice(rows_of(lines), MAX_TITLE_LINES + 2))
    if not head:
        yield from entries(Listing(1), options)
        return
    blank = Listing(head[0].line)
    header, rows = _split_header(head, blank)
    body = chain(((row.line, row.text) for row in rows), lines)
    games = _games(body, header) if header and header.game is not None else [whole_document(body)]
    limit = move_limit(options.setup)
    for index, game in enumerate(games):
        line = game[0][0] if index else blank.line
        listing = replace(blank, line=line, moves=[], warnings=list(blank.warnings))
        try:
            rows = list(islice(rows_of(game), limit + 1))
            if len(rows) > limit:
                raise too_many_moves(rows[-1].line)
            if header:
                _list_by_header(rows, header, listing)
            else:
                _list_by_place(rows, listing)
        except LineError as error:
            yield failed(error.line, error)
        else:
            yield from entries(listing, options)


def _split_header(head: list[Row], listing: Listing) -> tuple[Header | None, list[Row]]:
    index = _find_header(head)
    if index is None:
        first_move = next((index for index, row in enumerate(head) if is_data(row.cells)), 0)
        listing.warnings += map(_title_warning, head[:first_move])
        return None, head[first_move:]
    row, rows = head[index], head[index + 1 :]
    # "sep=;" tells Excel the delimiter.
    titles = [title for title in head[:index] if not re.fullmatch("sep=.?", title.text)]
    names = row.cells
    # A printed data frame has no name, and so no word, above its index.
    if rows and not re.search("[,;\t|]", row.text) and len(rows[0].cells) == len(names) + 1:
        names = ["", *names]
    try:
        header = read_header(names)
    except FormatError as error:
        raise LineError(row.line, error) from None
    if titles and not _BEARS_ON_THE_GAME.search(titles[0].text):
        listing.event = _words(titles.pop(0))
    listing.warnings += map(_title_warning, titles)
    return header, rows


def _find_header(head: list[Row]) -> int | None:
    for index, row in enumerate(head):
        if names_coordinates(row.cells):
            return index
        if count_numbers(row.cells) >= 3:
            break
    first_move = next((index for index, row in enumerate(head) if is_data(row.cells)), 0)
    # Names that we know, just above the values, are a header even if they name no stick.
    return first_move - 1 if first_move and count_known(head[first_move - 1].cells) >= 2 else None


def _words(row: Row) -> str:
    return row.text.strip(' \t,;"')


def _title_warning(row: Row) -> str:
    if len(_drop_margin(row.cells)) == 4 and re.search("[,;\t|]", row.text):
        return (
            f"line {row.line}: the names {quoted(_words(row))} are not known, "
            "and the columns were taken for r1, c1, r2 and c2"
        )
    return f"line {row.line} is not a move, and {quoted(_words(row))} was taken for a title"


def _games(lines: Iterator[Line], header: Header) -> Iterator[list[Line]]:
    """Gather each game's rows, which may be mixed with another's, without holding every game."""
    held: dict[str, list[Line]] = {}
    done: set[str] = set()
    name, size = "", 0
    for row in rows_of(lines):
        if row.cells == header.names:
            continue
        # Merged cells name a game in its first row only.
        name = _label(row, header.game) or name
        if name in done:
            raise LineError(
                row.line,
                f"game {brief(name)} goes on here, too far from its other rows: "
                "sort the table by game",
            )
        if name not in held and size > MAX_MIXED_ROWS:
            yield from held.values()
            done.update(held)
            held, size = {}, 0
        game = held.setdefault(name, [])
        game.append((row.line, row.text))
        size += 1 + len(row.text) // 100
        # Checked at each doubling, which keeps the cost linear.
        if len(game).bit_count() == 1:
            whole_document(game)
    yield from map(whole_document, held.values()) if held else [[]]


def _label(row: Row, column: int | None) -> str:
    """A cell that names something, with 1.0 as 1."""
    if column is None or column >= len(row.cells):
        return ""
    return str(whole_number(row.cells[column]))


def _list_by_header(rows: list[Row], header: Header, listing: Listing) -> None:
    for row in rows:
        if row.cells == header.names:
            raise LineError(row.line, "the header is repeated: tell games apart by a game column")
        if not max(header.coordinates) < len(row.cells) <= len(header.names):
            raise LineError(
                row.line,
                f"this row has {len(row.cells)} values, but the header has {len(header.names)}",
            )
    mover, unread = header.mover, list(header.unread)
    counters: dict[int, list[int | None]] = {}
    for column in (*header.counters, *header.row_labels):
        labels = [_label(row, column) for row in rows]
        if header.names[column].lower() == "turn" and mover is None and _names_movers(labels):
            mover = column
        elif any(label.isdecimal() for label in labels):
            counters[column] = [_move_number(row, column, header) for row in rows]
        elif any(labels):
            unread.append(column)
    # The finest count gives the order. An index does so only where nothing else counts.
    named = [column for column in header.counters if column in counters]
    ranked = sorted(named or counters, key=lambda column: -len(set(counters[column])))
    listing.numbers_are_row_labels = not named
    unread += ranked[2:] if named else []
    listing.warnings += [f"column {brief(header.names[column])} was not read" for column in unread]
    absent: list[int | None] = [None] * len(rows)
    numbers = counters[ranked[0]] if ranked else absent
    second_numbers = counters[ranked[1]] if len(named) > 1 else absent
    if not named and header.game is not None and (given := [n for n in numbers if n is not None]):
        # One index runs on through all the games.
        lowest = min(given)
        numbers = [None if number is None else number - lowest for number in numbers]
    for row, number, second in zip(rows, numbers, second_numbers, strict=True):
        stick = [whole_number(row.cells[column]) for column in header.coordinates]
        listing.moves.append(Listed(row.line, stick, number, _label(row, mover), "", second))


def _names_movers(labels: list[str]) -> bool:
    """A column called "turn" may say whose turn it was."""
    if not any(label.isdecimal() for label in labels):
        return any(labels)
    return len(set(labels)) == 2 and labels not in (sorted(labels), sorted(labels, reverse=True))


def _move_number(row: Row, column: int, header: Header) -> int | None:
    cell = row.cells[column] if column < len(row.cells) else ""
    number = whole_number(cell)
    if cell and not (isinstance(number, int) and number >= 0):
        name = brief(header.names[column])
        raise LineError(row.line, f"{brief(cell)} in column {name} is not a move number")
    return number if cell else None


def _list_by_place(rows: list[Row], listing: Listing) -> None:
    labels = [_LABELLED.match(row.text) for row in rows]
    labelled = [[label[1], *cells_of(label[2])] for label in labels if label]
    is_labelled = len(labelled) == len(rows) and all(len(cells) == 5 for cells in labelled)
    table = labelled if is_labelled else [_drop_margin(row.cells) for row in rows]
    values = [[whole_number(cell) for cell in cells] for cells in table]
    numbered = all(len(row) == 5 and isinstance(row[0], int) for row in values)
    # A fifth value is a move number only if it counts; it could as well be the player.
    numbered = numbered and (is_labelled or len({row[0] for row in values}) == len(values) > 2)
    for row, cells in zip(rows, values, strict=True):
        move = Listed(row.line, cells[1:], cells[0]) if numbered else Listed(row.line, cells)
        listing.moves.append(move)


def _drop_margin(cells: list[str]) -> list[str]:
    """A table that does not start in a spreadsheet's first column has empty cells before it."""
    return list(dropwhile(lambda cell: not cell, cells))


def resemblance(texts: list[str]) -> float:
    rows = [cells_of(text) for text in texts if len(text) <= MAX_ROW_CHARS]
    return 0.5 * any(is_data(cells) or names_coordinates(cells) for cells in rows)


FORMAT = Format(name="table", resemblance=resemblance, from_lines=read)

"""`table`: a move a line, as a spreadsheet or a person writes it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, compress, dropwhile, islice, pairwise

from doublecross.games.errors import FormatError, brief
from doublecross.games.setup import Setup
from doublecross.records.format import Format
from doublecross.records.formats import golem
from doublecross.records.lists import columns
from doublecross.records.lists.columns import Header, Row, count_numbers, is_data, rows_of
from doublecross.records.lists.listing import Listed, Listing, move_limit
from doublecross.records.lists.replay import entries
from doublecross.records.lists.spellings import NAMES, whole_number
from doublecross.records.model import Entry, Line, LineError, Options, failed
from doublecross.records.phrases import bears_on_the_game
from doublecross.records.statements import topics
from doublecross.records.text.lines import MAX_DOCUMENT_LINES, TOO_LARGE, whole_document

MAX_TITLE_LINES = 100
MAX_MIXED_ROWS = 50_000
"""How far apart the rows of one game may be, in a table of several."""

_LABELLED = re.compile(r"\s*+(\d{1,19}+)[.):]\s++(.*)")
_TOTAL = re.compile(r"\W*+(?:totals?|sum|count)\b", re.I)


def read(lines: Iterator[Line], options: Options) -> Iterator[Entry]:
    head = list(islice(rows_of(lines), MAX_TITLE_LINES + 2))
    titled = Listing(next((row.line for row in head if row.cells), 1), move_limit(options.setup))
    header, rows = _split_header(head, titled)
    # Moves in notation are read on Little Golem's board, as they are in a list.
    assumed = golem.ASSUMED if header and len(header.coordinates) == 1 else Setup()
    games: Iterable[list[Row]]
    if header and header.game is not None:
        games = _games(chain(rows, rows_of(lines)), header)
    else:
        games = [[*rows, *rows_of(whole_document(lines))]]
    for index, game in enumerate(games):
        listing = replace(titled, moves=[], notes=titled.notes.copy(), warnings=[])
        listing.line = game[0].line if index else titled.line
        try:
            _list_rows(game, header, listing)
        except LineError as error:
            yield failed(error.line, error)
        else:
            yield from entries(listing, options, assumed=assumed)


def _split_header(head: list[Row], listing: Listing) -> tuple[Header | None, list[Row]]:
    """Read the titles and the header, and return the rows below them."""
    filled = [row for row in head if row.cells]
    for row, below in pairwise([*filled, Row(0, "", [], 0, "")]):
        names = row.cells
        # Names that we know, just above the values, are a header even if they name no stick.
        heads_values = is_data(below.cells) and columns.count_known(names) >= 2
        heads_names = columns.notation_column(names, below.cells) is not None
        if heads_values or heads_names or columns.names_coordinates(names):
            break
        if count_numbers(names) >= 3 or not below.cells:
            return None, head
    else:
        return None, head
    # A printed data frame has no name, and so no word, above its index.
    if not re.search("[,;\t|]", row.text) and len(below.cells) == len(names) + 1:
        names = ["", *names]
    try:
        header = columns.read_header(names, below.cells)
    except FormatError as error:
        raise LineError(row.line, error) from None
    for title in head[: head.index(row)]:
        words = re.sub("^sep=.?$", "", title.text).strip(' \t,;"')  # It tells Excel the delimiter.
        if title.cells and not (listing.event or topics(words) or bears_on_the_game(words)):
            listing.event = words or None
        else:
            listing.note(title.line, words)
    return header, head[head.index(row) + 1 :]


def _games(rows: Iterator[Row], header: Header) -> Iterator[list[Row]]:
    """Gather each game's rows, which may be mixed with another's, without holding every game."""
    held: dict[str, list[Row]] = {}
    done: set[str] = set()
    name, size, words = "", 0, []
    for row in rows:
        words.append(row._replace(gap=1))
        if not _is_move(row, header):
            continue
        # Merged cells name a game in its first row only.
        name = _label(row, header.game) or name
        if name in done:
            cause = f"game {brief(name)} goes on here, too far from its other rows"
            raise LineError(row.line, f"{cause}: sort the table by game")
        if name not in held and size > MAX_MIXED_ROWS:
            yield from held.values()
            done.update(held)
            held, size = {}, 0
        held.setdefault(name, []).extend(words)
        size, words = size + 1 + len(row.text) // 100, []
        if size > MAX_DOCUMENT_LINES:
            raise LineError(held[name][0].line, TOO_LARGE)
    held.setdefault(name, []).extend(words)
    yield from held.values()


def _label(row: Row, column: int | None) -> str:
    """A cell that names something, with 1.0 as 1, but 007 and 1e3 as they are."""
    cell = "" if column is None or column >= len(row.cells) else row.cells[column]
    return re.sub(r"^'?(-?\d++)(?:[.,]0*+)?$", r"\1", cell)


def _is_move(row: Row, header: Header | None) -> bool:
    """A row of words, or of totals, is not one. A mistyped move is."""
    if header and len(header.coordinates) == 1:
        is_named = re.match(NAMES.pattern, _label(row, header.coordinates[0]), re.I) is not None
        return is_named or count_numbers(row.cells[:1]) == 1
    is_broken = bool(row.cells) and row.cells[-1].startswith("#")  # As in a spreadsheet's #REF!
    return (is_broken or count_numbers(row.cells) > 1) and not _TOTAL.match(row.text)


def _list_rows(rows: list[Row], header: Header | None, listing: Listing) -> None:
    is_move = [_is_move(row, header) for row in rows]
    sticks = list(compress(rows, is_move))
    if not (sticks or header):
        raise LineError(listing.line, "no row is a move, and no header stands just above one")
    moves = _by_header(sticks, header, listing) if header else _by_place(sticks)
    for row, has_move in zip(rows, is_move, strict=True):
        listing.gap = max(listing.gap, row.gap)
        if has_move:
            listing.add(next(moves))
        elif header and row.cells == header.names:
            listing.gap = max(listing.gap, 3 if header.game is None else 0)
        elif row.cells:
            listing.note(row.line, row.text.strip(' \t,;"'))
        if row.comment:
            listing.note(row.line, row.comment)


def _by_header(rows: list[Row], header: Header, listing: Listing) -> Iterator[Listed]:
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
    if not named and header.game is not None:  # One index runs on through all the games.
        lowest = min((number for number in numbers if number is not None), default=0)
        numbers = [None if number is None else number - lowest for number in numbers]
    for row, number, second in zip(rows, numbers, second_numbers, strict=True):
        if not max(header.coordinates) < len(row.cells) <= len(header.names):
            cause = f"this row has {len(row.cells)} values, but the header has {len(header.names)}"
            raise LineError(row.line, cause)
        cells = [whole_number(row.cells[column]) for column in header.coordinates]
        stick = cells if len(cells) > 1 else NAMES.stick(str(cells[0]).rstrip("?!"))
        yield Listed(row.line, stick, number, _label(row, mover), "", second)


def _names_movers(labels: list[str]) -> bool:
    """A column called "turn" may say whose turn it was."""
    if not any(label.isdecimal() for label in labels):
        return any(labels)
    return len(set(labels)) == 2 and labels not in (sorted(labels), sorted(labels, reverse=True))


def _move_number(row: Row, column: int, header: Header) -> int | None:
    cell = _label(row, column)
    if cell and not re.fullmatch(r"\d{1,19}", cell):
        name = brief(header.names[column])
        raise LineError(row.line, f"{brief(cell)} in column {name} is not a move number")
    return int(cell) if cell else None


def _by_place(rows: list[Row]) -> Iterator[Listed]:
    labels = [_LABELLED.match(row.text) for row in rows]
    table = [[label[1], *columns.cells_of(label[2])] for label in labels if label]
    is_labelled = len(table) == len(rows) and all(len(cells) == 5 for cells in table)
    if not is_labelled:  # A table may start some columns in from a spreadsheet's edge.
        table = [list(dropwhile(lambda cell: not cell, row.cells)) for row in rows]
    values = [[whole_number(cell) for cell in cells] for cells in table]
    numbered = all(len(row) == 5 and isinstance(row[0], int) for row in values)
    # A fifth value is a move number only if it counts; it could as well be the player.
    numbered = numbered and (is_labelled or len({row[0] for row in values}) == len(values) > 2)
    for row, cells in zip(rows, values, strict=True):
        yield Listed(row.line, cells[1:], cells[0]) if numbered else Listed(row.line, cells)


def resemblance(texts: list[str]) -> float:
    lines = [(0, text) for text in texts if len(text) <= columns.MAX_ROW_CHARS]
    rows = [row.cells for row in rows_of(lines) if any(map(str.isalnum, "".join(row.cells)))]
    if any(columns.notation_column(*pair) is not None for pair in pairwise(rows)):
        return 0.92
    return 0.5 * any(is_data(cells) or columns.names_coordinates(cells) for cells in rows)


FORMAT = Format(name="table", resemblance=resemblance, from_lines=read)

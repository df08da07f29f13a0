"""A board in characters. The plain form reads back as a `diagram` or `codejam` file."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from doublecross.games import DotsAndBoxes, Game, Tomek
from doublecross.games.lattice import stick_at
from doublecross.games.moves import Move
from doublecross.games.notation import column_letters, player_letter
from doublecross.games.setup import describe_board
from doublecross.render import check_drawable

Role: TypeAlias = Literal["plain", "label", "note", "marked", "first", "second"]
_PLAYER_ROLES: dict[int | None, Role] = {1: "first", 2: "second"}


class Span(NamedTuple):
    """A run of characters, with what it shows so that a terminal can colour it."""

    text: str
    role: Role = "plain"


def board_text(game: Game) -> str:
    if isinstance(game, Tomek):
        return "\n".join(game.to_rows())
    lines = ["".join(span.text for span in line).rstrip() for line in board_spans(game)]
    return "\n".join([*lines, caption(game)])


def caption(game: Game) -> str:
    if not game.is_over:
        state = f"{player_letter(game, game.player)} to move"
    elif isinstance(game, Tomek):
        state = game.status()
    else:
        last = game.player if game.extra_turn else 3 - game.player
        state = f"game over, {player_letter(game, last)} moved last"
    return f"{describe_board(game)}, {state}"


def board_spans(
    game: Game,
    *,
    labels: bool = False,
    notes: Mapping[Move, str] | None = None,
    marked: Collection[Move] = (),
) -> list[list[Span]]:
    """The lines of a board. `notes` are written on open sticks or empty cells."""
    if isinstance(game, DotsAndBoxes):
        lines = list(_boxes_spans(game, notes, marked))
    else:
        lines = list(_tomek_spans(game, notes, marked))
    if not labels:
        return lines
    margin = len(str(len(lines)))
    return [
        *([Span(" " * (margin + 1) + row, "label")] for row in _column_labels(lines[0])),
        *([Span(f"{y:>{margin}} ", "label"), *line] for y, line in enumerate(lines, 1)),
    ]


def _column_labels(columns: list[Span]) -> Iterator[str]:
    """Names of two letters are written downwards, since a column may be one character wide."""
    height = len(column_letters(len(columns) - 1))
    names = [column_letters(x).rjust(height) for x in range(len(columns))]
    for level in range(height):
        yield "".join(names[x][level].center(len(span.text)) for x, span in enumerate(columns))


def _boxes_spans(
    game: DotsAndBoxes, notes: Mapping[Move, str] | None, marked: Collection[Move]
) -> Iterator[list[Span]]:
    check_drawable(game)
    drawn, owners = set(game.sticks()), game.owners()
    dot_width = max(map(len, notes.values())) | 1 if notes else 1
    for y in range(2 * game.rows - 1):
        line = []
        for x in range(2 * game.cols - 1):
            width = dot_width + 2 if x % 2 else dot_width
            stick = stick_at(y, x)
            if y % 2 and x % 2:
                owner = owners.get((y // 2, x // 2))
                letter = player_letter(game, owner) if owner else ""
                line.append(Span(letter.center(width), _PLAYER_ROLES.get(owner, "plain")))
            elif y % 2 == x % 2:
                line.append(Span("+".center(width)))
            elif stick in drawn:
                ink = "|".center(width) if y % 2 else "-" * width
                line.append(Span(ink, "marked" if stick in marked else "plain"))
            else:
                note = notes.get(stick, "") if notes else ""
                line.append(Span(note.center(width), "marked" if stick in marked else "note"))
        yield line


def _tomek_spans(
    game: Tomek, notes: Mapping[Move, str] | None, marked: Collection[Move]
) -> Iterator[list[Span]]:
    for r, row in enumerate(game.to_rows()):
        line = []
        for c, mark in enumerate(row):
            note = notes.get((r, c)) if notes else None
            role: Role = "note" if note else _PLAYER_ROLES.get(".XO".find(mark), "plain")
            line.append(Span((note or mark).center(4), "marked" if (r, c) in marked else role))
        yield line

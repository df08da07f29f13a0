"""The players' totals over many reviews, as a table and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from operator import attrgetter

from doublecross.engine import PHASES, Line, Totals
from doublecross.games import Kind
from doublecross.render.escaping import printable

_LOST = {Kind.boxes: "Boxes lost", Kind.tomek: "Steps lost"}


def totals_json(totals: Totals) -> Iterator[dict[str, object]]:
    for board, player, phase, total in totals:
        yield board.as_json() | {"player": player, "phase": phase} | asdict(total)


def totals_text(totals: Totals) -> Iterator[str]:
    for board, lines in groupby(totals, attrgetter("board")):
        yield f"\nTotals of what is proven [{board}]"
        heading = ["Phase", "Moves", "Solved", "Best", "Wins kept", _LOST[board.game], "Per move"]
        named = [(line, _cells(line)) for line in lines]
        rows = [heading, *(cells for _, cells in named)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for line, cells in named:
            if line.phase == PHASES[0]:
                yield f"\n{printable(line.player)}"
                yield _aligned(heading, widths)
            yield _aligned(cells, widths)


def _cells(line: Line) -> list[str]:
    total = line.total
    kept = "-"
    if total.wins:
        # Rounded down, so that only a faultless player has 100%.
        kept = f"{total.wins_kept:,} of {total.wins:,} ({100 * total.wins_kept // total.wins}%)"
    best, lost, each = "-", "-", "-"
    if total.solved:
        best, lost = f"{total.best:,}", f"{total.boxes_lost:,}"
        each = f"{total.boxes_lost / total.solved:.2f}"
    return [line.phase, f"{total.moves:,}", f"{total.solved:,}", best, kept, lost, each]


def _aligned(cells: list[str], widths: list[int]) -> str:
    return "  ".join(["", cells[0].ljust(widths[0]), *map(str.rjust, cells[1:], widths[1:])])

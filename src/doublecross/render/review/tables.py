"""The title and the table rows that a review shows, both in the terminal and on its page."""

from doublecross.engine import Verdict
from doublecross.games import Kind
from doublecross.games.notation import move_name, signed
from doublecross.games.setup import describe_board
from doublecross.records.model import Record
from doublecross.render.escaping import printable
from doublecross.render.sides import sides_of

COLUMNS = ("No.", "By", "Move", "Value", "Best", "Worth", "Lost", "Mark")
ESTIMATE_COLUMNS = ("No.", "By", "Move", "Chances", "Margin", "Looks best", "Chances", "Doubt")
ESTIMATES_TITLE = "Estimates, not proven"
_TOMEK_RESULTS = {1: "win", 0: "draw", -1: "loss"}


def title_of(record: Record) -> str:
    first, second = (_introduced(record, side) for side in (0, 1))
    return f"{first} against {second}, {describe_board(record.game)}"


def _introduced(record: Record, side: int) -> str:
    """Return a player's name, with their colour and their mark in a box where those need saying."""
    name, mark, colour = (pair[side] for pair in sides_of(record))
    own = record.players[side].strip() if record.players else ""
    if name == colour.title() and own.casefold() != colour:
        return f'{name} ("{printable(own)}")' if own else name
    shows_mark = name.upper().startswith(mark) or name.endswith(f"({mark})")
    signs = [colour] * bool(record.colours) + [mark] * (not shows_mark)
    return f"{name} ({', '.join(signs)})" if signs else name


def table_row(record: Record, verdict: Verdict) -> list[str]:
    kind, better = record.game.kind, verdict.best_move if verdict.is_mistake else None
    best = _range(kind, verdict.best_value, verdict.best_lower, verdict.best_upper)
    # The move's own value can be proven while that of the best move is not.
    is_half_known = verdict.mark == "unknown" and verdict.value is not None
    return [
        *_move_cells(record, verdict),
        _range(kind, verdict.value, verdict.lower, verdict.upper),
        move_name(better) if better else "unproven" if is_half_known else "",
        best if better else "",
        str(verdict.boxes_lost or "") if kind is Kind.boxes else "",
        "" if is_half_known else verdict.mark,
    ]


def estimate_rows(record: Record, moves: list[Verdict]) -> list[list[str]]:
    """Return a table row for each estimated move. Its last cell is "?!" for a dubious move."""
    return [_estimate_row(record, v) for v in moves if v.expected is not None]


def _estimate_row(record: Record, verdict: Verdict) -> list[str]:
    chances, best_chances = (f"{e or 0:.0%}" for e in (verdict.expected, verdict.best_expected))
    better = verdict.likely_best_move if best_chances != chances else None
    return [
        *_move_cells(record, verdict),
        chances,
        f"{round(verdict.margin or 0, 1) + 0.0:+.1f}",
        *([move_name(better), best_chances] if better else ["", ""]),
        verdict.doubt or "",
    ]


def _move_cells(record: Record, verdict: Verdict) -> list[str]:
    name, spellings = move_name(verdict.move), record.spellings or []
    if len(spellings) == record.game.ply and (spelt := spellings[verdict.number - 1]) != name:
        name = f"{name} = {printable(spelt)}"
    return [str(verdict.number), sides_of(record).names[verdict.player - 1], name]


def _range(kind: Kind, value: int | None, lower: int | None, upper: int | None) -> str:
    word = signed if kind is Kind.boxes else _TOMEK_RESULTS.__getitem__
    if value is not None:
        return word(value)
    if lower is None or upper is None:
        return ""
    return word(lower) if lower == upper else f"{word(lower)} to {word(upper)}"

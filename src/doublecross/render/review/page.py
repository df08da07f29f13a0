"""A review as one self-contained HTML page."""

from collections.abc import Collection
from html import escape

from doublecross.engine import Review, Verdict
from doublecross.games.notation import count_of, move_name
from doublecross.records.model import Record
from doublecross.render import can_draw
from doublecross.render.explain.reasons import reason_lines
from doublecross.render.graph import Element, value_graph
from doublecross.render.review.summary import accuracy_sentence
from doublecross.render.review.tables import (
    COLUMNS,
    ESTIMATE_COLUMNS,
    ESTIMATES_TITLE,
    estimate_rows,
    table_row,
    title_of,
)
from doublecross.render.sides import sides_of
from doublecross.render.svg import board_svg
from doublecross.render.views.shapes import STRONG

_PLAYED, _BETTER = "#c2255c", "#0b63b6"
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #22262c; background: #fafaf8;
  max-width: 52rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }
h1 { font-size: 1.4rem; } h2 { font-size: 1.15rem; margin-top: 2rem; } h3 { margin: 0; }
svg { max-width: 100%; height: auto; }
.summary { background: #fff; border-left: 4px solid #c2255c; padding: .75rem 1rem; }
.mistake { display: flex; flex-wrap: wrap; gap: 0 1.5rem; align-items: center; margin: 1rem 0; }
.mistake div { flex: 1 1 16rem; }
.moves { overflow-x: auto; } table { border-collapse: collapse; width: 100%; }
th, td { padding: .2rem .5rem; text-align: left; border-bottom: 1px solid #e3e3df; }
.unknown { color: #6b7280; } .marked { background: #fdecf1; }
.graph { background: #fff; } .graph text { fill: #5b616b; font-size: 10px; }
.area { opacity: .3; } .axis, .hatch { stroke: #d3cfc7; stroke-width: .6; }
.curve { fill: none; stroke: #22262c; }
.estimate { fill: none; stroke: #6741c0; stroke-dasharray: 3 2; }
.estimated { color: #6741c0; } .doubted { background: #f1ecfc; }
.summary.estimated { border-left: 4px dashed #6741c0; }
.slip { fill: #fff; stroke: #c2255c; } .slip.decisive { fill: #c2255c; }
@media (min-width: 40rem) {
  .graph text { font-size: 6px; } .slip { r: 2px; } .slip.decisive { r: 3px; } }
"""


def review_page(record: Record, review: Review, players: Collection[int] = (1, 2)) -> str:
    """Return the page, which lists the moves and mistakes of `players`."""
    moves = [verdict for verdict in review.moves if verdict.player in players]
    title = escape(title_of(record))
    names, _, colours = sides_of(record)
    areas = "".join(
        f".area.player-{player} {{ fill: {STRONG[colour]}; }}\n"
        for player, colour in enumerate(colours, 1)
    )
    mistakes = [verdict for verdict in moves if verdict.is_mistake]
    estimates = estimate_rows(record, moves)
    rows = [(table_row(record, verdict), _row_style(verdict.mark)) for verdict in moves]
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title><style>{_STYLE}{areas}</style><main><h1>{title}</h1>",
            f'<p class="summary">{escape(review.summary)}</p>',
            *_estimated_note(review.estimate_summary, "summary estimated"),
            *(
                f"<p>{escape(accuracy_sentence(review.accuracy[player - 1], names))}</p>"
                for player in players
            ),
            f"<h2>The value for {escape(names[0])} after each move</h2>",
            _markup(value_graph(review.moves, names=names)),
            *_estimated_note("The dashed line is an estimate." if estimates else None, "estimated"),
            "<h2>Proven mistakes</h2>",
            *([_mistake(record, verdict) for verdict in mistakes] or ["<p>None.</p>"]),
            *_unsolved_note(review),
            *_estimates_section(estimates),
            "<h2>Every move</h2><p>Values are for the player who moved.</p>",
            *_table(COLUMNS, rows),
            "</main></html>\n",
        ]
    )


def _unsolved_note(review: Review) -> list[str]:
    unknown, total = sum(verdict.mark == "unknown" for verdict in review.moves), len(review.moves)
    share = f"{unknown} of {count_of(total, 'move')}"
    note = f"The search left {share} unsolved, and an unsolved move may be a mistake."
    return [f'<p class="unknown">{note}</p>'] if unknown else []


def _estimated_note(text: str | None, style: str) -> list[str]:
    return [f'<p class="{style}">{escape(text)}</p>'] if text else []


def _estimates_section(rows: list[list[str]]) -> list[str]:
    if not rows:
        return []
    styled = [(row, "estimated doubted" if row[-1] else "estimated") for row in rows]
    return [
        f"<h2>{ESTIMATES_TITLE}</h2>",
        "<p>Chances and margins are for the player who moved, and a tie counts half.</p>",
        *_table(ESTIMATE_COLUMNS, styled),
    ]


def _table(columns: tuple[str, ...], rows: list[tuple[list[str], str]]) -> list[str]:
    return [
        '<div class="moves"><table>',
        _row("th", list(columns), ""),
        *(_row("td", cells, style) for cells, style in rows),
        "</table></div>",
    ]


def _row_style(mark: str) -> str:
    return "unknown" if mark == "unknown" else "marked" if mark else ""


def _row(tag: str, cells: list[str], style: str) -> str:
    return f'<tr class="{style}">{"".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells)}</tr>'


def _mistake(record: Record, verdict: Verdict) -> str:
    number, mover, spelt, _, better, *_, mark = table_row(record, verdict)
    game, played = record.game, move_name(verdict.move)
    highlights = {verdict.move: _PLAYED, verdict.best_move or verdict.move: _BETTER}
    before, sides = game.at(verdict.number - 1), sides_of(record)
    picture = board_svg(before, highlights=highlights, sides=sides) if can_draw(game) else ""
    lines = reason_lines(before, verdict.reason, sides.names) if verdict.reason else []
    return (
        f'<section class="mistake" id="move-{number}">{picture}<div>'
        f"<h3>Move {number}: {escape(mover)} plays {played}{mark}</h3>"
        f'<p>Played: <b style="color:{_PLAYED}">{escape(spelt)}</b>. '
        f'Better: <b style="color:{_BETTER}">{better}</b>.</p>'
        f"<p>{escape(verdict.explanation or '')}</p>"
        f"{''.join(f'<p>{escape(line)}</p>' for line in lines)}</div></section>"
    )


def _markup(node: Element | str) -> str:
    """The graph as SVG, in which each mistake links to its section."""
    if isinstance(node, str):
        return escape(node)
    tag, attributes = node["tag"], node["attributes"]
    spelt = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    markup = f"<{tag}{spelt}>{''.join(map(_markup, node['children']))}</{tag}>"
    number = attributes.get("data-number")
    return f'<a href="#move-{number}">{markup}</a>' if number else markup

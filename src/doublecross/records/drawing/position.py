"""Makes a record of one drawing, and holds its caption against it."""

import re
from dataclasses import replace

from doublecross.games import DotsAndBoxes
from doublecross.games.boxes import Rule
from doublecross.games.notation import count_of
from doublecross.games.setup import Setup
from doublecross.records.drawing import rows
from doublecross.records.drawing.grid import doubts, label_warnings, read_grid
from doublecross.records.drawing.stack import Figure
from doublecross.records.drawing.turn import player_to_move
from doublecross.records.model import Line, LineError, Options, Record
from doublecross.records.statements import REPORT, Statements

_OUR_SCORE = re.compile(
    r'Score: A (?>(?:".*?" )?(\d{1,9}), B )(?:".*" )?(\d{1,9})(, \d+ box\w* open)?( \(decided\))?'
)
_PRSBOXES_FOOTER = re.compile(r"\s*+(?:=Analysis|Anything illegal in column one)", re.IGNORECASE)


def build(figure: Figure, options: Options) -> Record:
    has_footer = any(_PRSBOXES_FOOTER.match(text) for _, text in figure.above + figure.below)
    grid, caption = read_grid(figure), _read_caption(figure, reads_comments=not has_footer)
    is_prsboxes = grid.has_prsboxes_marks or has_footer
    warnings = grid.warnings + label_warnings(figure)
    if not (caption.about("size") or options.setup.rows or is_prsboxes):
        warnings += doubts(figure, grid)

    rule = caption.setup().rules or (Rule.classic if is_prsboxes else None)
    stated = Setup(rows=grid.rows, cols=grid.cols, rules=rule)
    options = replace(options, noted=Setup(rules=figure.title_rule))
    empty = options.new_game(stated, Setup(rules=Rule.classic if grid.marks_open_places else None))
    turn = player_to_move(grid, caption, empty.extra_turn, options.player, is_prsboxes)
    board = (grid.rows, grid.cols, empty.extra_turn)
    game = DotsAndBoxes.from_position(
        *board, sticks=grid.sticks, owners=grid.owners, player=turn.player
    )
    warnings += filter(None, [turn.doubt, *caption.warnings(game)])
    nobodys = [box for box, owner in grid.owners.items() if not owner]
    if nobodys and not caption.about("unowned"):
        others = f" (and so for {count_of(len(nobodys) - 1, 'more box')})" * (len(nobodys) > 1)
        warnings += [f"box {nobodys[0]} has four sides but no owner, and counts for nobody{others}"]
    assumed = options.gaps(stated) + ("turn",) * turn.is_assumed
    return Record(game, warnings=warnings, assumed=assumed)


def _read_caption(figure: Figure, reads_comments: bool) -> Statements:
    """The comments that PRsBoxes writes are not read, as they explain its file format."""
    below = figure.below
    if below and len(below[0][1].split()) > 2 and rows.is_column_labels(below[0][1]):
        below = below[1:]
    caption = Statements()
    for line, text in _unwrapped([at for at in figure.above + below if not rows.is_comment(at[1])]):
        if rows.is_ink(text) and not rows.has_words(text):
            raise LineError(line, "this looks like part of the drawing, but is outside its dots")
        if score := _OUR_SCORE.fullmatch(text.strip()):
            caption.read(line, f"{score[1]}-{score[2]}{score[3] or ''}")
        elif not (REPORT.match(text) or _PRSBOXES_FOOTER.match(text)):
            caption.read(line, text)
    comments = [at for at in figure.above + below if rows.is_comment(at[1])] + figure.comments
    for line, text in comments * reads_comments:
        caption.read(line, text[text.index("#") :])
    return caption


def _unwrapped(lines: list[Line]) -> list[Line]:
    """With a value that stands on the line below its label moved up to it."""
    joined: list[Line] = []
    for line, text in lines:
        if joined and joined[-1][1].endswith(":") and re.fullmatch(r"\s*+\w++\.?", text):
            joined[-1] = (joined[-1][0], f"{joined[-1][1]} {text.strip()}")
        else:
            joined.append((line, text))
    return joined

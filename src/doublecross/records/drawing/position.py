"""Makes a record of one drawing, and holds its caption against it."""

from collections.abc import Iterator

from doublecross.games import DotsAndBoxes
from doublecross.games.boxes import Rule, rule_of
from doublecross.games.notation import count_of
from doublecross.games.setup import Setup
from doublecross.records.drawing import rows
from doublecross.records.drawing.caption import Caption, read_caption
from doublecross.records.drawing.grid import Grid, doubts, label_warnings, read_grid
from doublecross.records.drawing.phrases import BOXES, DOTS, EITHER
from doublecross.records.drawing.stack import Figure
from doublecross.records.drawing.turn import player_to_move
from doublecross.records.model import LineError, Options, Record


def build(figure: Figure, options: Options) -> Record:
    grid = read_grid(figure)
    below = figure.below
    if below and len(below[0][1].split()) > 2 and rows.is_column_labels(below[0][1]):
        below = below[1:]
    caption = read_caption(figure.above + below)
    is_prsboxes = grid.has_prsboxes_marks or caption.has_prsboxes_footer
    warnings = [*caption.warnings(), *label_warnings(figure), *_size_warnings(caption, grid)]
    has_size = any(fact.topic == "size" for _, fact in caption.facts + caption.guesses)
    if not (has_size or options.setup.rows or is_prsboxes):
        warnings += doubts(figure, grid)

    choice = caption.choice("rule")
    rule = rule_of(True if is_prsboxes else None) if choice is None else rule_of(bool(choice))
    stated = Setup(rows=grid.rows, cols=grid.cols, rules=rule)
    empty = options.new_game(stated, Setup(rules=Rule.classic if grid.marks_open_places else None))
    turn = player_to_move(grid, caption, empty.extra_turn, options.player, is_prsboxes)
    game = DotsAndBoxes.from_position(
        grid.rows,
        grid.cols,
        empty.extra_turn,
        sticks=grid.sticks,
        owners=grid.owners,
        player=turn.player,
    )
    warnings += [turn.doubt] if turn.doubt else []
    warnings += _claim_warnings(caption, game)
    nobodys = [box for box, owner in grid.owners.items() if not owner]
    if nobodys and all(fact != ("unowned", (len(nobodys),)) for _, fact in caption.facts):
        others = f" (and so for {count_of(len(nobodys) - 1, 'more box')})" * (len(nobodys) > 1)
        warnings.append(
            f"box {nobodys[0]} has four sides but no owner, and counts for nobody{others}"
        )
    if figure.disputed_line and not caption.topics():
        warnings.append(
            f"line {figure.disputed_line} was taken as the caption of the drawing above it, "
            "so this one has none"
        )
    if figure.title_line and not (rule or options.setup.rules):
        warnings.append(
            f"the rule on line {figure.title_line} holds for the first drawing alone, "
            f"and this one was read under {game.rules}"
        )
    return Record(
        game, warnings=warnings, assumed=options.gaps(stated) + ("turn",) * turn.is_assumed
    )


def _size_warnings(caption: Caption, grid: Grid) -> Iterator[str]:
    """A wrong size is an error, unless it has no unit and so may be no size at all."""
    dots, boxes = (grid.rows, grid.cols), (grid.rows - 1, grid.cols - 1)
    fitting = {DOTS: [dots], BOXES: [boxes], EITHER: [dots, boxes]}
    for line, (topic, value) in caption.facts + caption.guesses:
        if topic == "size" and value[:2] not in fitting[value[2]]:
            unit = {DOTS: " dots", BOXES: " boxes"}.get(value[2], "")
            cause = (
                f"the caption says {value[0]}x{value[1]}{unit}, "
                f"but the drawing has {grid.rows}x{grid.cols} dots"
            )
            if value[0] > grid.rows and value[1] in (grid.cols, grid.cols - 1):
                cause += " (two empty lines end a drawing)"
            if unit:
                raise LineError(line, cause)
            yield f"line {line}: {cause}"


def _claim_warnings(caption: Caption, game: DotsAndBoxes) -> Iterator[str]:
    scores = game.scores()
    shown = "the drawing shows {}-{}".format(*scores)
    unowned = (game.rows - 1) * (game.cols - 1) - game.open_boxes - sum(scores)
    winner = game.winner() if game.decided_at is not None else None
    # "B wins 3-1" puts the winner's points first.
    names_b = any(fact == ("winner", (2,)) for _, fact in caption.facts)
    for line, (topic, value) in caption.facts:
        if topic == "score" and value not in (scores, names_b and scores[::-1]):
            yield f"line {line}: the caption's score is {value[0]}-{value[1]}, but {shown}"
        elif topic == "points" and value[1] != scores[value[0] - 1]:
            claim = f"gives {' AB'[value[0]]} {count_of(value[1], 'box')}"
            yield f"line {line}: the caption's score {claim}, but {shown}"
        elif topic == "open" and value[0] != game.open_boxes:
            claim = f"has {count_of(value[0], 'box')} open"
            yield f"line {line}: the caption {claim}, but the drawing {game.open_boxes}"
        elif topic == "unowned" and value[0] != unowned:
            claim = f"has {count_of(value[0], 'box')} for nobody"
            yield f"line {line}: the caption {claim}, but the drawing {unowned}"
        elif topic == "winner" and value[0] != winner:
            claim = ("a tie", "A wins", "B wins")[value[0]]
            undecided = " and is not decided" * (winner is None)
            yield f"line {line}: the caption says {claim}, but {shown}{undecided}"
        elif topic == "over" and not game.is_over:
            yield f"line {line}: the caption says that the game is over, but sticks are open"

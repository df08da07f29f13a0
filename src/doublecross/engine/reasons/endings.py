"""Finds the reason for a mistake, by comparing how the game ends after it and after a better move.

docs/method/reasons.md has the method.
"""

from dataclasses import replace

from doublecross.engine.chains import Chain, Shape
from doublecross.engine.reasons.lines import Line
from doublecross.engine.reasons.model import Ending, Reason, ReasonKind
from doublecross.games import DotsAndBoxes, Game
from doublecross.games.lattice import boxes_beside
from doublecross.games.moves import Cell, Move


def reason_from(position: Game, played: Line, best: Line) -> Reason:
    """Compare two lines from this position, of which the first is proven to be worse."""
    ends = [_after(position, line.moves) for line in (played, best)]
    reason = Reason(
        kind="result",
        player=position.player,
        line=played.moves,
        scores=_final_scores(position, ends[0], played),
        best_line=best.moves,
        best_scores=_final_scores(position, ends[1], best),
        upper=played.upper,
        best_lower=best.lower,
        exact=played.lower == played.upper and best.lower == best.upper,
    )
    is_classic = isinstance(position, DotsAndBoxes) and position.extra_turn
    if not (is_classic and reason.exact and all(end.is_over for end in ends)):
        return reason
    assert isinstance(position, DotsAndBoxes)
    worse, better = ending_of(position, played.moves), ending_of(position, best.moves)
    kind = _kind(position, played.moves[0], worse, better)
    return replace(
        reason,
        kind=kind,
        boxes=_spoken_of(kind, worse),
        best_boxes=_spoken_of(kind, better),
        ending=worse,
        best_ending=better,
    )


def _after(position: Game, moves: list[Move]) -> Game:
    game = position.copy()
    for move in moves:
        game.play(move)
    return game


def _final_scores(position: Game, end: Game, line: Line) -> tuple[int, int] | None:
    if end.is_over or not isinstance(position, DotsAndBoxes):
        return end.scores()
    if line.lower != line.upper:
        return None
    # The line stops short, but its exact value still says how the boxes are shared.
    boxes = sum(position.scores()) + position.open_boxes
    own, other = (boxes + line.lower) // 2, (boxes - line.lower) // 2
    return (own, other) if position.player == 1 else (other, own)


def ending_of(position: DotsAndBoxes, moves: list[Move]) -> Ending:
    """Describe a line that runs to the end of a classic game."""
    game, mover = position.copy(), position.player
    turns: list[list[Cell]] = [[]]  # The boxes taken in each turn.
    chains: list[Chain] = []
    offered = opener = opened_after = opening_turn = scores_then = None
    is_forced = False
    for number, move in enumerate(moves):
        assert len(move) == 4
        player = game.player
        if game.play(move):
            beside = boxes_beside(move, game.rows, game.cols)
            turns[-1] += [box for box in beside if game.owner(*box)]
            continue
        game.undo()
        shape = Shape(game)
        chain = shape.unopened_chain_at(move)
        if number == 0:
            offered = chain
        if chain and chain.is_long:
            if not chains:
                opener, opened_after, scores_then = player, number, game.scores()
                opening_turn = len(turns) - 1
                is_forced = not shape.safe_sticks() and all(c.is_long for c in shape.chains())
            chains.append(chain)
        game.play(move)
        turns.append([])
    in_chains = {box for chain in chains for box in chain.boxes}
    others = sorted(box for turn in turns for box in turn if box not in in_chains)
    return Ending(
        taken=turns[0],
        given=turns[1] if len(turns) > 1 else [],
        offered=offered,
        chains=chains,
        opener=opener,
        opened_after=opened_after,
        opening_turn=opening_turn,
        scores_then=scores_then,
        is_forced=is_forced,
        from_chains=sum(game.owner(*box) == mover for box in in_chains),
        others=others,
        from_others=sum(game.owner(*box) == mover for box in others),
    )


def _kind(position: DotsAndBoxes, move: Move, worse: Ending, better: Ending) -> ReasonKind:
    """Name the first difference between the endings that accounts for the loss."""
    mover = position.player
    loses_control = worse.opener != better.opener and (
        worse.opener == mover or better.opener == 3 - mover
    )
    # Either the move takes too little, or it takes too much and so must open a long chain.
    if Shape(position).captures():
        takes_too_much = loses_control and len(worse.taken) > len(better.taken)
        if worse.gain < better.gain or takes_too_much:
            return "captures"
    opened, instead = worse.offered, better.offered
    if opened and opened.is_long and (not instead or _size(instead) != _size(opened)):
        return "opens_long_chain"
    is_at_an_end = opened and len(opened.boxes) == 2 and move != opened.sticks[1]
    if is_at_an_end and not worse.given and instead and len(instead.boxes) == 2 and better.given:
        return "handout"
    in_chains = _lead(better.from_chains, better.chain_boxes)
    in_chains -= _lead(worse.from_chains, worse.chain_boxes)
    elsewhere = _lead(better.from_others, better.others) - _lead(worse.from_others, worse.others)
    if loses_control and in_chains > 0:
        return "who_opens"
    return "which_chains" if in_chains >= elsewhere else "short_chains"


def _size(chain: Chain) -> tuple[int, bool]:
    return len(chain.boxes), chain.is_loop


def _lead(own: int, boxes: list[Cell]) -> int:
    return 2 * own - len(boxes)


def _spoken_of(kind: ReasonKind, ending: Ending) -> list[Cell]:
    offered = ending.offered.boxes if ending.offered else []
    first_chain = ending.chains[0].boxes if ending.chains else []
    boxes = {
        "captures": ending.taken + ending.given,
        "opens_long_chain": offered + first_chain,
        "handout": offered,
        "who_opens": offered + first_chain,
        "which_chains": ending.chain_boxes,
        "short_chains": ending.others,
    }
    return sorted(set(boxes[kind]))

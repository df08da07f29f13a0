"""Plays a move out to the end of the game, with moves that keep what is proven of it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from doublecross.engine import book
from doublecross.engine.book.lines import line_through_book
from doublecross.engine.chains import Shape
from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.play.casual import casual_moves
from doublecross.engine.proof.prover import Bounds, Prover
from doublecross.games import DotsAndBoxes, Game
from doublecross.games.moves import Move

# With this few links a search costs about a millisecond, so a line can afford to be choosy.
_MOST_LINKS_TO_CHOOSE = 18
_NATURAL_MOVES_TRIED = 4


class Line(NamedTuple):
    """Moves from a position, and the bounds on the first one's value for its player."""

    moves: list[Move]
    lower: int
    upper: int


def played_out(prover: Prover[Any], start: Game, begun: Line, limit: Limit) -> Line:
    """Finish a line, or take it as far as the limit allows.

    Each player makes a move that keeps their own lower bound, so the line ends within the bounds
    of `begun`, and is best play if they meet. Any later moves of `begun` must be best play. They
    save a search, and are followed until a more natural move proves as good.
    """
    moves = begun.moves[:1]
    with suppress(LimitReachedError):
        for move in _moves_after(prover, start, begun, limit):
            moves.append(move)
    return begun._replace(moves=moves)


def _moves_after(prover: Prover[Any], start: Game, begun: Line, limit: Limit) -> Iterator[Move]:
    game, (move, *known_moves), lower, upper = start.copy(), *begun
    find_move, has_tried_book = prover.move_finder(start), False
    while True:
        mover = game.player
        game.play(move)
        if game.is_over:
            return
        limit.check()
        if game.player != mover:
            lower, upper = -upper, -lower
        is_cheap = _is_cheap(game)
        if not (known_moves or is_cheap or has_tried_book) and lower == upper:
            known_moves, has_tried_book = line_through_book(game, lower, limit), True
        if known_moves:
            move = known_moves.pop(0)
        else:
            known = _known_bounds(prover, game, lower, upper, is_cheap, limit)
            if known.move and known.lower >= lower:
                move = known.move
            elif lower <= prover.trivial_bounds(game).lower:
                move = casual_moves(game)[0]
            else:
                move = find_move(game, lower, limit)
            lower, upper = max(lower, known.lower), min(upper, known.upper)
        if is_cheap and (plainer := _natural_or(prover, game, move, lower, limit)) != move:
            move, known_moves = plainer, []
        yield move


def _is_cheap(game: Game) -> bool:
    if not isinstance(game, DotsAndBoxes) or game.open_sticks <= _MOST_LINKS_TO_CHOOSE:
        return True
    return Shape(game).link_count() <= _MOST_LINKS_TO_CHOOSE


def _known_bounds(
    prover: Prover[Any], game: Game, lower: int, upper: int, is_cheap: bool, limit: Limit
) -> Bounds:
    if lower == upper:
        return book.look_up(game) or prover.bounds_to_start_from(game, limit)
    if not is_cheap:
        return prover.first_bounds(game, limit)
    solved = prover.trivial_bounds(game)
    prover.solve(game, solved, limit, lower)
    return solved


def _natural_or(prover: Prover[Any], game: Game, move: Move, value: int, limit: Limit) -> Move:
    """Prefer a move that a person would think of, if one is as good as this one."""
    natural: Sequence[Move] = casual_moves(game)
    if move in natural:
        return move
    tried = natural[:_NATURAL_MOVES_TRIED]
    return next((other for other in tried if prover.achieves(game, other, value, limit)), move)

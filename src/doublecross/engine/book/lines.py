"""Best play through the opening book, as far as a position that the solver finishes quickly."""

from collections.abc import Iterator

from doublecross.engine.book.file import has_book, look_up
from doublecross.engine.chains import Shape
from doublecross.engine.limits import Limit
from doublecross.engine.proof.prover import value_for
from doublecross.games import DotsAndBoxes, Game
from doublecross.games.moves import Move

_FEWEST_LINKS = 28  # The book ends here.
_MOST_POSITIONS = 80


def line_through_book(game: Game, value: int, limit: Limit) -> list[Move]:
    """Return best moves from a position of this value: the longest run that a short search finds.

    The book holds only the positions that its own moves can lead to. But a position has many best
    moves, and some order of them usually joins one of the book's lines.
    """
    longest: list[Move] = []
    waiting, seen = [(game, value)], set[str]()
    while waiting and len(seen) < _MOST_POSITIONS and has_book(game):
        position, value = waiting.pop()
        if (code := position.code()) in seen:
            continue
        seen.add(code)
        limit.check()
        line = list(position.history[game.ply :])
        assert isinstance(position, DotsAndBoxes)
        if Shape(position).link_count() < _FEWEST_LINKS:
            return line
        longest = max(longest, line, key=len)
        waiting += _after_best_moves(position, value)
    return longest


def _after_best_moves(game: Game, value: int) -> Iterator[tuple[Game, int]]:
    """Yield the book's own move last, so that it is tried first."""
    known = look_up(game)
    own = known.move if known else None
    for move in [*(m for m in game.legal_moves() if m != own), *filter(None, [own])]:
        later = game.after(move)
        needed = value_for(later.player, game.player, value)
        if move == own or ((found := look_up(later)) and found.lower == needed):
            yield later, needed

"""Move numbers: the order that they give, and whether they agree with whose turn it was."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, product

from doublecross.records.lists.listing import Listed
from doublecross.records.model import LineError


def in_order(moves: list[Listed]) -> list[Listed]:
    numbered = [(move.number, move.line) for move in moves if move.number is not None]
    if all(before[0] <= after[0] for before, after in pairwise(numbered)):
        return moves
    lines: dict[int, int] = {}
    for number, line in numbered:
        # Sorting may or may not have reversed the rows that share a number.
        if number in lines:
            cause = f"move number {number} is used again (first on line {lines[number]})"
            raise LineError(line, f"{cause}, and out of order, so the order of play is not certain")
        lines[number] = line
    if moves[0].number is None:
        raise LineError(moves[0].line, "the move numbers are out of order, and this move has none")
    keys = _inherited([move.number for move in moves])
    return [move for _, move in sorted(zip(keys, moves, strict=True), key=lambda pair: pair[0])]


def _inherited(numbers: Sequence[int | None]) -> Iterator[int]:
    """A move with no number of its own stands under the one before it."""
    current = -1
    for number in numbers:
        current = current if number is None else number
        yield current


def gap_in(moves: list[Listed]) -> LineError | None:
    if _count_moves([move.number for move in moves]):
        return None
    numbered = [(move.number, move.line) for move in moves if move.number is not None]
    if moves[0].number not in (None, 0, 1):
        cause = f"the move numbers start at {moves[0].number}, not 0 or 1, so moves are missing"
        return LineError(moves[0].line, cause)
    for (before, _), (after, line) in pairwise(numbered):
        if after > before + 1:
            cause = f"the move numbers jump from {before} to {after}, so {before + 1} is missing"
            return LineError(line, cause)
    return None


def _count_moves(numbers: Sequence[int | None]) -> bool:
    """Whether each number is its move's place in the game, counted from 0 or from 1."""
    offsets = {number - place for place, number in enumerate(numbers) if number is not None}
    return offsets <= {0} or offsets == {1}


def first_misfit(numbers: Sequence[int | None], movers: Sequence[int]) -> int | None:
    """The place of the move at which the numbers cease to count moves, turns or pairs of either."""
    given = [number for number in numbers if number is not None]
    # With consecutive numbers, several moves under the last one claim to be a turn.
    open_ended = len(given) > 1 and given[-1] == given[-2] + 1 and numbers[-1] is None
    if _count_moves(numbers) and not open_ended:
        return None
    turns = list(accumulate((one != next_ for one, next_ in pairwise(movers)), initial=0))
    stated = list(_inherited(numbers))
    misfits = []
    for counts, size, start in product((range(len(movers)), turns), (1, 2), (0, 1)):
        wrong = (at for at, n in enumerate(stated) if n not in (-1, counts[at] // size + start))
        if (misfit := next(wrong, None)) is None:
            return None
        misfits.append(misfit)
    return max(misfits)

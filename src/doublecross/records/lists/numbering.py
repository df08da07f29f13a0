"""Move numbers: the order that they give, and whether they agree with whose turn it was."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from doublecross.records.lists.listing import Listed, Listing
from doublecross.records.model import LineError


def split_games(listing: Listing) -> list[Listing]:
    """Part a listing where its numbers start again."""
    games: list[list[Listed]] = [[]]
    first = last = None
    for move in listing.moves:
        if move.number is not None:
            if first is None:
                first = move.number
            elif first <= 1 and move.number == first != last:
                games.append([])
            last = move.number
        games[-1].append(move)
    if len(games) == 1:
        return [listing]
    warning = (
        f"the move numbers start again on line {games[1][0].line}, "
        f"so the list was read as {len(games):,} games"
    )
    parts = [Listing(moves[0].line, moves, [], listing.event, [warning]) for moves in games]
    parts[0].warnings += listing.warnings
    ends = list(accumulate(map(len, games)))
    # Results stand after their games, unless the first stands before any move.
    find = bisect_right if listing.results and not listing.results[0][0] else bisect_left
    for place, result in listing.results:
        parts[min(find(ends, place), len(parts) - 1)].results.append((place, result))
    return parts


def in_order(listing: Listing, warnings: list[str]) -> list[Listed]:
    moves = _sorted(listing.moves)
    if gap := _gap(moves):
        if not listing.numbers_are_row_labels:
            raise gap
        warnings.append(f"line {gap.line}: {gap}")
    return moves


def _sorted(moves: list[Listed]) -> list[Listed]:
    numbered = [(move.number, move.line) for move in moves if move.number is not None]
    if all(before[0] <= after[0] for before, after in pairwise(numbered)):
        return moves
    lines: dict[int, int] = {}
    for number, line in numbered:
        # Sorting may or may not have reversed the rows that share a number.
        if number in lines:
            raise LineError(
                line,
                f"the move numbers are out of order and {number} is used again (first on line "
                f"{lines[number]}), so the order of play is not certain",
            )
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


def _gap(moves: list[Listed]) -> LineError | None:
    if _count_moves([move.number for move in moves]):
        return None
    numbered = [(move.number, move.line) for move in moves if move.number is not None]
    if moves[0].number not in (None, 0, 1):
        return LineError(
            moves[0].line,
            f"the move numbers start at {moves[0].number}, not 0 or 1, so moves are missing",
        )
    for (before, _), (after, line) in pairwise(numbered):
        if after > before + 1:
            return LineError(
                line, f"the move numbers jump from {before} to {after}, so {before + 1} is missing"
            )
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
    for counts in (range(len(movers)), turns):
        for size in (1, 2):
            for start in (0, 1):
                wrong = (
                    place
                    for place, number in enumerate(stated)
                    if number not in (-1, counts[place] // size + start)
                )
                if (misfit := next(wrong, None)) is None:
                    return None
                misfits.append(misfit)
    return max(misfits)

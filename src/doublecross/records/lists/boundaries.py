"""Where one game of a list or a table ends, and the next begins."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from doublecross.games.notation import count_of
from doublecross.records.lists.listing import AFTER_HEADING, Listed, Listing

# Long lines of separate games would almost surely repeat a stick within so many moves.
_LONG_GAME = 24


def split_games(listing: Listing, sticks: int, game_a_line: bool) -> Iterator[Listing]:
    """Part a listing at its headings, or else by its numbers, or else by its layout.

    `sticks` is how many the board has.
    """
    moves, doubt = listing.moves, None
    starts = [at for at, move in enumerate(moves) if at and move.gap == AFTER_HEADING]
    starts = [at for at in starts if moves[at].number in (None, 0, 1)]
    if not starts and any(move.number is not None for move in moves):
        starts = _restarts(moves)
        doubt = f"line {moves[starts[0]].line}: the move numbers start again" if starts else None
    elif not starts:
        starts, doubt = _starts_by_layout(moves, sticks, game_a_line)
    if doubt:
        games = count_of(len(starts) + 1, "game")
        remedy = 'to be sure, number the moves and give each game a heading such as "Game 2"'
        listing.warnings.append(f"{doubt}; the list was read as {games} ({remedy})")
    if not starts:
        yield listing
        return
    for part in _cut(listing, starts):
        yield from split_games(part, sticks, game_a_line)


def _restarts(moves: list[Listed]) -> list[int]:
    numbered = [(place, move.number) for place, move in enumerate(moves) if move.number is not None]
    first = numbered[0][1]
    return [at for (_, last), (at, number) in pairwise(numbered) if last != number == first <= 1]


def _starts_by_layout(
    moves: list[Listed], sticks: int, game_a_line: bool
) -> tuple[list[int], str | None]:
    """The places at which other games start, and the doubt that is left."""
    lines = [place for place, move in enumerate(moves) if place and move.gap]
    # In a double-spaced file one empty line means nothing.
    spacing = min((moves[place].gap for place in lines), default=1)
    paragraphs = [place for place in lines if moves[place].gap > spacing]
    # No box is closed in the first three moves, so a line that has two of them is not a turn.
    is_flowing = any(not move.gap and not move.mover for move in moves[1:4])
    if game_a_line and not all(move.gap for move in moves[1:]):
        return lines, None
    starts = paragraphs or (lines if is_flowing else [])
    if not starts:
        return [], None
    repeats = len(moves) - len({_stick_key(move) for move in moves})
    is_long = len(moves) >= max(_LONG_GAME, 6 * len(lines)) and not (paragraphs or repeats)
    if is_long or (len(moves) == sticks and repeats <= 1):
        return [], None
    is_apart = moves[starts[0]].gap > 1
    if is_apart and (repeats or game_a_line):
        return starts, None
    doubt = f"line {moves[starts[0]].line}: another game may start here"
    if repeats:
        return starts, f"{doubt}, and a stick is drawn twice"
    return (starts if is_apart and is_flowing else []), doubt


def _stick_key(move: Listed) -> object:
    if move.stick is None or isinstance(move.stick, str):
        return str(move.stick).lower()
    return frozenset((tuple(move.stick[:2]), tuple(move.stick[2:])))


def _cut(listing: Listing, starts: list[int]) -> list[Listing]:
    moves, edges = listing.moves, [0, *starts, len(listing.moves)]
    parts = [
        replace(listing, line=moves[start].line, moves=moves[start:end], notes=[], warnings=[])
        for start, end in pairwise(edges)
    ]
    parts[0].warnings = listing.warnings
    for note in listing.notes:
        index = bisect_right(starts, note.place)
        parts[index].notes.append(note._replace(place=note.place - edges[index]))
    return parts

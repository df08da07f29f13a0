"""Finds the positions that a board's book needs, and proves each."""

import math
from collections.abc import Iterator
from typing import cast

from doublecross.engine import (
    BookEntry,
    Bounds,
    Limit,
    Root,
    Shape,
    TimeSlice,
    keys_for,
    mtdf,
    slice_searcher,
    strings_of,
)
from doublecross.games import DotsAndBoxes
from doublecross.games.moves import Stick

# A position with fewer links is solved well within the default time for a move.
FEWEST_LINKS = 28
# Every position with up to this many sticks drawn is in the book, whoever played them.
ANY_OPENING = 3
_SHORT_SEARCH = 1 / 500  # As a share of a time slice.
_EXPORT_NOTHING = 2**50


class Compiler:
    """Searches all positions with the empty board's link masks, so that they share one table."""

    def __init__(
        self, rows: int, cols: int, known: dict[int, BookEntry], memory_mb: int, threads: int
    ) -> None:
        self._empty, self._keys = DotsAndBoxes(rows, cols, True), keys_for(rows, cols)
        self._known, self._threads = known, threads
        self._sticks, ends = strings_of(self._empty)
        root = Root(tuple(ends), extra_turn=True)
        self._searcher = slice_searcher(root, memory_mb)

    def lines(self, fewest_links: int) -> Iterator[BookEntry]:
        """Yield each position that can arise while one player follows the book."""
        # A breadth-first search, ply by ply. Each maps a key to a guess at its margin: `ours`
        # where the book's player is to move, and `theirs` where the other is.
        ours, theirs = {0: 0}, {0: 0}
        while ours or theirs:
            next_ours: dict[int, int] = {}
            next_theirs: dict[int, int] = {}
            for key, guess in sorted((ours | theirs).items()):
                game = self._game_of(key)
                if Shape(game).link_count() < fewest_links:
                    continue
                entry = self._entry(key, guess, next_theirs)
                yield entry
                if key in ours:
                    best = self._keys.sticks[entry.stick]
                    self._follow(game, [best], entry.margin, next_ours, next_theirs)
                if key in theirs:
                    moves = list(game.legal_moves())
                    self._follow(game, moves, entry.margin, next_theirs, next_ours)
            ours, theirs = next_ours, next_theirs

    def openings(self, most_drawn: int) -> Iterator[BookEntry]:
        level = {0: 0}
        for _ in range(most_drawn + 1):
            following: dict[int, int] = {}
            for key, guess in sorted(level.items()):
                entry, game = self._entry(key, guess, {}), self._game_of(key)
                yield entry
                self._follow(game, list(game.legal_moves()), entry.margin, following, following)
            level = following

    def _game_of(self, key: int) -> DotsAndBoxes:
        game = self._empty.copy()
        for stick in self._keys.drawn_in(key):
            game.play(stick)
        return game

    def _follow(
        self,
        game: DotsAndBoxes,
        moves: list[Stick],
        margin: int,
        same_mover: dict[int, int],
        other_mover: dict[int, int],
    ) -> None:
        for move in moves:
            later = game.after(move)
            key = self._keys.key_of(later.history)
            if later.player == game.player:
                same_mover[key] = margin - game.open_boxes + later.open_boxes
            else:
                other_mover[key] = max(-margin, other_mover.get(key, -margin))

    def _entry(self, key: int, guess: int, preferred: dict[int, int]) -> BookEntry:
        """Of the best moves, one that leads to a `preferred` key keeps the book small."""
        if key not in self._known:
            game = self._game_of(key)
            margin, best = self._solve(game, guess)
            for move in game.legal_moves() if preferred else ():
                later = game.after(move)
                if later.player != game.player and self._keys.key_of(later.history) in preferred:
                    answer = self._search(later, 2 - margin, length=_SHORT_SEARCH)
                    if answer and -answer[0] >= margin:
                        best = move
                        break
            self._known[key] = BookEntry(key, margin, self._keys.sticks.index(best))
        return self._known[key]

    def _solve(self, game: DotsAndBoxes, guess: int) -> tuple[int, Stick]:
        def search(beta: int) -> tuple[int, Stick]:
            answer = self._search(game, beta, needs_stick=True)
            assert answer
            return answer[0], self._sticks[answer[1]]

        # The lower bound starts below any margin, so that some search has to find a move.
        bounds = Bounds(-game.open_boxes - 2, game.open_boxes)
        for _ in mtdf(search, bounds, guess, step=2):
            pass
        return bounds.lower, cast(Stick, bounds.move)

    def _search(
        self, game: DotsAndBoxes, beta: int, needs_stick: bool = False, length: float = math.inf
    ) -> tuple[int, int] | None:
        drawn = set(game.history)
        sticks = sum(1 << index for index, stick in enumerate(self._sticks) if stick not in drawn)
        time_slice = TimeSlice(sticks, beta, needs_stick, length, _EXPORT_NOTHING)
        return self._searcher.search(time_slice, Limit(threads=self._threads)).answer

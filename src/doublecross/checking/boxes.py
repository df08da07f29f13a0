"""The `find_winner` problem: its answers, its text, and the ways to make a game simpler."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations
from random import Random
from typing import IO

from doublecross.checking.boxes_cases import BoxesCases
from doublecross.checking.problem import INVALID, Case, Problem, without_runs
from doublecross.games import DotsAndBoxes
from doublecross.games.boxes import play_all
from doublecross.games.lattice import sides_of
from doublecross.games.moves import MOVE_ERRORS, Cell

_FEW_MOVES, _FEW_BOXES = 24, 8


class BoxesProblem(Problem):
    answers = (0, 1, 2)

    def __init__(self, empty: DotsAndBoxes, with_invalid: bool = False) -> None:
        self._empty, self._with_invalid = empty, with_invalid

    def _kinds(self, rng: Random) -> Iterator[Iterator[Case]]:
        cases = BoxesCases(self._empty, rng)
        yield from cases.valid_kinds()
        if self._with_invalid:
            yield cases.invalid_games()

    def answer(self, case: Case) -> int | str:
        game, fault = self.position(case)
        return INVALID if fault else game.winner()

    def position(self, case: Case) -> tuple[DotsAndBoxes, str | None]:
        game = self._empty.copy()
        try:
            play_all(game, list(case))
        except MOVE_ERRORS as error:
            return game, str(error)
        return game, None

    def size(self, case: Case) -> tuple[int, ...]:
        sticks = [move for move in case if _is_four_integers(move)]
        backwards = sum(stick[:2] > stick[2:] for stick in sticks)
        return len(case), backwards, sum(abs(number) for stick in sticks for number in stick)

    def variants(self, case: Case) -> Iterator[Case]:
        is_valid = self.answer(case) != INVALID
        for variant in self._changed(case):
            if (self.answer(variant) != INVALID) == is_valid:
                yield variant

    def _changed(self, case: Case) -> Iterator[Case]:
        closed = list(self.position(case)[0].owners())
        yield from _only_around(closed, case)
        yield from without_runs(case)
        for length in range(1, len(case)):
            yield case[:length]
        for boxes in without_runs(closed):
            yield from _only_around(list(boxes), case)
        # Taking one move away changes who plays the rest, and taking one box away changes who
        # leads. Taking two away often changes neither.
        if len(closed) <= _FEW_BOXES:
            for pair in combinations(closed, 2):
                yield from _only_around([box for box in closed if box not in pair], case)
        if len(case) <= _FEW_MOVES:
            for first, second in combinations(range(len(case)), 2):
                yield case[:first] + case[first + 1 : second] + case[second + 1 :]
        if case and all(map(_is_four_integers, case)):
            yield from _tidied(case)

    def write(self, cases: Iterable[Case], count: int, stream: IO[str]) -> None:
        stream.writelines(json.dumps(case, separators=(",", ":")) + "\n" for case in cases)

    def answer_in(self, line: str, number: int) -> int | str | None:
        with suppress(ValueError):
            return int(line)
        return None


def _is_four_integers(move: tuple[object, ...]) -> bool:
    return len(move) == 4 and set(map(type, move)) == {int}


def _forwards(move: Case) -> Case:
    return min(move, move[2:] + move[:2]) if _is_four_integers(move) else move


def _only_around(boxes: list[Cell], case: Case) -> Iterator[Case]:
    """Keep only the sides of these boxes: first alone, then with each box's closer unchanged."""
    sides = {side for box in boxes for side in sides_of(box)}
    yield tuple(move for move in case if _forwards(move) in sides)
    kept: list[Case] = []
    for at, move in enumerate(case):
        if _forwards(move) in sides:
            kept += case[at - (at - len(kept)) % 2 : at + 1]
    yield tuple(kept)


def _tidied(case: Case) -> Iterator[Case]:
    """Put the sticks' dots in reading order, or slide the game towards the top left."""
    yield tuple(map(_forwards, case))
    for at, move in enumerate(case[:_FEW_MOVES]):
        yield (*case[:at], _forwards(move), *case[at + 1 :])
    top, left = (min(min(move[axis::2]) for move in case) for axis in (0, 1))
    for up, across in ((top, left), (top, 0), (0, left), (1, 0), (0, 1)):
        yield tuple((r1 - up, c1 - across, r2 - up, c2 - across) for r1, c1, r2, c2 in case)

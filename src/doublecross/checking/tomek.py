"""Code Jam's Tic-Tac-Toe-Tomek. As the contest promises, every board comes from a real game."""

from collections.abc import Iterable, Iterator
from itertools import combinations, permutations, product
from random import Random
from typing import IO

from doublecross.checking.problem import Case, Problem
from doublecross.games import Tomek
from doublecross.games.tomek import LINES, SIZE, lines_in
from doublecross.records.formats import codejam
from doublecross.records.model import Record

Marks = dict[int, str]
"""Marks by cell, where the cells are numbered from 0 to 15 in reading order."""

_CELLS = range(SIZE * SIZE)
_LINES = [tuple(cell for cell in _CELLS if line >> cell & 1) for line in LINES]
_WILD_PLACES: list[Marks] = [{}, *({cell: "T"} for cell in _CELLS)]
_TRIES = 300


class TomekProblem(Problem):
    answers = ("X won", "O won", "Draw", "Game has not completed")

    def _kinds(self, rng: Random) -> Iterator[Iterator[Case]]:
        yield iter([_rows({})])
        for kind in (_wins, _full_wins, _no_winner, _near_misses, _false_lines, _two_lines):
            yield filter(None, kind(rng))

    def answer(self, case: Case) -> str:
        return Tomek.from_rows(case).status()

    def position(self, case: Case) -> tuple[Tomek, None]:
        return Tomek.from_rows(case), None

    def size(self, case: Case) -> tuple[int, ...]:
        return (len(_CELLS) - "".join(case).count("."),)

    def variants(self, case: Case) -> Iterator[Case]:
        marks = {cell: mark for cell, mark in enumerate("".join(case)) if mark != "."}
        for count in (2, 1, 3):
            for gone in combinations(marks, count):
                rows = _rows({cell: mark for cell, mark in marks.items() if cell not in gone})
                if _is_reachable(rows):
                    yield rows

    def write(self, cases: Iterable[Case], count: int, stream: IO[str]) -> None:
        # `write_games` would hold every board in memory, to count them first.
        stream.write(f"{count}\n")
        stream.writelines(codejam.write(Record(Tomek.from_rows(rows))) + "\n" for rows in cases)

    def answer_in(self, line: str, number: int) -> str | None:
        words = line.split()
        return " ".join(words[2:]) if words[:2] == ["Case", f"#{number}:"] else None


def _wins(rng: Random) -> Iterator[Case | None]:
    """Each line wins for each player, with the T in each cell or absent."""
    for line, mark, wild in product(_LINES, "XO", _WILD_PLACES):
        yield _board(rng, dict.fromkeys(line, mark) | wild, [line])


def _full_wins(rng: Random) -> Iterator[Case | None]:
    """The winning move fills the board. It is X's if there is a T, and otherwise O's."""
    for line in _LINES:
        for cell in (*line, *rng.sample([cell for cell in _CELLS if cell not in line], 4)):
            yield _board(rng, dict.fromkeys(line, "X") | {cell: "T"}, [line], is_full=True)
        yield _board(rng, dict.fromkeys(line, "O"), [line], is_full=True)


def _two_lines(rng: Random) -> Iterator[Case | None]:
    """The winning move makes two lines at once."""
    crossing = [(one, other) for one, other in combinations(_LINES, 2) if {*one} & {*other}]
    for one, other in rng.sample(crossing, 20):
        marks = dict.fromkeys(one + other, rng.choice("XO")) | rng.choice(_WILD_PLACES)
        yield _board(rng, marks, [one, other])


def _no_winner(rng: Random) -> Iterator[Case | None]:
    """Games that have not begun, draws, and games with one cell left."""
    for wild in _WILD_PLACES:
        yield _rows(wild)
        yield from (_board(rng, wild, [], is_full=True) for _ in range(3))
    for cell in _CELLS:
        for wild in ({}, *rng.sample(_WILD_PLACES, 2)):
            yield _board(rng, wild | {cell: "."}, [], is_full=True)


def _near_misses(rng: Random) -> Iterator[Case | None]:
    """Each cell of each line is empty or the opponent's, with and without a T in the line."""
    for line, (mark, other) in product(_LINES, permutations("XO")):
        for gap, blocker in product(line, (".", other)):
            marks = dict.fromkeys(line, mark) | {gap: blocker}
            yield _board(rng, marks, [])
            yield _board(rng, marks | {rng.choice([c for c in line if c != gap]): "T"}, [])


def _false_lines(rng: Random) -> Iterator[Case | None]:
    """Four marks that would be a line if the board wrapped round, or that make a square."""
    shapes = {
        tuple(sorted((start + step * at) % len(_CELLS) for at in range(SIZE)))
        for start, step in product(_CELLS, (1, SIZE - 1, SIZE + 1))
    }
    shapes |= {
        tuple(SIZE * r + (c + slope * r) % SIZE for r in range(SIZE))
        for c, slope in product(range(SIZE), (1, -1))
    }
    shapes |= {(0, 1, 4, 5), (5, 6, 9, 10), (0, 3, 12, 15)}
    for shape, mark in product(sorted(shapes - set(_LINES)), "XO"):
        yield _board(rng, dict.fromkeys(shape, mark) | rng.choice([{}, *_WILD_PLACES]), [])


def _board(
    rng: Random, marks: Marks, lines: list[tuple[int, ...]], is_full: bool = False
) -> Case | None:
    """Add random marks until a game could reach the board, and just these lines are complete."""
    free = [cell for cell in _CELLS if cell not in marks]
    xs, os = (list(marks.values()).count(mark) for mark in "XO")
    for _ in range(_TRIES):
        total = xs + os + (len(free) if is_full else rng.randint(0, len(free)))
        more_xs, more_os = (total + 1) // 2 - xs, total // 2 - os
        if min(more_xs, more_os) < 0:
            continue
        added = zip(rng.sample(free, len(free)), "X" * more_xs + "O" * more_os, strict=False)
        rows = _rows(marks | dict(added))
        if _is_reachable(rows) and _complete_lines("".join(rows)) == lines:
            return rows
    return None


def _complete_lines(cells: str) -> list[tuple[int, ...]]:
    held = (sum(1 << at for at in _CELLS if cells[at] in marks) for marks in ("XT", "OT"))
    return [_LINES[LINES.index(line)] for mask in held for line in lines_in(mask)]


def _rows(marks: Marks) -> Case:
    cells = "".join(marks.get(cell, ".") for cell in _CELLS)
    return tuple(cells[at : at + SIZE] for at in _CELLS[::SIZE])


def _is_reachable(rows: Case) -> bool:
    try:
        Tomek.from_rows(rows, strict=True)
    except ValueError:
        return False
    return True

"""What checking needs to know about a game's programming problem."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import IO, Any, TypeVar

from doublecross.games import Game

T = TypeVar("T")

Case = tuple[Any, ...]
"""One input: the moves of a game of Dots and Boxes, or the four rows of a Tomek board."""

INVALID = "invalid"
"""The right answer to a case that a solution should refuse."""


class Problem(ABC):
    answers: tuple[int | str, ...]
    """Every answer that a valid case can have."""

    def cases(self, seed: int) -> Iterator[Case]:
        """Yield cases for ever, in rounds. Each round covers every kind of case afresh."""
        rng = Random(seed)
        while True:
            kinds = [list(kind) for kind in self._kinds(rng)]
            for kind in kinds:
                rng.shuffle(kind)
            # The kinds are spread evenly, so that even a short run of cases has some of each.
            spread = [(at / len(kind), case) for kind in kinds for at, case in enumerate(kind)]
            yield from (case for _, case in sorted(spread, key=lambda pair: pair[0]))

    def is_answer(self, value: object) -> bool:
        """Whether it is one of `answers`. Although `True == 1`, it is not a player's number."""
        return type(value) in (int, str) and value in self.answers

    @abstractmethod
    def _kinds(self, rng: Random) -> Iterator[Iterator[Case]]:
        """Yield one round's cases, kind by kind. The first kind is the simplest case alone."""

    @abstractmethod
    def answer(self, case: Case) -> int | str: ...

    @abstractmethod
    def position(self, case: Case) -> tuple[Game, str | None]:
        """Return the game as far as it is valid and, if the case is invalid, the reason."""

    @abstractmethod
    def size(self, case: Case) -> tuple[int, ...]:
        """Return a key that sorts first the cases that a person finds easier to follow."""

    @abstractmethod
    def variants(self, case: Case) -> Iterator[Case]:
        """Yield cases like this one, boldest change first. They are valid only if it is."""

    @abstractmethod
    def write(self, cases: Iterable[Case], count: int, stream: IO[str]) -> None:
        """Write `count` cases as a program reads them."""

    @abstractmethod
    def answer_in(self, line: str, number: int) -> int | str | None:
        """Return the answer in a program's line for case `number`, or None if it has none."""


def without_runs(items: Sequence[T]) -> Iterator[tuple[T, ...]]:
    """Yield the items without each half, each quarter and so on, dropping later ones first."""
    length = len(items)
    while length > 1:
        length = (length + 1) // 2
        for start in reversed(range(0, len(items), length)):
            yield (*items[:start], *items[start + length :])

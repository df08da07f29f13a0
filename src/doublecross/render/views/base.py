"""What a game's view supplies to the drawings and the sentences."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

from doublecross.games.moves import Move
from doublecross.games.notation import Names
from doublecross.render.sides import Sides

Role: TypeAlias = Literal["plain", "label", "note", "marked", "first", "second"]
PLAYER_ROLES: dict[int | None, Role] = {1: "first", 2: "second"}


class Span(NamedTuple):
    """A run of characters, with what it shows so that a terminal can colour it."""

    text: str
    role: Role = "plain"


class View(ABC):
    tie: ClassVar[str]
    """The game's own word for an even result: "a tie" or "a draw"."""
    margin_unit: ClassVar[str | None] = None
    """What a winning margin is counted in, such as "box", or None if wins have no margin."""

    def can_draw(self) -> bool:
        return True

    def unclaimed(self) -> int:
        """How many points are still to be won."""
        return 0

    def status(self) -> str | None:
        """Return the result in the game's standard words, such as Code Jam's, if it has any."""
        return None

    def bare_text(self) -> str | None:
        """Return the board in the game's standard text form, if it has one."""
        return None

    @abstractmethod
    def ending(self, names: Names) -> str:
        """What a finished game's caption says in place of whose turn it is."""

    @abstractmethod
    def result_json(self, case: int | None) -> dict[str, Any]:
        """The fields of a result that only this game has."""

    @abstractmethod
    def squares(self) -> tuple[int, int]:
        """The board's boxes or cells, down and across."""

    @abstractmethod
    def spans(
        self, notes: Mapping[Move, str] | None, marked: Collection[Move]
    ) -> Iterator[list[Span]]: ...

    @abstractmethod
    def shapes(self, highlights: Mapping[Move, str], sides: Sides) -> Iterator[str]: ...

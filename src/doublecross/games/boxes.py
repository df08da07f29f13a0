"""A live game of Dots and Boxes."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Any, Self

from doublecross.games.base import Game, Kind
from doublecross.games.errors import IllegalMoveError, brief
from doublecross.games.lattice import DEFAULT_DOTS, Lattice, check_dots
from doublecross.games.moves import (
    MOVE_ERRORS,
    Cell,
    LegalMoves,
    MoveLike,
    Stick,
    as_integer,
    as_player,
    numbered,
)
from doublecross.games.notation import as_stick, move_name
from doublecross.games.stick_table import StickTable, stick_table


class Rule(StrEnum):
    alternate = "alternate"
    classic = "classic"


class Opening(StrEnum):
    swedish = "swedish"
    icelandic = "icelandic"


RULES = tuple(map(str, Rule))  # Indexed by extra_turn.
MAX_OPENING_DOTS = 10_000


def check_extra_turn(value: object) -> bool:
    # A rule's name is truthy whichever rule it names, so truthiness is not enough.
    if value not in (True, False):
        raise ValueError(f"extra_turn must be True or False, not {brief(value)}")
    return bool(value)


def rule_of(extra_turn: bool | None) -> Rule | None:
    return None if extra_turn is None else Rule(RULES[check_extra_turn(extra_turn)])


class DotsAndBoxes(Game):
    """A game on `rows` x `cols` dots. With `extra_turn`, whoever closes a box moves again.

    Two games are equal when they stand at the same position under the same rule, however
    they came to it.
    """

    kind = Kind.boxes

    def __init__(
        self, rows: int = DEFAULT_DOTS, cols: int = DEFAULT_DOTS, extra_turn: bool = False
    ) -> None:
        self._lattice = Lattice(check_dots(rows, "rows"), check_dots(cols, "cols"))
        self._extra_turn = check_extra_turn(extra_turn)
        self._player = 1
        self._owners: dict[int, int] = {}
        self._unowned: frozenset[int] = frozenset()
        self._scores = [0, 0]
        self._played: list[int] = []
        self._movers = bytearray()
        self._decided_at: int | None = None

    @classmethod
    def from_position(
        cls,
        rows: int = DEFAULT_DOTS,
        cols: int = DEFAULT_DOTS,
        extra_turn: bool = False,
        *,
        sticks: Iterable[MoveLike] = (),
        owners: Mapping[Cell, int] | None = None,
        player: int = 1,
    ) -> Self:
        """Start from a position, where history and undo then begin.

        `owners` maps every closed box, and no other, to its player, or to 0 if it counts for
        nobody. Whether play from an empty board could reach the position is not checked.
        """
        game = cls(rows, cols, extra_turn)
        game._player = as_player(player, "the player to move")
        lattice = game._lattice
        closed: set[int] = set()
        for number, stick in enumerate(sticks, 1):
            try:
                closed.update(lattice.draw(lattice.check(*as_stick(stick))))
            except MOVE_ERRORS as error:
                raise type(error)(f"starting stick {number}: {error}") from None
        nobodys = set()
        for box, owner in (owners or {}).items():
            place = lattice.place_of_box(box)
            if place not in closed:
                raise ValueError(f"box {lattice.box(place)} has an owner but not four sides")
            if as_integer(owner) == 0:
                nobodys.add(place)
                continue
            game._owners[place] = as_player(owner, f"the owner of box {lattice.box(place)}")
            game._scores[game._owners[place] - 1] += 1
        game._unowned = frozenset(nobodys)
        if unowned := closed - game._owners.keys() - nobodys:
            raise ValueError(f"box {lattice.box(min(unowned))} has four sides but no owner")
        game._note_if_decided()
        return game

    @classmethod
    def from_opening(
        cls, name: str, rows: int = DEFAULT_DOTS, cols: int = DEFAULT_DOTS, extra_turn: bool = False
    ) -> Self:
        """Start with the whole rim drawn ("swedish"), or its left and bottom ("icelandic")."""
        if name not in tuple(Opening):
            raise ValueError(f"the opening must be swedish or icelandic, not {brief(name)}")
        rows, cols = check_dots(rows, "rows"), check_dots(cols, "cols")
        if max(rows, cols) > MAX_OPENING_DOTS:
            raise ValueError(f"an opening is drawn on at most {MAX_OPENING_DOTS} dots a side")
        if name == "swedish" and rows == cols == 2:
            raise ValueError("the swedish opening needs more than one box")
        rim_rows = [0, rows - 1] if name == "swedish" else [rows - 1]
        rim_cols = [0, cols - 1] if name == "swedish" else [0]
        rim = [(r, c, r, c + 1) for r in rim_rows for c in range(cols - 1)]
        rim += [(r, c, r + 1, c) for c in rim_cols for r in range(rows - 1)]
        return cls.from_position(rows, cols, extra_turn, sticks=rim)

    @property
    def rows(self) -> int:
        return self._lattice.rows

    @property
    def cols(self) -> int:
        return self._lattice.cols

    @property
    def extra_turn(self) -> bool:
        return self._extra_turn

    @property
    def rules(self) -> str:
        """The rule's name: "classic" or "alternate"."""
        return RULES[self._extra_turn]

    @property
    def ply(self) -> int:
        return len(self._played)

    @property
    def history(self) -> list[Stick]:
        return [self._lattice.stick(place) for place in self._played]

    @property
    def movers(self) -> list[int]:
        return list(self._movers)

    @property
    def is_over(self) -> bool:
        return len(self._lattice.drawn) == self._lattice.stick_count

    @property
    def lead(self) -> int:
        return self._scores[self._player - 1] - self._scores[2 - self._player]

    @property
    def decided_at(self) -> int | None:
        return self._decided_at

    @property
    def open_boxes(self) -> int:
        """How many boxes are not closed yet."""
        return (self.rows - 1) * (self.cols - 1) - len(self._owners) - len(self._unowned)

    @property
    def open_sticks(self) -> int:
        """How many sticks are not drawn yet."""
        return self._lattice.stick_count - len(self._lattice.drawn)

    def move(self, r1: int, c1: int, r2: int, c2: int) -> int:
        """Draw the stick between two dots, and return how many boxes it gains."""
        try:
            place = self._lattice.check(r1, c1, r2, c2)
        except MOVE_ERRORS as error:
            cause = IllegalMoveError("the game is already over") if self.is_over else error
            raise numbered(cause, self.ply + 1) from None
        return self._score(place)

    def play(self, move: MoveLike) -> int:
        try:
            plain: Any = type(move) in (list, tuple) and len(move) == 4 and move
            r1, c1, r2, c2 = plain or as_stick(move)
        except MOVE_ERRORS as error:
            raise numbered(error, self.ply + 1) from None
        return self.move(r1, c1, r2, c2)

    def undo(self) -> Stick:
        if not self._played:
            raise IllegalMoveError("there is no move to undo")
        if self._decided_at == len(self._played):
            self._decided_at = None
        place = self._played.pop()
        self._player = self._movers.pop()
        for box in self._lattice.closed_beside(place):
            self._scores[self._owners.pop(box) - 1] -= 1
        self._lattice.erase(place)
        return self._lattice.stick(place)

    def legal_moves(self) -> LegalMoves[Stick]:
        lattice = self._lattice

        def generate() -> Iterator[Stick]:
            return filter(lattice.is_open, lattice.maybe_open())

        return LegalMoves(
            generate,
            lambda: self.open_sticks,
            lambda move: lattice.check(*as_stick(move)),
        )

    def name_of(self, move: MoveLike) -> str:
        r1, c1, r2, c2 = as_stick(move)
        self._lattice.check(r1, c1, r2, c2, may_be_drawn=True)
        return move_name((r1, c1, r2, c2))

    def scores(self) -> tuple[int, int]:
        return (self._scores[0], self._scores[1])

    def winner(self) -> int:
        """Who owns more boxes as things stand, or 0."""
        first, second = self._scores
        return 0 if first == second else 1 if first > second else 2

    def owner(self, r: int, c: int) -> int | None:
        """Who owns the box whose top-left dot is (r, c)."""
        return self._owners.get(self._lattice.place_of_box((r, c)))

    def owners(self, *, unowned: bool = False) -> dict[Cell, int]:
        """Every owned box with its owner; with `unowned`, also 0 for each that is nobody's."""
        owners = self._owners | dict.fromkeys(self._unowned, 0) if unowned else self._owners
        return {self._lattice.box(place): owner for place, owner in owners.items()}

    def sticks(self) -> list[Stick]:
        """Every drawn stick, those of the starting position too, sorted."""
        return sorted(map(self._lattice.stick, self._lattice.drawn))

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._lattice = self._lattice.copy()
        twin._owners = self._owners.copy()
        twin._scores = self._scores.copy()
        twin._played = self._played.copy()
        twin._movers = self._movers.copy()
        return twin

    def _score(self, place: int) -> int:
        mover = self._player
        closed = self._lattice.draw(place)
        self._played.append(place)
        self._movers.append(mover)
        if closed:
            for box in closed:
                self._owners[box] = mover
            self._scores[mover - 1] += len(closed)
            self._note_if_decided()
        if not (closed and self._extra_turn):
            self._player = 3 - mover
        return len(closed)

    def _score_all(self, places: list[int], table: StickTable) -> None:
        """`_score` for each of a game's checked sticks, from the empty board."""
        boxes, open_sides = table.boxes, table.open_sides.copy()
        owners, scores, movers = self._owners, self._scores, self._movers
        mover, extra_turn, open_boxes = self._player, self._extra_turn, self.open_boxes
        for place in places:
            movers.append(mover)
            first, second = boxes[place]
            open_sides[first] = left_in_first = open_sides[first] - 1
            open_sides[second] = left_in_second = open_sides[second] - 1
            if not (left_in_first and left_in_second):
                if not left_in_first:
                    owners[first] = mover
                if not left_in_second:
                    owners[second] = mover
                closed = 1 if left_in_first or left_in_second else 2
                scores[mover - 1] += closed
                open_boxes -= closed
                if abs(scores[0] - scores[1]) > open_boxes or not open_boxes:
                    self._decided_at = self._decided_at or len(movers)
                if extra_turn:
                    continue
            mover = 3 - mover
        self._player, self._played = mover, places
        self._lattice.drawn.update(places)

    def _note_if_decided(self) -> None:
        lead = abs(self._scores[0] - self._scores[1])
        if self._decided_at is None and (lead > self.open_boxes or self.is_over):
            self._decided_at = len(self._played)

    def _position(self) -> tuple[object, ...]:
        to_move = None if self.is_over else self._player
        return (self.rows, self.cols, self._extra_turn, to_move, self._lattice.drawn, self._owners)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DotsAndBoxes):
            return NotImplemented
        return self._position() == other._position()

    def __reduce__(self) -> tuple[object, ...]:
        # A pickle holds a position and moves, not private fields, so later releases can load it.
        start = self.at(0)
        owners = start.owners(unowned=True)
        position = {"sticks": start.sticks(), "owners": owners, "player": start.player}
        return (
            _unpickle,
            (type(self), self.rows, self.cols, self._extra_turn, position, self.history),
        )

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"player {self._player} to move"
        return (
            f"<DotsAndBoxes {self.rows}x{self.cols} dots, {self.rules}, {len(self._played)} moves, "
            f"{self._scores[0]}-{self._scores[1]}, {state}>"
        )


def play_all(game: Game, moves: list[Any]) -> None:
    """`game.play` for each move, but several times as fast for a plain game on an empty board."""
    if type(game) is DotsAndBoxes and not game._lattice.drawn:
        # A few moves would not repay making the table of a board not seen before.
        table = stick_table(game.rows, game.cols) if 4 * len(moves) >= game.open_sticks else None
        if table and (places := table.places_of(moves)):
            game._score_all(places, table)
            return
    for move in moves:
        game.play(move)


def lattice_of(game: DotsAndBoxes) -> Lattice:
    """For reading the sticks of a huge game one by one."""
    return game._lattice


def _unpickle(
    cls: type[DotsAndBoxes],
    rows: int,
    cols: int,
    extra_turn: bool,
    position: dict[str, Any],
    moves: list[Stick],
) -> DotsAndBoxes:
    game = cls.from_position(rows, cols, extra_turn, **position)
    for move in moves:
        game.move(*move)
    return game

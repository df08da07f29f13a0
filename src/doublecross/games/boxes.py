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
    """Who moves after a box is closed: the other player (`alternate`) or the same (`classic`)."""

    alternate = "alternate"
    classic = "classic"


class Opening(StrEnum):
    """A traditional starting position. See `DotsAndBoxes.from_opening`."""

    swedish = "swedish"
    icelandic = "icelandic"


RULES = tuple(map(str, Rule))  # Indexed by extra_turn.
MAX_OPENING_DOTS = 10_000


def check_extra_turn(value: object) -> bool:
    """Return a caller's `extra_turn` as a `bool`, or raise `ValueError`."""
    # A rule's name is truthy whichever rule it names, so truthiness is not enough.
    if value not in (True, False):
        raise ValueError(f"extra_turn must be True or False, not {brief(value)}")
    return bool(value)


def rule_of(extra_turn: bool | None) -> Rule | None:
    """Return the rule that `extra_turn` stands for, or None if it was not given."""
    return None if extra_turn is None else Rule(RULES[check_extra_turn(extra_turn)])


class DotsAndBoxes(Game):
    """A game of Dots and Boxes.

    Two players take turns to draw a *stick*: a line between two neighbouring dots. Whoever draws
    the fourth side of a box owns it, and whoever owns more boxes at the end wins. A dot is `(row,
    column)`, counted from `(0, 0)` at the top left, and a stick is its two dots, `(r1, c1, r2,
    c2)`.

    :param rows: The number of rows of dots, which is one more than the rows of boxes.
    :param cols: The number of columns of dots.
    :param extra_turn: If true, a player who closes a box moves again: the `classic` rule. By
        default the turn passes after every move: the `alternate` rule.

    >>> game = DotsAndBoxes(2, 3, extra_turn=True)
    >>> [game.play(move) for move in ["b1", "a2", "b3", "c2"]]
    [0, 0, 0, 1]
    >>> print(game)
    +---+   +
    | B |
    +---+   +
    1x2 boxes (2x3 dots), classic, B to move

    A drawing calls player 1 A and player 2 B. Two games are equal when they have the same position
    and rule, whatever moves led there.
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
        """Make a game that starts from a position. Its history is empty.

        `rows`, `cols` and `extra_turn` are as for a new game. Whether play from an empty board
        could reach the position is not checked.

        :param sticks: The sticks that are already drawn, as integers or in notation.
        :param owners: The owner of every closed box, by the box's top-left dot: 1, 2, or 0 if the
            box counts for nobody.
        :param player: The player to move.
        :raises ValueError: if a closed box has no owner, or an open box has one.

        >>> box = ["b1", "a2", "c2", "b3"]
        >>> game = DotsAndBoxes.from_position(2, 3, sticks=box, owners={(0, 0): 2})
        >>> game.scores(), game.ply
        ((0, 1), 0)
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
        """Make a game that starts with some of the board's edge already drawn.

        :param name: "swedish" draws the whole edge, and "icelandic" its left and bottom sides. The
            other arguments are as for a new game.

        >>> DotsAndBoxes.from_opening("icelandic", 2, 2).sticks()
        [(0, 0, 1, 0), (1, 0, 1, 1)]
        """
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
        """The number of rows of dots, which is one more than the rows of boxes."""
        return self._lattice.rows

    @property
    def cols(self) -> int:
        """The number of columns of dots, which is one more than the columns of boxes."""
        return self._lattice.cols

    @property
    def extra_turn(self) -> bool:
        """Whether a player who closes a box moves again."""
        return self._extra_turn

    @property
    def rules(self) -> str:
        """The rule: "classic" with `extra_turn`, and "alternate" without it."""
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
        """Draw the stick between the dots `(r1, c1)` and `(r2, c2)`, in either order.

        Return how many boxes it closes: 0, 1 or 2. A move that is refused changes nothing.

        >>> DotsAndBoxes().move(0, 0, 0, 1)
        0

        :raises MalformedMoveError: if the two dots are not neighbours.
        :raises IllegalMoveError: if the stick is off the board or already drawn.
        """
        try:
            place = self._lattice.check(r1, c1, r2, c2)
        except MOVE_ERRORS as error:
            cause = IllegalMoveError("the game is already over") if self.is_over else error
            raise numbered(cause, self.ply + 1) from None
        return self._score(place)

    def play(self, move: MoveLike) -> int:
        """Do as `move` does, for a stick given as one sequence or in notation (see `name_of`).

        >>> game = DotsAndBoxes(2, 2)
        >>> [game.play(move) for move in [(0, 0, 0, 1), [0, 0, 1, 0], "b3", "c2"]]
        [0, 0, 0, 1]
        """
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
        """Return how many boxes player 1 owns, and how many player 2 owns."""
        return (self._scores[0], self._scores[1])

    def winner(self) -> int:
        """Return the player who owns more boxes, or 0 if they own as many as each other.

        It answers for an unfinished game too, so check `is_over` if you need the final result.
        """
        first, second = self._scores
        return 0 if first == second else 1 if first > second else 2

    def owner(self, r: int, c: int) -> int | None:
        """Return the player who owns the box whose top-left dot is `(r, c)`, or None.

        >>> game = from_code("boxes_1x2_classic_x1xx1x1_B1_B")
        >>> game.owner(0, 0), game.owner(0, 1)
        (2, None)
        """
        return self._owners.get(self._lattice.place_of_box((r, c)))

    def owners(self, *, unowned: bool = False) -> dict[Cell, int]:
        """Return the owner of each owned box, by the box's top-left dot.

        :param unowned: Also list, with the owner 0, the closed boxes that count for nobody. Only a
            starting position can have those.

        >>> from_code("boxes_1x2_classic_x1xx1x1_B1_B").owners()
        {(0, 0): 2}
        """
        owners = self._owners | dict.fromkeys(self._unowned, 0) if unowned else self._owners
        return {self._lattice.box(place): owner for place, owner in owners.items()}

    def sticks(self) -> list[Stick]:
        """Return every drawn stick, sorted. Unlike `history`, it includes the starting ones."""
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
        """Do as `_score` does for each stick of a checked game, starting from the empty board."""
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
    """Play each move in turn. From an empty board, this is several times as fast as a loop."""
    if type(game) is DotsAndBoxes and not game._lattice.drawn:
        # A few moves would not repay making the table of a board not seen before.
        table = stick_table(game.rows, game.cols) if 4 * len(moves) >= game.open_sticks else None
        if table and (places := table.places_of(moves)):
            game._score_all(places, table)
            return
    for move in moves:
        game.play(move)


def lattice_of(game: DotsAndBoxes) -> Lattice:
    """Return a game's lattice, so that a huge game's sticks can be read without listing them."""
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

"""Games of Dots and Boxes that are hard to referee.

A solution only names the winner, so a miscounted box shows only if the score is close. Most of
these games are therefore steered, or cut short, to end level or one box apart.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

from doublecross.checking.problem import Case, T
from doublecross.games import DotsAndBoxes
from doublecross.games.boxes import lattice_of, play_all
from doublecross.games.lattice import boxes_beside, sides_of
from doublecross.games.moves import Cell, Stick

# A board with more boxes than this is never filled. Its games are played on a patch of it.
_MOST_BOXES, _PATCH_SIDE = 1024, 8
# The number of cases of each kind is chosen so that a round on 9x9 dots has under 1,000.
_USUAL_BOXES, _USUAL_INNER_STICKS = 64, 112


class BoxesCases:
    def __init__(self, empty: DotsAndBoxes, rng: Random) -> None:
        self._empty, self._rng = empty, rng
        self._height, self._width = empty.rows - 1, empty.cols - 1

    def valid_kinds(self) -> Iterator[Iterator[Case]]:
        yield iter([()])
        for kind in (
            self._single_boxes,
            self._two_boxes_at_once,
            self._close_finishes,
            self._cut_short,
            self._near_misses,
            self._no_box_closed,
            self._routs_and_comebacks,
            self._chains,
        ):
            yield map(self._with_ends_swapped, kind())

    def invalid_games(self) -> Iterator[Case]:
        """Yield games that have one invalid move each: alone, last, or among valid moves."""
        rng = self._rng
        for move in self._never_sticks():
            # It is tried alone, since in a game it may be refused only for clashing with a stick.
            yield (move,)
            if rng.random() < 0.5:
                sticks = self._shuffled_sticks()
                before = rng.choice([rng.randint(1, len(sticks)), len(sticks) - 1])
                yield (*sticks[:before], move, *sticks[before : rng.choice([before, len(sticks)])])
        for is_swapped, place in product((False, True), range(6)):
            sticks = self._shuffled_sticks()
            before = (1, 2, 4, len(sticks) // 2, len(sticks) - 1, len(sticks))[place]
            for again in (sticks[0], sticks[before - 1]):
                move = _swapped(again) if is_swapped else again
                yield (*sticks[:before], move, *sticks[before : rng.choice([before, len(sticks)])])

    def _never_sticks(self) -> Iterator[Case]:
        bottom, right = self._height, self._width
        r, c = self._rng.randrange(bottom), self._rng.randrange(right)
        pairs_of_dots = [
            (r, c, r, c),
            (r, c, r + 1, c + 1),
            (r, c + 1, r + 1, c),
            # These are too long. In the last two, the signed steps add up to one.
            (r, 0, r, 2),
            (0, c, 2, c),
            (0, 1, 2, 0),
            (1, 0, 0, 2),
            # At each edge, one stick pokes out of the board and one lies just outside it.
            *[(-1, c, 0, c), (-1, c, -1, c + 1), (r, -1, r, 0), (r, -1, r + 1, -1)],
            *[(bottom, c, bottom + 1, c), (bottom + 1, c, bottom + 1, c + 1)],
            *[(r, right, r, right + 1), (r, right + 1, r + 1, right + 1)],
            # The dots of this one are neighbours if the rows are laid end to end.
            (r, right, r + 1, 0),
        ]
        for move in pairs_of_dots:
            yield from (move, _swapped(move))
        yield from [(r, c, r), (r, c, r, c + 1, 0), (r, c, r, c + 0.5), (r, c, r, "x")]

    def _single_boxes(self) -> Iterator[list[Stick]]:
        """Each box, closed by each of its sides."""
        for box, last in product(self._some_boxes(), range(4)):
            game = self._empty.copy()
            self._close(game, [box], self._rng.randint(1, 2), sides_of(box)[last])
            yield game.history

    def _two_boxes_at_once(self) -> Iterator[list[Stick]]:
        """Each stick that can close two boxes does so, against one other box and against two."""
        sticks = [stick for stick in _sides(self._some_boxes()) if len(self._beside(stick)) == 2]
        for stick, against in product(self._shuffled(sticks)[:_USUAL_INNER_STICKS], (1, 2)):
            game, player, pair = self._empty.copy(), self._rng.randint(1, 2), self._beside(stick)
            others = [box for box in self._shuffled(self._patch()) if box not in pair][:against]
            for boxes in self._shuffled([pair, *([box] for box in others)]):
                if boxes is pair:
                    self._close(game, pair, player, stick)
                else:
                    self._close(game, boxes, 3 - player)
            yield game.history

    def _near_misses(self) -> Iterator[list[Stick]]:
        """Three sides of a box with the sticks near it, and outlines that are not boxes."""
        for r, c in self._some_boxes():
            near = product(range(r - 1, r + 2), range(c - 1, c + 2))
            sticks = _sides(box for box in near if self._is_on_board(box))
            sticks.remove(self._rng.choice(sides_of((r, c))))
            yield self._while_under(4, [s for s in sides_of((r, c)) if s in sticks] + sticks)
        patch = self._patch()
        for height, width in ((1, 2), (2, 1), (2, 2), (self._height, self._width)):
            top, left = patch[0]
            inside = [(r, c) for r, c in patch if r - top < height and c - left < width]
            counts = Counter(side for box in inside for side in sides_of(box))
            yield [stick for stick, count in counts.items() if count == 1]
        yield [stick for stick in _sides(patch) if stick[0] == stick[2]]
        yield [stick for stick in _sides(patch) if stick[1] == stick[3]]
        yield from ([side] for side in sides_of(patch[-1]))

    def _no_box_closed(self) -> Iterator[list[Stick]]:
        """Boards as full as they can be without a box, where any box that is counted shows."""
        for _ in self._times(20):
            yield self._while_under(4, self._shuffled_sticks())

    def _cut_short(self) -> Iterator[list[Stick]]:
        for _ in self._times(40):
            yield from self._cuts(self._shuffled_sticks())

    def _close_finishes(self) -> Iterator[list[Stick]]:
        """Full games: ties, the narrowest wins, and those whose last stick changes the result."""
        groups: dict[object, list[list[Stick]]] = {}
        for _ in self._times(300):
            sticks, game = self._shuffled_sticks(), self._empty.copy()
            play_all(game, sticks)
            winner, (first, second) = game.winner(), game.scores()
            game.undo()
            groups.setdefault((winner, game.winner(), abs(first - second) > 2), []).append(sticks)
        for games in groups.values():
            yield from games[:8]
            yield games[0][:-1]

    def _routs_and_comebacks(self) -> Iterator[list[Stick]]:
        """One player takes a share of the boxes, and then the other takes the rest."""
        count = len(self._patch())
        half = count // 2
        for player, share in product(
            (1, 2), (count // 4, half - 2, half - 1, half, half + 1, count)
        ):
            game, boxes = self._empty.copy(), self._patch()
            # With the top and left edges drawn, each box in reading order takes just two sticks,
            # one from each player. So those edges are the best sticks to pass the turn with.
            top, left = boxes[0]
            edges = [s for s in _sides(boxes) if s[0] == s[2] == top or s[1] == s[3] == left]
            for at, box in enumerate(boxes):
                owner = player if game.scores()[player - 1] < share else 3 - player
                self._close(game, [box], owner, spares=edges + _sides(boxes[at + 1 : at + 4]))
            yield game.history
            yield from self._cuts(game.history)

    def _chains(self) -> Iterator[list[Stick]]:
        """Games as people play them: safe sticks first, and then every box that can be taken."""
        for _ in self._times(8):
            sticks = self._shuffled_sticks()
            played = dict.fromkeys(self._while_under(3, sticks))
            while sticks:
                played.setdefault(stick := sticks.pop())
                for box in self._beside(stick):
                    missing = [side for side in sides_of(box) if side not in played]
                    sticks += missing if len(missing) == 1 else []
            yield list(played)
            yield from self._cuts(list(played))

    def _cuts(self, sticks: list[Stick]) -> Iterator[list[Stick]]:
        """Yield the game up to a level score, up to each player's lead of one, and to anywhere."""
        game = self._empty.copy()
        lengths: dict[int, list[int]] = {0: [], 1: [], -1: []}
        for length, stick in enumerate(sticks, 1):
            game.play(stick)
            first, second = game.scores()
            if (first or second) and first - second in lengths:
                lengths[first - second].append(length)
        for choices in filter(None, lengths.values()):
            yield sticks[: self._rng.choice([choices[-1], self._rng.choice(choices)])]
        yield sticks[: self._rng.randint(1, len(sticks))]

    def _close(
        self,
        game: DotsAndBoxes,
        boxes: list[Cell],
        player: int,
        last: Stick | None = None,
        spares: list[Stick] | None = None,
    ) -> None:
        """Draw the boxes' sides, passing the turn if need be so that `player` draws the last."""
        is_open = lattice_of(game).is_open
        sides = list(filter(is_open, self._shuffled(_sides(boxes))))
        if not sides:
            return
        sides.sort(key=lambda side: side == last)
        for side in sides[:-1]:
            game.play(side)
        if game.player != player:
            for spare in spares or _sides(self._rng.choices(self._patch(), k=4)):
                if is_open(spare) and spare != sides[-1]:
                    if not game.play(spare):
                        break
                    game.undo()
        game.play(sides[-1])

    def _while_under(self, limit: int, sticks: list[Stick]) -> list[Stick]:
        """Keep each stick in turn, unless it would give some box `limit` sides."""
        sides: Counter[Cell] = Counter()
        kept = []
        for stick in dict.fromkeys(sticks):
            boxes = self._beside(stick)
            if all(sides[box] + 1 < limit for box in boxes):
                sides.update(boxes)
                kept.append(stick)
        return kept

    def _with_ends_swapped(self, sticks: list[Stick]) -> Case:
        chance = self._rng.choice([0, 0.5, 0.5, 1])
        return tuple(_swapped(s) if self._rng.random() < chance else s for s in sticks)

    def _patch(self) -> list[Cell]:
        """Every box of the board or, on a huge board, a block of them that is often at an edge."""
        sizes = (self._height, self._width)
        if self._height * self._width <= _MOST_BOXES:
            return list(product(range(self._height), range(self._width)))
        rooms = [max(size - _PATCH_SIDE, 0) for size in sizes]
        top, left = (self._rng.choice([0, room, self._rng.randint(0, room)]) for room in rooms)
        rows, cols = range(self._height)[top:], range(self._width)[left:]
        return list(product(rows[:_PATCH_SIDE], cols[:_PATCH_SIDE]))

    def _some_boxes(self) -> list[Cell]:
        """Every box of the usual board. Of a larger one, the corners and a sample."""
        corners = product((0, self._height - 1), (0, self._width - 1))
        return list(dict.fromkeys([*corners, *self._shuffled(self._patch())]))[:_USUAL_BOXES]

    def _times(self, usual: int) -> range:
        """Count the games of a kind. A larger board has longer games, so it gets fewer."""
        return range(max(usual * _USUAL_BOXES // max(len(self._patch()), _USUAL_BOXES), 2))

    def _shuffled_sticks(self) -> list[Stick]:
        return self._shuffled(_sides(self._patch()))

    def _shuffled(self, items: list[T]) -> list[T]:
        return self._rng.sample(items, len(items))

    def _beside(self, stick: Stick) -> list[Cell]:
        return boxes_beside(stick, self._empty.rows, self._empty.cols)

    def _is_on_board(self, box: Cell) -> bool:
        return 0 <= box[0] < self._height and 0 <= box[1] < self._width


def _sides(boxes: Iterable[Cell]) -> list[Stick]:
    return list(dict.fromkeys(side for box in boxes for side in sides_of(box)))


def _swapped(move: Case) -> Case:
    return move[2:] + move[:2]

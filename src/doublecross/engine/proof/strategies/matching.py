"""Chooses the dark boxes: a maximum-weight independent set, found by augmenting paths."""

from collections import Counter

from doublecross.engine.proof.strategies.board import Board
from doublecross.games.moves import Cell


def heaviest_apart(board: Board) -> set[Cell]:
    """A box with one open side weighs 1, and any other 2.

    Open sides join the two colours of a chessboard, so the set is what a minimum cut leaves: as
    much weight as possible flows from the even boxes to the odd ones, and the even boxes from
    which no more can flow are taken, with the odd boxes that they do not reach (König's theorem).
    """
    spare = {box: min(sum(sides), 2) for box, sides in board.sides.items()}
    senders: dict[Cell, Counter[Cell]] = {box: Counter() for box in spare if sum(box) % 2}
    stuck: set[Cell] = set()

    def send_one(start: Cell) -> bool:
        came_from, queue = {start: start}, [start]
        for even in queue:
            for odd in board.neighbours[even]:
                if odd in came_from or odd in stuck:
                    continue
                came_from[odd] = even
                if spare[odd]:
                    reroute(odd, came_from)
                    return True
                for sender, flow in senders[odd].items():
                    if flow and sender not in came_from:
                        came_from[sender] = odd
                        queue.append(sender)
        stuck.update(came_from)
        return False

    def reroute(odd: Cell, came_from: dict[Cell, Cell]) -> None:
        spare[odd] -= 1
        while True:
            even = came_from[odd]
            senders[odd][even] += 1
            if came_from[even] == even:
                return
            odd = came_from[even]
            senders[odd][even] -= 1

    for box in sorted(spare.keys() - senders.keys()):
        while spare[box] and send_one(box):
            spare[box] -= 1
    return {box for box in spare if (box in stuck) != (box in senders)}

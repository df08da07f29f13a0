"""The winning sticks of a small classic position, found without the engine."""

from functools import cache

from doublecross.games.lattice import sides_of


def open_boxes(game):
    """Each as a mask of its open sides."""
    sticks = list(game.legal_moves())
    boxes = [(r, c) for r in range(game.rows - 1) for c in range(game.cols - 1)]
    masks = [sum(1 << sticks.index(s) for s in sides_of(box) if s in sticks) for box in boxes]
    return [mask for mask in masks if mask]


def winning_sticks(game):
    """By trying every order of the sticks, with nothing from the engine."""
    sticks, boxes = list(game.legal_moves()), open_boxes(game)
    beside = {1 << i: [box for box in boxes if box >> i & 1] for i in range(len(sticks))}

    def value_of(bit, left):
        gain = [box & left for box in beside[bit]].count(bit)
        return gain + best(left ^ bit) if gain else -best(left ^ bit)

    @cache
    def best(left):
        return max((value_of(bit, left) for bit in beside if left & bit), default=0)

    everything = (1 << len(sticks)) - 1
    return [s for i, s in enumerate(sticks) if game.lead + value_of(1 << i, everything) > 0]

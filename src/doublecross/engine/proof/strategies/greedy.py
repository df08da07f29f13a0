"""What either player gets by taking a box whenever one is on offer: about half of every chain."""

from doublecross.engine.proof.strategies.board import Board


def greedy_halves(board: Board) -> int:
    """Count it in half boxes. The player to move may round that up, and the other rounds down."""
    in_chains = {box for box, sides in board.sides.items() if sum(sides) <= 2}
    halves = 0
    while in_chains:
        chain, inner_sides = [in_chains.pop()], 0
        for box in chain:
            for other in board.neighbours[box]:
                inner_sides += sum(board.sides[other]) <= 2
                if other in in_chains:
                    in_chains.remove(other)
                    chain.append(other)
        length, tips = len(chain), sum(sum(board.sides[box]) == 1 for box in chain)
        is_loop = inner_sides == 2 * length
        halves += length - (2 if is_loop else tips == 2 or (tips == 0 and length % 2))
    return halves

"""A first bot for Dots and Boxes: doublecross match examples.first_bot:move casual"""

from doublecross import DotsAndBoxes

Stick = tuple[int, int, int, int]


def captures(game: DotsAndBoxes) -> list[Stick]:
    """Return the moves that close a box."""
    return [stick for stick in game.legal_moves() if game.after(stick).open_boxes < game.open_boxes]


def move(game: DotsAndBoxes) -> Stick:
    """Take a box if there is one, or else leave the opponent the fewest ways to take one."""
    if takes := captures(game):
        return takes[0]
    return min(game.legal_moves(), key=lambda stick: len(captures(game.after(stick))))

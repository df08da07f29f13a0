"""A `find_winner` with a common mistake, for `doublecross check` to find."""


def find_winner(moves):
    sticks, scores = set(), [0, 0]
    for turn, (r1, c1, r2, c2) in enumerate(moves):
        # With the coordinates doubled, a stick is its midpoint and a box is its centre.
        y, x = r1 + r2, c1 + c2
        sticks.add((y, x))
        for r, c in [(y - 1, x), (y + 1, x)] if r1 == r2 else [(y, x - 1), (y, x + 1)]:
            if {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} <= sticks:
                scores[turn % 2] += 1
                break  # The mistake: one stick can close two boxes.
    return 0 if scores[0] == scores[1] else 1 if scores[0] > scores[1] else 2

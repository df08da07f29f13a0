"""A Code Jam program with a common mistake, for `doublecross check` to find."""

import sys


def status(rows):
    cells = "".join(rows)
    # The mistake: the diagonal from the top right, cells[3:13:3], is left out.
    lines = [*rows, *(cells[c::4] for c in range(4)), cells[::5]]
    for mark in "XO":
        if any(set(line) <= {mark, "T"} for line in lines):
            return f"{mark} won"
    return "Game has not completed" if "." in cells else "Draw"


if __name__ == "__main__":
    count, *rows = sys.stdin.read().split()
    for case in range(int(count)):
        print(f"Case #{case + 1}: {status(rows[4 * case : 4 * case + 4])}")

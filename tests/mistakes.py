"""Solutions to both problems that make any one of the mistakes that people make.

They share no code with doublecross, so without a mistake they are also independent answers.
"""

BOXES_MISTAKES = [
    "ends in one order",
    "vertical ends in one order",
    "one box a stick",
    "extra turn",
    "extra turn after two boxes",
    "tie goes to 1",
    "unfinished is a tie",
    "last closer wins",
    "last row is missed",
    "last box is missed",
    "board of 8 dots",
    "index wraps round",
    "keys collide",
    "last move is skipped",
    "half the boxes win",
    "score beats the open boxes",
    "scores compared as text",
    "a lead of 30 wins",
    "empty game crashes",
]
TOMEK_MISTAKES = [
    "no second diagonal",
    "no last column",
    "T is only X's",
    "T is nobody's",
    "first cell names the winner",
    "draw comes first",
    "three and a gap win",
    "T is an empty cell",
    "dead game is a draw",
    "gap is sought in the last row",
    "rows run together",
    "diagonals wrap round",
    "exactly one line",
    "T is required",
]


def find_winner(moves, n=9, extra_turn=False, mistake=None):
    def key(kind, r, c):
        if mistake == "keys collide":
            return kind, r * (n - 1) + c
        return kind, r, c

    def is_closed(r, c):
        if mistake == "index wraps round":
            r, c = r % (n - 1), c % (n - 1)
        height = n - 2 if mistake in ("last row is missed", "board of 8 dots") else n - 1
        width = n - 2 if mistake == "board of 8 dots" else n - 1
        if not (0 <= r < height and 0 <= c < width):
            return False
        if mistake == "last box is missed" and r == c == n - 2:
            return False
        return {key("h", r, c), key("h", r + 1, c), key("v", r, c), key("v", r, c + 1)} <= drawn

    if mistake == "empty game crashes":
        moves[0]
    drawn, scores, player, closer, total = set(), {1: 0, 2: 0}, 1, 0, (n - 1) ** 2
    for r1, c1, r2, c2 in moves[:-1] if mistake == "last move is skipped" else moves:
        r, c = min(r1, r2), min(c1, c2)
        if mistake == "ends in one order" or (mistake == "vertical ends in one order" and c1 == c2):
            r, c = r1, c1
        drawn.add(key("h" if r1 == r2 else "v", r, c))
        closed = is_closed(r, c) + (is_closed(r - 1, c) if r1 == r2 else is_closed(r, c - 1))
        scores[player] += min(closed, 1) if mistake == "one box a stick" else closed
        closer = player if closed else closer
        if mistake == "half the boxes win" and scores[player] >= total / 2:
            return player
        if mistake == "a lead of 30 wins" and scores[player] - scores[3 - player] >= 30:
            return player
        is_past = scores[player] > total - sum(scores.values())
        if mistake == "score beats the open boxes" and is_past:
            return player
        goes_again = closed and (extra_turn or mistake == "extra turn")
        if not (goes_again or (closed == 2 and mistake == "extra turn after two boxes")):
            player = 3 - player
    one, two = scores.values()
    if mistake == "unfinished is a tie" and one + two < total:
        return 0
    if mistake == "last closer wins" and one != two:
        return closer
    if mistake == "scores compared as text":
        one, two = str(one), str(two)
    return 1 if one > two else 2 if two > one else int(mistake == "tie goes to 1")


def status(rows, mistake=None):
    cells = "".join(rows)
    columns = [cells[c::4] for c in range(3 if mistake == "no last column" else 4)]
    lines = [*rows, *columns, cells[::5]] + [cells[3:13:3]] * (mistake != "no second diagonal")
    if mistake == "rows run together":
        lines += [cells[at : at + 4] for at in range(13)]
    if mistake == "diagonals wrap round":
        lines += ["".join(rows[r][(c + r) % 4] for r in range(4)) for c in range(4)]
    if mistake == "T is required":
        cells.index("T")
    if mistake == "draw comes first" and "." not in cells:
        return "Draw"
    for mark, other in ("XO", "OX"):
        is_wild = mistake != "T is nobody's" and (mistake, mark) != ("T is only X's", "O")
        won = [line for line in lines if line.count(mark) + is_wild * line.count("T") == 4]
        if mistake == "three and a gap win":
            won = [line for line in lines if line.count(mark) >= 3 and other not in line]
        if won and not (mistake == "exactly one line" and len(won) > 1):
            return f"{won[0][0] if mistake == 'first cell names the winner' else mark} won"
    if mistake == "dead game is a draw" and all("X" in line and "O" in line for line in lines):
        return "Draw"
    has_gap = "." in (rows[-1] if mistake == "gap is sought in the last row" else cells)
    has_gap |= mistake == "T is an empty cell" and "T" in cells
    return "Game has not completed" if has_gap else "Draw"

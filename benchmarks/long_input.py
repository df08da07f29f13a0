"""How the readers' time grows with long, odd text: a ratio of CPU times at two lengths.

At four times the length, a reader in linear time takes about 4 times as long, and one in quadratic
time 16 times. The command fails if any ratio is over 10.
"""

import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from timeit import repeat

from doublecross import FormatError, read_games

# A Python literal of the longer size is still within the limit on its length.
SHORT, LONG, MOST_RATIO = 20_000, 80_000, 10
DRAWING = "+-+-+ +\n|\n+ + + +\n\n+ + + +\n"
IN_DRAWINGS = [" ", "1 ", "-", "a ", '" 1, B "', ", line 1", "not ", "H ", "x:\n", ".-", "1:"]
IN_MOVES = ["b1 ", "{", "( ", "[", "1.", "x ", "x:", "1 ", "(0,0) ", " "]
IN_WORDS = ["# A wins\n", "# game 2\nb1\n", "> ", "((x ", "A: ", "b1 a2\n\n", "1. b1 x ", "a"]


def cases() -> Iterator[tuple[str | None, str, str, str]]:
    """A format, and the text's start, the piece that is repeated, and its end."""
    for start, piece in product(["", 'Score: A "', 'A "'], IN_DRAWINGS):
        yield None, DRAWING + start, piece, f"z\n{DRAWING}"
    for piece in IN_MOVES:
        yield "golem", "", piece, "x\n2.x"
        yield "moves", "(0,0,0,1)\n", piece, "x\n2.x"
    for piece in IN_WORDS:
        for start in ("b1 a2\n", "r1,c1,r2,c2\n0,0,0,1\n", "[]\n", "1\n" + "....\n" * 4):
            yield None, start, piece, ""
    yield None, "[(0,0,0,", "-", "1),]"
    yield None, "[(0,0,0,", "1+", "1),]"
    yield None, "[(0,0,0,f'", "{1}", "')]"
    yield None, "[(0,0,0,", "9", "),]"
    yield None, "{'moves': [", "(0,0,0,1),", "]}"
    yield None, "", "(", ""


def reading(text: str, format: str | None) -> Callable[[], None]:
    data = text.encode()

    def read() -> None:
        with suppress(FormatError):
            list(read_games(io.BytesIO(data), format, on_error=lambda _: None))

    return read


def main() -> None:
    ratios = []
    for format, start, piece, end in cases():
        short, long = (
            min(
                repeat(
                    reading(start + piece * count + end, format),
                    timer=time.process_time,
                    number=1,
                    repeat=3,
                )
            )
            for count in (SHORT, LONG)
        )
        ratios.append(long / short)
        case = f"{format or 'any format'}: {piece!r} after {start.removeprefix(DRAWING)!r}"
        print(f"{ratios[-1]:5.1f} times ({long:.3f} s)  {case}")
    print(f"The largest ratio is {max(ratios):.1f}, at {LONG // SHORT} times the length.")
    sys.exit(max(ratios) > MOST_RATIO)


if __name__ == "__main__":
    main()

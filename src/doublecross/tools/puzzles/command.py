"""Rebuilds the shipped puzzles: `python -m doublecross.engine.puzzles JOURNAL`."""

import argparse
import json
from collections import Counter
from pathlib import Path

from doublecross.engine import load_kernel
from doublecross.files import Log, begins_like, replacing
from doublecross.puzzles.collection import SHIPPED, Puzzle, puzzles_in
from doublecross.tools.puzzles.generate import choose, puzzles_in_game


def search(journal: Path, seed: int, games: int) -> list[Puzzle]:
    """Plays only the games that the journal lacks, and adds a line to it for each."""
    with Log(journal) as log:
        lines = log.lines(lambda line: not line.endswith(b"\n") and begins_like(b'{"seed"', line))
        known = dict(_entry(journal, number, line) for number, line in enumerate(lines, 1))
        for number in range(games):
            if (seed, number) not in known:
                found = known[seed, number] = puzzles_in_game(seed, number)
                entry = {"seed": seed, "game": number, "puzzles": [p.line() for p in found]}
                log.append(json.dumps(entry).encode() + b"\n")
    return [puzzle for number in range(games) for puzzle in known[seed, number]]


def _entry(journal: Path, number: int, line: bytes) -> tuple[tuple[int, int], list[Puzzle]]:
    try:
        entry = json.loads(line)
        return (entry["seed"], entry["game"]), list(map(Puzzle.from_line, entry["puzzles"]))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(f"{journal}:{number}: this is not a line of a puzzle journal") from None


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m doublecross.engine.puzzles", description=__doc__)
    parser.add_argument("journal", type=Path, help="what is found so far; a rerun resumes from it")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=1200)
    parser.add_argument("--per-theme", type=int, default=61)
    parser.add_argument("--output", type=Path, default=SHIPPED)
    parser.add_argument("--add", action="store_true", help="keep the puzzles that the output has")
    options = parser.parse_args(arguments)
    if load_kernel() is None:
        parser.error("finding puzzles needs the C++ kernel, which is not installed")
    try:
        kept = puzzles_in(options.output) if options.add else []
        found = search(options.journal, options.seed, options.games)
        chosen = choose(found, options.per_theme, kept)
        with replacing(options.output) as output:
            output.writelines(puzzle.line().encode("ascii") for puzzle in chosen)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command resumes.\n")
    totals = Counter(puzzle.theme for puzzle in found)
    for theme, count in Counter(puzzle.theme for puzzle in chosen).items():
        print(f"{theme}: {count} in the set, {totals[theme]} found")

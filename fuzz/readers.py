"""Fuzzes one format's reader: nothing but FormatError may come out, and what is read must survive
being written.

    pip install atheris
    python fuzz/readers.py FORMAT -max_total_time=600      # or `any`, to detect the format
"""

import io
import shutil
import sys
from pathlib import Path

import atheris

from doublecross import FormatError, read_games, write_games
from doublecross.records.formats import FORMATS

ROOT = Path(__file__).parent.parent
SEEDS = {
    "record": "classic-5x5.json",
    "moves": "moves.json",
    "table": "table.csv",
    "diagram": "endgame.txt",
    "ccgc": "ccgc.txt",
    "golem": "golem.txt",
    "openspiel": "openspiel-2x3.jsonl",
    "codejam": "tomek.in",
}
# What no example shows.
SNIPPETS = {
    "code": ["boxes_2x2_classic_x1xx1x6_A3_B\ntomek_X4T10_O\n"],
    "golem": ["# Game 1: 2x2 boxes, B starts\nB: b1 (1. j3) A: a2 1-0\n\nGame 2\n1. b1 resign\n"],
    "table": ["classic\ngame,move,player,stick\n1,1,Ann,b1 # n = 3\n\nTotal,1\n"],
    "codejam": ["1\n# O to move\nXO.T\n....\n....\n....\n", '["XXXT", "OO..", "....", "...."]'],
    "ksquares": ["2,1\n(0, 0) - (1, 0)\n(0, 0) - (0, 1)\n"],
    "moves": [
        "moves = np.array([(0, 0, 0, 1.0), (0, 0, np.int64(1), 0),])  # two\n",
        "[\n [((0,0),(0,1))],\n ['b1', 'a2']\n]\n",
        "[[0 0 0 1]\n [0 0 1 0]]\n",
    ],
    "openspiel": ["[[0,9,3],\n [2,12,5]]\n"],
    "record": ['[\n {\'rule\': None, \'moves\': []},\n {"start": {}, "moves": ["b1"]}\n]\n'],
}
OPTIONS = [{}, {"rows": 3, "cols": 4}, {"extra_turn": True, "player": 2}, {"strict": True}]


def read(content: bytes, format: str | None) -> None:
    errors: list[FormatError] = []
    options = OPTIONS[len(content) % len(OPTIONS)]
    for record in read_games(io.BytesIO(content), format, on_error=errors.append, **options):
        written = io.BytesIO()
        write_games(record, written)
        (again,) = read_games(io.BytesIO(written.getvalue()))
        assert (again.game, again.game.history) == (record.game, record.game.history)


if __name__ == "__main__":
    name = sys.argv.pop(1)
    corpus = ROOT / "build" / "fuzz" / name
    corpus.mkdir(parents=True, exist_ok=True)
    for format in FORMATS if name == "any" else [name]:
        if format in SEEDS:
            shutil.copy(ROOT / "examples" / SEEDS[format], corpus)
        for index, snippet in enumerate(SNIPPETS.get(format, [])):
            (corpus / f"{format}-{index}").write_text(snippet)
    if name in ("record", "any"):
        for index, line in enumerate((ROOT / "tests/released/v1.jsonl").read_bytes().splitlines()):
            (corpus / f"released-{index}").write_bytes(line)
    flags = [f"-artifact_prefix={corpus}-", "-timeout=10", str(corpus)]
    atheris.instrument_all()  # Its import hook misses an editable install.
    atheris.Setup(sys.argv + flags, lambda content: read(content, None if name == "any" else name))
    atheris.Fuzz()

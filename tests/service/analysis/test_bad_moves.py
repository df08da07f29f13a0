"""A file's bad move is found in its own text. Each example has it between » and «."""

import json

import pytest

from doublecross.records.model import Options
from doublecross.service.analysis.reading import read

CCGC = '{"R": "\U0001f600", "game": "r(a2,h);b(c2,h);%s"}\n'


def fault_in(text):
    (fault,) = json.loads(read(text.encode(), "f", None, Options()))["faults"]
    return fault


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        (CCGC % "»r(a2,h)«" + CCGC % "r(b2,h)", "line 1: move 3: r(a2,h) is already drawn"),
        (CCGC % "»r(b4,x)«", "not 'r(b4,x)'"),
        ("1. b1 a2\r\n2. d1 »d1«", "line 2: move 4: d1 is already drawn"),
        ("b1 »b2«", "b2 names a box"),
        ('{"moves": [\n"b1",\n"b11",\n"»b1«"]}', "line 4: move 3: b1 is already drawn"),
        ("[[0,0,0,1],\n[0,0,1,0], »[0, 1, 0, 0]«]", "line 2: move 3: [0, 1, 0, 0] is already"),
        ("[[0,0,0,1], »[0,0,1,1]«]", "diagonal"),
        ('{"rows": 3, "cols": 3, "moves": [[0,0,0,1], »[0,2,0,3]«]}', "off the board"),
        ("r1,c1,r2,c2\n0,0,0,1\n»0,0,0,1«", "line 3: move 2: 0,0,0,1 is already drawn"),
        ('{"game": "tomek", "moves": [[0,0], [0,1], »[0,0]«]}', "[0,0] is already taken"),
    ],
)
def test_a_bad_move_is_found_and_named_as_the_file_spells_it(marked, words):
    before, rest = marked.split("»")
    move, after = rest.split("«")
    lines = before.split("\n")
    fault = fault_in(before + move + after)
    assert fault["move"] == {"text": move, "line": len(lines), "column": len(lines[-1])}
    assert words in fault["cause"]


@pytest.mark.parametrize("text", ["b1 b1 b1", "hello there"])
def test_nothing_is_pointed_out_where_the_place_is_in_doubt(text):
    assert fault_in(text)["move"] is None

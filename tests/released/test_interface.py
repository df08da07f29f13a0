"""Programs written against a release must keep working, so no listed promise may be broken.

`interface-0.1.0.txt` is what that release promised, and `interface.txt` what has been added since.
To list additions there, run `python -m released.test_interface` in `tests/`.
"""

import hashlib
import re
from pathlib import Path
from typing import Annotated, Literal

import pytest
from fastapi import FastAPI
from pydantic import Field, create_model

from released.listing import interface, routes
from released.promises import broken

FIRST = Path(__file__).with_name("interface-0.1.0.txt")
FIRST_SHA256 = "a8998781476035124cd2044b34bf2a51adae931c9b1bac59ac7f73d0a53fd4aa"
ADDED = Path(__file__).with_name("interface.txt")


def lines_of(*paths):
    return {corrected(line) for path in paths for line in path.read_text().splitlines()}


def corrected(line):
    """Two routes have always sent JSON lines, though the first release listed JSON. And the reasons
    `time` and `forfeit` are given only in timed games and in rooms, which no client of a release
    without them can create.
    """
    line = re.sub(
        r'^(answer \w+\.reason .*)"const": "resignation"',
        r'\1"enum": ["resignation", "time", "forfeit"]',
        line,
    )
    return re.sub(
        r"(/(position|review) answers 200) application/json", r"\1 application/x-ndjson", line
    )


def list_additions(path, present):
    lines = {*path.read_text().splitlines()} | (present - lines_of(FIRST, path))
    path.write_text("".join(f"{line}\n" for line in sorted(lines)))


def test_the_first_releases_list_is_untouched():
    assert hashlib.sha256(FIRST.read_text().encode()).hexdigest() == FIRST_SHA256


def test_every_promise_is_kept():
    assert broken(lines_of(FIRST, ADDED), interface()) == []


def test_every_addition_is_listed():
    assert sorted(interface() - lines_of(FIRST, ADDED)) == []


def test_listing_again_forgets_nothing(tmp_path):
    path = tmp_path / "interface.txt"
    path.write_text("doublecross.old()\n")
    list_additions(path, {"doublecross.new()"})
    assert broken(lines_of(path), {"doublecross.new()"}) == ["doublecross.old()"]


def test_removing_any_line_of_the_first_release_is_noticed():
    promised = lines_of(FIRST)
    assert [line for line in promised if not broken([line], promised - {line})] == []


@pytest.mark.parametrize(
    ("signature", "is_kept"),
    [
        ("(game, n=9, *, seed=None, nodes=None)", True),
        ("(game, n=9, extra=0, seed=None, **more)", True),
        ("(game=None, n=9, *, seed=None)", True),
        ("(game, n=9)", False),
        ("(game, n=9, *, seed)", False),
        ("(game, n=9, *, seed=None, nodes)", False),
        ("(game, n=8, *, seed=None)", False),
        ("(game, *, n=9, seed=None)", False),
        ("(game, /, n=9, *, seed=None)", False),
        ("(game, extra=0, n=9, *, seed=None)", False),
        ("(board, n=9, *, seed=None)", False),
        ("", False),
    ],
)
def test_a_signature_may_only_grow(signature, is_kept):
    promised = ["doublecross.f(game, n=9, *, seed=None)"]
    assert broken(promised, [f"doublecross.f{signature}"]) == ([] if is_kept else promised)


def up_to(most):
    return Annotated[int, Field(le=most)]


FIELDS = {"move": (list[int], ...), "rows": (up_to(31), 9), "rules": (Literal["a", "b"], "a")}


def route_with(side, fields):
    app, body = FastAPI(), create_model("Body", **{n: f for n, f in fields.items() if f})

    def takes(given: body): ...

    def answers() -> body: ...

    app.post("/")(takes if side == "request" else answers)
    return set(routes(app.openapi()))


@pytest.mark.parametrize(
    ("change", "harmless_in"),
    [
        ({"name": (str, "")}, ["request", "answer"]),
        ({"name": (str, ...)}, ["answer"]),
        ({"rows": None}, []),
        ({"rows": (str, 9)}, []),
        ({"rows": (up_to(31), ...)}, ["answer"]),
        ({"rows": (up_to(31), 5)}, ["answer"]),
        ({"rows": (up_to(30), 9)}, ["answer"]),
        ({"rows": (up_to(32), 9)}, ["request"]),
        ({"move": (list[int], [])}, ["request"]),
        ({"move": (list[int] | str, ...)}, ["request"]),
        ({"move": (list[up_to(9)], ...)}, ["answer"]),
        ({"rules": (Literal["a"], "a")}, ["answer"]),
        ({"rules": (Literal["a", "b", "c"], "a")}, ["request"]),
    ],
)
@pytest.mark.parametrize("side", ["request", "answer"])
def test_a_bodys_fields_are_compared_one_by_one(side, change, harmless_in):
    faults = broken(route_with(side, FIELDS), route_with(side, FIELDS | change))
    assert (not faults) == (side in harmless_in), faults


if __name__ == "__main__":
    list_additions(ADDED, interface())

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from doublecross import DotsAndBoxes, review
from doublecross.engine.review import Verdict
from doublecross.records.model import Record
from doublecross.render.graph import value_graph
from doublecross.render.review.page import review_page

pytestmark = pytest.mark.usefixtures("work_clock")


def verdict(number, player, value=None, best=None, changed=None):
    lost = None if best is None else best - value
    return Verdict(
        number=number,
        player=player,
        move=(0, 0, 0, 1),
        value=value,
        best_value=best,
        boxes_lost=lost,
        changed_result=changed,
    )


# For the first player, the positions after moves 2, 3 and 4 are worth +4, +2 and -4.
HALF_PROVEN = [verdict(1, 1), verdict(2, 2, -4), verdict(3, 1, 2, 4), verdict(4, 1, -4, 2, True)]


def parts(picture, tag):
    return [child for child in picture["children"] if child["tag"] == tag]


def words(picture):
    return [text["children"][0] for text in parts(picture, "text")]


def test_the_curve_is_the_first_players_value():
    (curve,) = parts(value_graph(HALF_PROVEN), "polyline")
    assert curve["attributes"]["points"] == "170.0,8.0 251.0,28.0 332.0,88.0"


def test_mistakes_lie_where_the_pictures_measures_say():
    picture = value_graph(HALF_PROVEN)
    start, step = (float(picture["attributes"][name]) for name in ("data-start", "data-step"))
    dots = [circle["attributes"] for circle in parts(picture, "circle")]
    assert [(dot["class"], float(dot["cx"])) for dot in dots] == [
        ("slip", start + 3 * step),
        ("slip decisive", start + 4 * step),
    ]


@pytest.mark.parametrize(
    ("verdicts", "hatched", "proven"),
    [
        ([], ["340"], "0"),
        ([verdict(1, 1), verdict(2, 2)], ["340"], "0"),
        (HALF_PROVEN, ["170"], "3"),
        ([verdict(1, 1, 0, 0)], [], "2"),
    ],
)
def test_what_is_unproven_is_hatched(verdicts, hatched, proven):
    picture = value_graph(verdicts)
    assert [rect["attributes"]["width"] for rect in parts(picture, "rect")] == hatched
    assert ("unproven" in words(picture)) == bool(hatched)
    assert picture["attributes"]["data-proven"] == proven
    assert json.loads(json.dumps(picture)) == picture


def test_estimates_have_a_curve_of_their_own_that_meets_the_proven_one():
    first, second, *rest = HALF_PROVEN
    picture = value_graph([replace(first, margin=-2.0), replace(second, margin=-4.0), *rest])
    lines = [line["attributes"] for line in parts(picture, "polyline")]
    assert {line["class"]: line["points"] for line in lines} == {
        "curve": "170.0,8.0 251.0,28.0 332.0,88.0",
        "estimate": "89.0,68.0 170.0,8.0",
    }
    assert picture["attributes"]["data-proven"] == "3"


def test_the_html_review_shows_a_files_spelling_as_text():
    game = DotsAndBoxes(2, 2).after("b1")
    page = review_page(Record(game, spellings=["<top>"]), review(game, threads=1))
    assert "b1 = &lt;top&gt;" in page and "<top>" not in page


def test_the_scale_names_the_players():
    assert {"X +4", "O +4"} <= set(words(value_graph(HALF_PROVEN, ("X", "O"))))
    assert {"+4", "-4"} <= set(words(value_graph(HALF_PROVEN)))


def test_the_html_review_links_each_dot_to_its_mistake():
    game = DotsAndBoxes(3, 3, extra_turn=True)
    while not game.is_over:
        game.play(min(game.legal_moves()))
    page = review_page(Record(game), review(game, threads=1))
    graph = ElementTree.fromstring(re.search(r'<svg class="graph".*?</svg>', page)[0])
    links = [link.get("href") for link in graph.iter("a")]
    assert links and links == [f"#{name}" for name in re.findall(r'id="(move-\d+)"', page)]

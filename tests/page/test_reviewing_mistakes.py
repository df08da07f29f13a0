"""A review shows each mistake on the board, as two lines to step through."""

import json

from playwright.sync_api import expect

from doublecross import DotsAndBoxes

from support import EXAMPLES

SMALL_PHONE = {"width": 360, "height": 640}
IS_BELOW_THE_BOARD = """part => part.getBoundingClientRect().top
    >= document.querySelector(".stage").getBoundingClientRect().bottom"""
FILLS = """bar => ["::before", "::after"]
    .map((part) => getComputedStyle(bar, part).backgroundColor)"""


def test_a_mistake_is_stepped_through_both_ways_with_the_board_in_sight(visit):
    reader = visit("#open", viewport=SMALL_PHONE)
    reader.paste((EXAMPLES / "missed-double-cross.json").read_text())
    expect(reader.page.locator(".accuracy b")).to_have_text(["Accuracy 75%", "Accuracy 100%"])
    reader.press("Previous mistake")
    reader.sees("comment", "3. Ann played e2, which changed the result")
    expect(reader.part("comment")).to_be_in_viewport()
    expect(reader.part("nextMistake")).to_be_disabled()
    expect(reader.part("evaluation")).to_have_text("B +3")
    expect(reader.page.get_by_label("Boxes that decide: d2, f2")).to_be_attached()
    reader.check_accessible()

    # The better move has its own value now, and is played in the game's own position.
    expect(reader.page.locator(".instead[data-move=g2] .note.best")).to_have_text("\N{MINUS SIGN}3")
    reader.play("g2")
    reader.sees("ply", "Move 4 of")

    reader.press("Show the losing move")
    reader.sees("ply", "Move 3 of")
    reader.waits_for(lambda: reader.part("mistake").evaluate(IS_BELOW_THE_BOARD))
    expect(reader.part("mistake").get_by_text("Played: e2")).to_be_in_viewport()
    reader.press("Play it instead")
    reader.sees("comment", "Trying g2 after move 2")
    reader.press("Next move")
    reader.counts(".box.player-2", 2)
    better = reader.page.get_by_label("The line with g2")
    expect(better.locator("[aria-current=true]")).to_have_accessible_name("e2 by Ben")
    better.get_by_role("button").last.click()
    expect(reader.page.locator(".score")).to_have_text(["7", "2"])
    reader.page.get_by_label("The line with e2").get_by_role("button").last.click()
    expect(reader.page.locator(".score")).to_have_text(["3", "6"])

    reader.page.get_by_role("button", name="1 a2 by Ben").click()
    reader.sees("ply", "Move 1 of")
    expect(reader.page.locator(".board")).to_be_in_viewport(ratio=0.99)
    reader.press("Show the structure")
    reader.sees("structure", "Long chains and loops: a chain of 6")
    expect(reader.page.get_by_label("A chain of 6")).to_have_text("6" * 6)
    reader.part("best").get_by_role("button").last.click()
    reader.sees("value", "Ann won")
    expect(reader.page.locator(".score")).to_have_text(["7", "2"])


def test_the_bar_and_the_line_tell_a_proof_from_an_estimate_and_from_no_opinion(visit):
    estimate = {"type": "estimate", "margin": -2.2, "move": [0, 0, 0, 1], "candidates": []}
    bound = {"type": "value", "exact": False, "lower": -4, "upper": -2, "winner": 2}
    findings = {
        "B \N{GREATER-THAN OR EQUAL TO}2": bound,
        "B \N{ALMOST EQUAL TO}+2": estimate | {"has_opinion": True},
        "?": estimate | {"has_opinion": False},
    }
    reader, colours = visit(f"#analyse={DotsAndBoxes(3, 3).code()}"), []
    bar = reader.part("evaluation")
    for label, finding in findings.items():
        body = f"{json.dumps(finding)}\n"
        reader.page.route("**/position", lambda route, _, body=body: route.fulfill(body=body))
        reader.press("First position")
        expect(bar).to_have_text(label)
        colours.append(set(bar.evaluate(FILLS)) - {"rgba(0, 0, 0, 0)"})
    proven, estimated, unknown = colours
    assert proven and estimated and proven.isdisjoint(estimated) and not unknown
    reader.sees("estimate", "cannot yet tell")

    line = {"type": "estimated_line", "moves": [[0, 0, 0, 1], [0, 1, 0, 2]], "movers": [1, 2]}
    reader.page.route("**/position", lambda route: route.fulfill(body=f"{json.dumps(line)}\n"))
    reader.press("First position")
    reader.page.get_by_label("Estimated best line").get_by_text("b1").click()
    expect(reader.part("best")).to_have_text("Estimated best line d1")
    reader.press("Next move")
    reader.sees("comment", "Trying b1 d1")

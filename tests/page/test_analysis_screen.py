import json
import re

from playwright.sync_api import expect
from pytest import approx

from doublecross import DotsAndBoxes, Engine, read_games
from doublecross.engine.review import Verdict
from doublecross.games.notation import move_name, signed
from doublecross.render.graph import value_graph

from support import EXAMPLES, exhaustive_move_values, read_one
from visitor import PHONE, Hosted, lost_game


def test_a_championship_record_shows_proofs_and_estimates_which_a_new_search_keeps(visit):
    (record,) = read_games(EXAMPLES / "ccgc.txt")
    backwards = Engine(threads=1).verdicts(record.game, time_limit=None)
    losing = next(verdict.number for verdict in backwards if verdict.changed_result)
    reader = visit("#open")
    reader.hurry(position=0.3, review=1)
    reader.part("file").set_input_files(EXAMPLES / "ccgc.txt")
    reader.sees("summary", f"lost the game at move {losing}")
    reader.press("Show the losing move")
    reader.sees(
        "comment", f"played {move_name(record.game.history[losing - 1])}, which changed the result"
    )
    reader.page.keyboard.press("ArrowLeft")
    reader.sees("ply", f"Move {losing - 1} of 60")
    expect(reader.page.locator(".graph .decisive").first).to_be_visible()
    reader.page.keyboard.press("Home")
    reader.sees("value", "unproven")
    reader.sees("estimate", "Estimate:")
    reader.counts(".note.estimated", 60)
    expect(reader.page.locator(".note.liked")).to_contain_text("\N{ALMOST EQUAL TO}")
    reader.counts(".note.best", 0)
    bar = reader.part("evaluation")
    expect(bar).to_have_attribute("data-kind", "estimated")
    expect(reader.part("detail")).not_to_contain_text("25")

    reader.page.keyboard.press("End")
    expect(bar).to_have_accessible_name(re.compile("proven, .* ahead by 7"))
    expect(reader.part("longer")).to_be_enabled()
    proven = reader.page.locator(".graph").get_attribute("data-proven")
    unproven = value_graph([Verdict(number=1, player=1, move=(0, 0, 0, 1))])
    lines = [{"type": "graph", "picture": unproven}, {"type": "summary", "summary": "Begun again."}]
    body = "".join(f"{json.dumps(line)}\n" for line in lines)
    reader.page.route("**/analysis/review", lambda route: route.fulfill(body=body))
    reader.press("Search longer")
    reader.sees("summary", "Begun again.")
    expect(reader.page.locator(".graph")).to_have_attribute("data-proven", proven)


def test_the_graph_follows_the_position_and_a_click_moves_it(visit, site):
    reader = visit(f"#review={lost_game(site).id}", viewport=PHONE)
    reader.sees("summary", "lost the game")
    dot, cursor = (
        reader.page.locator(".graph .decisive").last,
        reader.page.locator(".graph .cursor"),
    )
    dot.click()
    reader.sees("ply", f"Move {dot.get_attribute('data-number')} of")
    assert float(cursor.get_attribute("x1")) == approx(float(dot.get_attribute("cx")), abs=0.01)
    reader.page.keyboard.press("Home")
    expect(cursor).to_have_attribute(
        "x1", reader.page.locator(".graph").get_attribute("data-start")
    )


def test_values_chains_other_moves_and_downloads(visit):
    game = DotsAndBoxes(2, 5, extra_turn=True)
    for c in range(3):
        game.move(0, c, 0, c + 1)
        game.move(1, c, 1, c + 1)
    reader = visit("#open", viewport=PHONE)
    reader.page.get_by_text("If the file does not state").click()
    reader.page.get_by_label("Boxes down").fill("1")
    reader.page.get_by_label("Boxes across").fill("4")
    reader.page.locator("[name=rules]").select_option("classic")
    reader.paste(str([list(move) for move in game.history]))
    for move, value in exhaustive_move_values(game).items():
        expect(reader.page.locator(f"[data-move={move_name(move)}]")).to_have_text(
            signed(value).replace("-", "\N{MINUS SIGN}")
        )
    reader.counts(".chain", 1)
    reader.check_accessible()

    reader.play("a2", "c2")
    reader.sees("comment", "Trying a2 c2 after move 6")
    reader.counts(".box", 1)
    assert reader.download("Download SVG").startswith(b"<svg")
    assert read_one(reader.download("Download this line")).game.scores() == (0, 1)
    reader.press("Back to the game")
    reader.counts(".taken", 6)


def test_the_default_game_is_shown_to_be_won_and_every_early_stick_is_estimated(visit):
    reader = visit("#open")
    reader.hurry(position=0.3, review=1)
    reader.paste("[[0,0,0,1],[0,0,1,0]]")
    reader.sees("value", "A to move: B wins by at least 2")
    reader.sees("summary", "B's win was proven from the start, and stayed so.")
    expect(reader.page.locator(".graph .estimate")).to_be_attached()
    reader.page.goto(f"/#analyse={DotsAndBoxes(6, 6, extra_turn=True).code()}")
    reader.counts(".note.estimated", 60)


def test_an_earlier_position_on_a_large_board_has_its_code(visit, site):
    game = Hosted(site, rows=9, cols=29).play("b1 d1")
    reader = visit()
    reader.page.route(re.compile("analysis/(position|review)"), lambda r: r.fulfill(body=""))
    reader.page.goto(f"/#review={game.id}&ply=1")
    position = DotsAndBoxes(9, 29, extra_turn=True).after("b1")
    expect(reader.part("edit")).to_have_attribute("href", f"#setup={position.code()}")
    reader.part("playOut").click()
    reader.sees("about", "B is to move")
    reader.counts(".taken", 1)


def test_tried_lines_are_a_tree_that_a_reload_keeps(visit, site):
    reader = visit(f"#review={lost_game(site).id}&ply=0")
    reader.play("a4", "e4")
    reader.press("Previous move")
    reader.play("c4")
    tree = reader.page.locator(".moves > li:first-child + .tree")
    expect(tree.locator("ul ul li")).to_have_text(["2e4", "2c4"])
    reader.page.wait_for_url("**line=a4.c4")
    reader.page.reload()
    tree.get_by_role("button", name="e4").click()
    reader.counts(".taken[data-move=e4]", 1)
    reader.press("Delete from here")
    expect(tree.get_by_role("button")).to_have_text(["1a4", "2c4"])
    reader.press("Next move")
    reader.sees("comment", "Trying a4 c4 after move 0")


def test_a_drawn_position_is_analysed_and_played_out(visit):
    author = visit("#setup", viewport=PHONE)
    for label, boxes in [("Boxes down", "1"), ("Boxes across", "3")]:
        author.page.get_by_label(label).fill(boxes)
        author.page.keyboard.press("Tab")
    author.counts(".target", 10)
    for name in ["b1", "a2", "f1", "b3", "c2", "d1", "f1"]:
        author.target(name).click()
    author.page.get_by_role("button", name="Box b2, taken by A").click()
    author.page.get_by_label("To move").select_option("B")
    sticks = [(0, 0, 0, 1), (0, 0, 1, 0), (1, 0, 1, 1), (0, 1, 1, 1), (0, 1, 0, 2)]
    drawn = DotsAndBoxes.from_position(2, 4, True, sticks=sticks, owners={(0, 0): 2}, player=2)
    author.page.wait_for_url(f"**setup={drawn.code()}")
    author.check_accessible()
    author.follow("Analyse it")
    author.sees("value", "B to move")
    author.follow("Play from here")
    author.press("Play the computer")
    author.sees("status", "Your turn")
    author.counts(".taken", 5)
    author.counts(".box.player-2", 1)


def test_the_editor_follows_a_typed_size_keeps_what_it_cuts_off_and_undoes(visit):
    author = visit("#setup", viewport={"width": 640, "height": 300})
    down, across = map(author.page.get_by_label, ["Boxes down", "Boxes across"])
    down.fill("8")
    across.fill("8")
    author.counts(".target", 144)
    author.target("q16").click()
    for corner in ("b1", "q16", "p17"):
        expect(author.target(corner)).to_be_in_viewport(ratio=0.9)
    across.fill("1")
    author.counts(".taken", 0)
    across.fill("")
    author.counts(".target", 25)
    across.fill("31")
    author.sees("notice", "from 1 to 30")
    for scrolled_to in (author.part("undo"), author.part("play")):
        scrolled_to.scroll_into_view_if_needed()
        expect(author.part("notice")).to_be_in_viewport()
    author.page.get_by_label("To move").select_option("B")
    across.fill("8")
    author.target("b1").click()
    author.counts(".taken", 2)
    author.press("Undo")
    drawn = DotsAndBoxes.from_position(9, 9, True, sticks=[(7, 8, 8, 8)], owners={}, player=2)
    author.page.wait_for_url(f"**setup={drawn.code()}")
    assert author.copy("Copy a link").endswith(f"#setup={drawn.code()}")


def test_an_impossible_drawing_is_explained(visit):
    author = visit("#setup=tomek_XXXX1OOO8_over")
    author.expects_failed_requests = True
    author.target("a2").press("Enter")
    author.target("a2").press("Enter")
    expect(author.target("a2")).to_have_text("O")
    expect(author.part("notice")).to_be_visible()
    expect(author.part("analyse")).to_be_disabled()

import json
import re

from playwright.sync_api import expect
from pytest import approx, mark

from doublecross import DotsAndBoxes, read_games, review
from doublecross.engine.review import Verdict
from doublecross.games.notation import move_name, signed
from doublecross.records.formats import FORMATS
from doublecross.render.graph import value_graph

from support import EXAMPLES, exhaustive_move_values, read_one


def test_a_championship_record_shows_its_losing_move(visit):
    (record,) = read_games(EXAMPLES / "ccgc.txt")
    losing = review(record.game, time_limit=1).losing_move
    reader = visit("#open")
    reader.check_accessible()
    reader.part("file").set_input_files(EXAMPLES / "ccgc.txt")
    reader.sees("summary", f"lost the game at move {losing}")
    reader.press("Show the losing move")
    reader.sees(
        "comment", f"played {move_name(record.game.history[losing - 1])}, which changed the result"
    )
    reader.page.keyboard.press("ArrowLeft")
    reader.sees("ply", f"Move {losing - 1} of 60")
    expect(reader.page.locator(".graph .decisive").first).to_be_visible()
    reader.check_accessible()
    reader.page.keyboard.press("Home")
    reader.sees("value", "unproven")
    reader.counts(".note.unproven", 60)
    reader.page.reload()
    reader.sees("ply", "Move 60 of 60")


def test_the_graph_follows_the_position_and_a_click_moves_it(visit):
    reader = visit("#open", viewport={"width": 360, "height": 700})
    reader.part("file").set_input_files(EXAMPLES / "ccgc.txt")
    reader.sees("summary", "lost the game")
    dot, cursor = (
        reader.page.locator(".graph .decisive").last,
        reader.page.locator(".graph .cursor"),
    )
    dot.click()
    reader.sees("ply", f"Move {dot.get_attribute('data-number')} of 60")
    assert float(cursor.get_attribute("x1")) == approx(float(dot.get_attribute("cx")), abs=0.01)
    reader.page.keyboard.press("Home")
    expect(cursor).to_have_attribute(
        "x1", reader.page.locator(".graph").get_attribute("data-start")
    )


def test_a_longer_search_keeps_what_the_graph_has_proven(visit):
    reader = visit("#open")
    reader.part("file").set_input_files(EXAMPLES / "ccgc.txt")
    reader.sees("summary", "lost the game")
    expect(reader.part("longer")).to_be_enabled()
    proven = reader.page.locator(".graph").get_attribute("data-proven")
    unproven = value_graph([Verdict(number=1, player=1, move=(0, 0, 0, 1))])
    lines = [{"type": "graph", "picture": unproven}, {"type": "summary", "summary": "Begun again."}]
    body = "".join(f"{json.dumps(line)}\n" for line in lines)
    reader.page.route("**/analysis/review", lambda route: route.fulfill(body=body))
    reader.press("Search longer")
    reader.sees("summary", "Begun again.")
    expect(reader.page.locator(".graph")).to_have_attribute("data-proven", proven)


def test_values_chains_other_moves_and_downloads(visit):
    game = DotsAndBoxes(2, 5, extra_turn=True)
    for c in range(3):
        game.move(0, c, 0, c + 1)
        game.move(1, c, 1, c + 1)
    reader = visit("#open", viewport={"width": 360, "height": 700})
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
    for button in ("Download record", "Download SVG"):
        with reader.page.expect_download() as download:
            reader.press(button)
        content = download.value.path().read_bytes()
        assert (
            content.startswith(b"<svg")
            if "SVG" in button
            else read_one(content).game.scores() == (0, 1)
        )
    reader.press("Back to the game")
    reader.counts(".taken", 6)


def test_a_dropped_code_jam_file_shows_its_boards_and_verdicts(visit):
    reader = visit("#open")
    expect(reader.part("form")).to_be_visible()
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "A.in"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    reader.page.evaluate(drop, (EXAMPLES / "tomek.in").read_text())
    verdicts = [
        line.partition(": ")[2] for line in (EXAMPLES / "tomek.out").read_text().splitlines()
    ]
    expect(reader.page.locator(".found b")).to_have_text(verdicts)
    reader.check_accessible()
    reader.page.get_by_role("button", name="Case #1").click()
    reader.sees("value", "X won")
    reader.page.go_back()
    reader.counts(".found li", len(verdicts))


def test_a_broken_file_is_explained(visit):
    reader = visit("#open")
    reader.paste("[[0,0,0,1],[0,0,1,1]]")
    reader.sees("notice", "pasted text, line 1: move 2")
    reader.sees("notice", "diagonal")


@mark.parametrize(
    ("text", "label", "answer"),
    [
        ("[0,1,2]", "Boxes down", "2"),
        ("+-+-+ +\n|A|A|\n+-+-+ +\nclassic", "To move", "B"),
        ("hello there", "Format", None),
    ],
)
def test_a_remedy_is_in_the_page_s_terms_and_opens_its_field(visit, text, label, answer):
    reader = visit("#open")
    reader.page.get_by_label("Paste a game").fill(text)
    reader.page.get_by_role("button", name="Analyse").click()
    reader.sees("notice", f"\u201c{label}\u201d")
    expect(reader.part("notice")).not_to_contain_text(re.compile("--|="))
    expect(reader.page.get_by_label(label)).to_be_focused()
    reader.check_accessible()
    if answer:
        reader.page.keyboard.type(answer)
        reader.page.get_by_role("button", name="Analyse").click()
        expect(reader.part("board")).to_be_visible()


def test_a_file_is_read_again_in_the_encoding_chosen(visit):
    reader = visit("#open")
    content = '{"players": ["\u7ea2\u65b9", "b"], "moves": []}\n'.encode("gb18030") * 2
    reader.page.get_by_text("If the file does not state").click()
    reader.page.get_by_label("Encoding").select_option("utf-8")
    reader.part("file").set_input_files({"name": "a", "mimeType": "text/plain", "buffer": content})
    expect(reader.page.get_by_label("Encoding")).to_be_focused()
    reader.page.get_by_label("Encoding").select_option("gb18030")
    reader.page.get_by_role("button", name="Analyse").click()
    reader.sees("games", "\u7ea2\u65b9 vs b")


def test_every_format_can_be_chosen(visit):
    options = visit("#open").page.locator("[name=format] option")
    expect(options).to_have_count(len(FORMATS) + 1)
    assert {option.get_attribute("value") for option in options.all()} == {"", *FORMATS}


def test_the_default_game_is_shown_to_be_won(visit):
    reader = visit("#open")
    reader.paste("[[0,0,0,1],[0,0,1,0]]")
    reader.sees("value", "A to move: B wins by at least 2 with best play (proven)")
    reader.sees("summary", "B's win was proven from the start, and stayed so.")

import re

from playwright.sync_api import expect

from doublecross.records.formats import FORMATS

from support import EXAMPLES, read_one
from visitor import PHONE, lost_game


def test_a_dropped_code_jam_file_shows_its_boards_and_verdicts(visit):
    reader = visit("#open", viewport=PHONE)
    expect(reader.part("form")).to_be_visible()
    reader.drop("A.in", (EXAMPLES / "tomek.in").read_text())
    verdicts = [
        line.partition(": ")[2] for line in (EXAMPLES / "tomek.out").read_text().splitlines()
    ]
    expect(reader.page.locator(".found b")).to_have_text(verdicts)
    expect(reader.page.locator(".found li").first).to_be_in_viewport(ratio=1)
    reader.check_accessible()
    answers = (EXAMPLES / "tomek.out").read_text()
    assert reader.copy("Copy the verdicts") == answers
    assert reader.download("Download the verdicts").decode() == answers
    reader.page.get_by_role("button", name="Case #1").click()
    reader.sees("value", "X won")
    reader.page.go_back()
    reader.counts(".found li", len(verdicts))


def test_a_fault_is_explained_and_its_remedy_is_in_the_page_s_terms_and_opens_its_field(visit):
    reader = visit("#open")
    options = reader.page.locator("[name=format] option")
    expect(options).to_have_count(len(FORMATS) + 1)
    assert set(options.evaluate_all("all => all.map((one) => one.value)")) == {"", *FORMATS}
    reader.paste("[[0,0,0,1],[0,0,1,1]]")
    reader.sees("notice", "pasted text, line 1: move 2")
    reader.sees("notice", "diagonal")
    for text, label, answer in [
        ("hello there", "Format", None),
        ("[0,1,2]", "Boxes down", "2"),
        ("+-+-+ +\n|A|A|\n+-+-+ +\nclassic", "To move", "B"),
    ]:
        reader.page.get_by_label("Paste a game").fill(text)
        reader.page.get_by_role("button", name="Analyse").press("Enter")
        reader.sees("notice", f"\u201c{label}\u201d")
        expect(reader.part("notice")).not_to_contain_text(re.compile("--|="))
        expect(reader.page.get_by_label(label)).to_be_focused()
        if answer:
            reader.page.keyboard.type(answer)
            reader.page.get_by_role("button", name="Analyse").press("Enter")
            expect(reader.part("board")).to_be_visible()
            reader.page.goto("/#open")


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


def test_a_broken_file_dropped_on_any_screen_is_shown_at_its_line_and_can_be_mended(visit):
    reader = visit()
    expect(reader.part("form")).to_be_visible()
    good, bad = '{"moves": [[0,0,0,1]]}', '{"moves": [[0,0,1,1]]}'
    reader.drop("club.jsonl", "\r\n".join([good] * 40 + [bad, good]))
    reader.sees("notice", "club.jsonl, line 41")
    box = reader.page.get_by_label("Paste a game")
    expect(box).to_be_focused()
    assert box.evaluate("b => b.value.slice(b.selectionStart, b.selectionEnd)") == "[0,0,1,1]"
    assert box.evaluate("b => b.scrollTop > b.scrollHeight / 2")
    reader.page.keyboard.insert_text("[0,0,0,1]")
    reader.press("Analyse")
    reader.sees("count", "42 games")


def test_what_was_assumed_is_said_and_changed_in_place(visit):
    reader = visit("#open")
    reader.hurry(position=0.1, review=0.1)
    reader.paste("[[0,0,0,1],[0,0,1,0],[1,0,1,1],[0,1,1,1],[0,1,0,2]]")
    reader.sees("assumption", "assumes 8\xd78 boxes and the alternate rule")
    reader.press("Previous move")
    reader.play("d3")
    reader.press("Last position")
    reader.page.get_by_label("Boxes down").fill("1")
    reader.page.get_by_label("Boxes across").fill("1")
    reader.press("Change")
    reader.sees("objection", "move 5")
    reader.page.get_by_label("Boxes across").fill("2")
    reader.page.get_by_label("Rule").select_option("classic")
    reader.press("Change")
    reader.sees("title", "1\xd72 boxes, classic")
    reader.sees("comment", "5. B played d1")
    expect(reader.page.locator(".tree")).to_have_text("5d3")


def test_a_guessed_turn_is_guessed_again_under_another_rule(visit):
    drawing = "+-+ +\n|B|  \n+-+ +"
    guessed, classic = read_one(drawing).game, read_one(f"{drawing}\nclassic").game
    assert (guessed.player, classic.player) == (1, 2)
    reader = visit("#open")
    reader.paste(drawing)
    reader.sees("value", "A to move")
    reader.page.get_by_label("Rule").select_option("classic")
    reader.press("Change")
    reader.sees("assumption", "assumes B to move. You chose the classic rule.")
    expect(reader.part("edit")).to_have_attribute("href", f"#setup={classic.code()}")
    reader.page.get_by_label("To move").select_option("A")
    reader.page.get_by_role("button", name="Change").press("Enter")
    reader.sees("assumption", "You chose the classic rule and A to move.")


def test_each_file_is_read_afresh_and_a_link_keeps_its_warnings(visit):
    reader = visit("#open")
    reader.hurry(position=0.1, review=0.1)
    size = reader.page.get_by_label("Boxes down")
    reader.page.get_by_text("If the file does not state").click()
    size.fill("2")
    reader.paste("b1 a2\nd1 b1")
    reader.sees("games", "2\xd72 boxes")

    release = reader.hold("**/read?*")
    reader.paste("b1 d1\nd1 a2")
    reader.sees("reading", "Reading the text")
    expect(reader.part("found")).to_be_hidden()
    expect(size).to_have_value("")
    release()
    reader.sees("games", "5\xd75 boxes")
    size.fill("3")
    reader.press("Analyse")
    reader.sees("games", "3\xd73 boxes")

    files = {"odd.json": '{"moves": ["b1"], "rulez": "classic"}', "bad.txt": "b1 d1 b1"}
    reader.part("file").set_input_files(
        [
            {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
            for name, text in files.items()
        ]
    )
    reader.sees("notice", "bad.txt, line 1: move 3: b1 is already drawn")
    reader.page.get_by_role("button", name=re.compile("odd.json.*8\xd78 boxes")).click()
    reader.sees("notice", "rulez")
    link = reader.copy("Copy a link to here")
    reader.leave()
    reader.page.route(re.compile("analysis/(position|review)"), lambda r: r.fulfill(body=""))
    reader.page.goto(link)
    reader.sees("notice", "rulez")
    reader.sees("assumption", "assumes 8\xd78 boxes")


def test_a_refused_field_is_named_in_the_page_s_words_and_opened(visit):
    reader = visit("#open")
    reader.expects_failed_requests = True
    options = reader.page.get_by_text("If the file does not state")
    options.click()
    reader.page.get_by_label("Boxes down").fill("40")
    options.click()
    reader.paste("[]")
    reader.sees("notice", "\u201cBoxes down\u201d must be a whole number from 1 to 30.")
    expect(reader.page.get_by_label("Boxes down")).to_be_focused()

    reader.follow("Play")
    for label in ("Other player", "Your name"):
        reader.page.get_by_label(label).fill("A\tB")
        reader.press("Two at this screen")
        reader.sees("alert", f"\u201c{label}\u201d cannot hold a tab")
        expect(reader.page.get_by_label(label)).to_be_focused()


def test_the_record_is_the_game_whatever_has_been_tried(visit, site):
    game = lost_game(site)
    reader = visit(f"#review={game.id}&ply=2")
    reader.play("d5")
    record = read_one(reader.download("Download record"))
    assert record == read_one(site.http.get(f"/api/games/{game.id}/record").content)
    assert record.result.reason == "resignation"
    line = read_one(reader.download("Download this line"))
    assert (line.game.ply, line.players, line.result) == (3, None, None)

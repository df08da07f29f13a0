"""What the page says and shows is true, and can be read."""

import json

from playwright.sync_api import expect

from support import EXAMPLES
from visitor import PHONE, Hosted, lost_game


def colour_of(locator, name):
    text = locator.evaluate("(element, name) => getComputedStyle(element)[name]", name)
    return tuple(map(int, text.removeprefix("rgb(").removesuffix(")").split(",")))


def test_a_resigned_game_says_so_though_the_resigner_was_winning(visit, site):
    game = Hosted(site).play("b1 b3 d1 d3 f1 f3 h1 a2")
    game.post("resign", 1)
    reader = visit(f"#review={game.id}")
    reader.sees("value", "Ann resigned, so Bea won")
    reader.sees("detail", "Had it gone on, Ann to move: Ann wins")
    reader.sees("summary", "Ann resigned")


def test_teams_named_b_and_a_go_by_their_colours_and_red_is_red(visit):
    reader = visit("#open")
    reader.hurry(review=0.1)
    reader.paste(json.dumps(json.loads((EXAMPLES / "ccgc.txt").read_text()) | {"R": "B", "B": "A"}))
    reader.sees("value", "Blue won")
    expect(reader.page.locator(".seat .letter")).to_have_text(["A", "B"])
    expect(reader.page.locator(".box.player-1").first).to_have_text("A")
    red, green, blue = colour_of(reader.page.locator(".box.player-1 text").first, "fill")
    assert red > 2 * max(green, blue)


def test_two_at_one_screen_have_names_and_say_who_resigns(visit):
    both = visit()
    both.page.get_by_label("Your name").fill("Ann")
    both.page.get_by_label("Other player").fill("Bea")
    both.press("Two at this screen")
    both.sees("status", "Ann to move")
    both.sees("detail", "Tap between two dots")
    both.press("Resign")
    both.press("Bea resigns")
    both.sees("status", "Ann wins by resignation")


def test_a_phone_shows_whole_names_large_text_and_landscape(visit, site):
    game = Hosted(site, rows=6, cols=6, opponent="casual")
    player = visit(game.address, game.saved(1), viewport=PHONE)
    name = player.page.get_by_title("Computer (casual)")
    assert name.evaluate("n => n.scrollWidth <= n.clientWidth && n.scrollHeight <= n.clientHeight")

    player.page.set_viewport_size({"width": 640, "height": 360})
    for part in ("scoreboard", "status"):
        expect(player.part(part)).to_be_in_viewport(ratio=1)
    expect(player.page.locator(".board")).to_be_in_viewport(ratio=0.99)

    player.page.set_viewport_size(PHONE)
    player.page.evaluate("document.documentElement.style.fontSize = '200%'")
    screens = {
        game.address: ".board",
        f"#review={lost_game(site).id}": ".graph",
        "#": ".saved li",
        "#open": "textarea",
        "#setup": ".owner, .editable",
        "#puzzles": "progress",
        "#puzzles=double-cross": ".exercise",
    }
    for address, sign in screens.items():
        player.page.goto(f"/{address}")
        expect(player.page.locator(sign).first).to_be_visible()
        player.check_fits()


def test_a_t_in_the_winning_line_has_the_winner_s_colour(visit):
    reader = visit("#analyse=tomek_XXXTOO10_over")
    cell = reader.page.locator(".winning[data-move=d1]")
    expect(cell).to_have_text("T")
    ground, ink = (colour_of(cell.locator(part), "fill") for part in (".cell", ".mark"))
    assert sum(ground) - sum(ink) > 300
    assert ink == colour_of(reader.page.locator("[data-move=a1] .mark"), "fill")

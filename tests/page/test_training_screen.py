"""Puzzles, and learning from one's mistakes, against exhaustive search."""

from playwright.sync_api import expect

from doublecross import from_code
from doublecross.games.notation import move_name

from support import exhaustive_move_values, read_one
from visitor import PHONE, lost_game


def best_and_worst(game):
    values = exhaustive_move_values(game)
    return move_name(max(values, key=values.get)), move_name(min(values, key=values.get))


def test_a_theme_is_introduced_and_its_puzzles_are_refuted_solved_and_counted(visit, site):
    theme = site.http.get("/api/puzzles/themes").json()[0]
    pupil = visit("#puzzles", viewport=PHONE)
    pupil.sees("themes", f"0 of {theme['count']} solved")
    pupil.check_accessible()
    pupil.page.get_by_role("link", name="Begin").first.click()
    pupil.sees("introduction", theme["introduction"])
    pupil.play(best_and_worst(from_code(theme["example"]["code"]))[1])
    pupil.sees("status", "Not that one")
    pupil.sees("refutation", "is refuted by")
    pupil.check_accessible()
    pupil.press("Try again")
    pupil.counts(".taken", len(from_code(theme["example"]["code"]).sticks()))

    pupil.follow("Start the puzzles")
    expect(pupil.part("introduction")).to_be_hidden()
    pupil.sees("about", "computed")
    puzzle = site.http.get("/api/puzzles/next", params={"theme": theme["theme"]}).json()
    game, verdict = from_code(puzzle["code"]), "keeps"
    while verdict == "keeps":
        game.play(name := best_and_worst(game)[0])
        with pupil.page.expect_response("**/attempt") as answer:
            pupil.play(name)
        verdict = answer.value.json()["verdict"]
        for reply in answer.value.json()["replies"]:
            game.play(reply)
    pupil.sees("status", "Solved")
    pupil.follow("Next puzzle")
    pupil.sees("status", "to move")
    pupil.page.goto("/#puzzles")
    pupil.page.reload()
    pupil.sees("themes", f"1 of {theme['count']} solved")
    pupil.follow("Continue")
    assert puzzle["id"] in pupil.page.url


def test_each_mistake_is_replayed_until_the_better_move_is_found(visit, site):
    hosted = lost_game(site)
    game = read_one(site.http.get(f"/api/games/{hosted.id}/record").content).game
    values = [exhaustive_move_values(game.at(ply)) for ply in range(game.ply)]
    mistakes = [
        ply
        for ply, move in enumerate(game.history)
        if game.movers[ply] == 1 and values[ply][move] < max(values[ply].values())
    ]
    pupil = visit(f"#review={hosted.id}", hosted.saved(1))
    pupil.follow(f"Learn from your mistakes ({len(mistakes)})")
    for ply in mistakes:
        pupil.sees("task", f"At move {ply + 1}, Ann played")
        pupil.play(move_name(game.history[ply]))
        pupil.sees("status", "Not that one")
        pupil.press("Try again")
        pupil.press("Hint")
        pupil.sees("advice", "Proven: play")
        pupil.play(best_and_worst(game.at(ply))[0])
        pupil.sees("status", "Solved")
        pupil.part("onward").press("Enter")
    pupil.sees("summary", "Ann")

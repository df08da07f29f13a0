"""The course, puzzles, and learning from one's mistakes, against exhaustive search."""

import base64
import json
import re

from playwright.sync_api import expect

from doublecross import from_code
from doublecross.games.notation import move_name
from doublecross.puzzles.collection import course
from doublecross.puzzles.lessons.model import course_lessons
from doublecross.puzzles.themes import Theme
from doublecross.records.formats.record import to_json
from doublecross.records.model import Record

from support import exhaustive_move_values, read_one
from visitor import lost_game, released

SMALL_PHONE = {"width": 360, "height": 640}


def best_and_worst(game):
    values = exhaustive_move_values(game)
    return move_name(max(values, key=values.get)), move_name(min(values, key=values.get))


def in_view_with_the_board(pupil, *parts):
    for seen in (pupil.page.locator(".board"), *map(pupil.part, parts)):
        expect(seen).to_be_in_viewport(ratio=0.99)


def test_a_newcomer_is_led_through_a_lesson_on_a_marked_board(visit):
    pupil = visit("#course", released("v3-browser-training.json"), viewport=SMALL_PHONE)
    pupil.follow("Continue: Move again")
    pupil.counts(".marking rect", 2)
    pupil.play("d1")
    pupil.sees("reason", "That line took nothing")
    pupil.counts(".marking.bad", 1)
    pupil.counts(".box.player-2", 2)
    pupil.press("Try again")
    pupil.play("e4")
    pupil.sees("task", "Take the other box")
    pupil.waits_for(lambda: pupil.page.evaluate("history.state.progress.moves.length"))
    pupil.page.reload()
    pupil.press("Hint")
    pupil.counts(".proven[data-move=c2]", 1)
    in_view_with_the_board(pupil, "task", "advice", "hint")
    pupil.check_accessible()
    pupil.play("c2", "d1")
    pupil.sees("status", "Done")
    pupil.follow("3 of 18")
    pupil.counts(".lessons .solved", 3)


def test_a_puzzle_s_hint_comes_in_steps_and_its_failure_is_played_out_and_kept(visit, site):
    theme = site.http.get("/api/puzzles/themes").json()[0]
    pupil = visit("#puzzles=double-cross&example", viewport=SMALL_PHONE)
    pupil.sees("task", theme["introduction"])
    pupil.counts(".marking", 2)
    pupil.follow("Start the puzzles")
    game = from_code(course(Theme.double_cross)[0].code)
    best, worst = best_and_worst(game)
    for button, marks, moves in [("Hint", 0, 0), ("Show where", 1, 0), ("Show move", 0, 1)]:
        pupil.press(button)
        pupil.sees("advice", f"play {best}" if moves else "Look at" if marks else "Hint:")
        pupil.counts(".marking", marks)
        pupil.counts(".target.proven", moves)
        in_view_with_the_board(pupil, "advice")
    pupil.play(worst)
    pupil.sees("reason", f"With {worst}, you")
    in_view_with_the_board(pupil, "reason", "again")
    pupil.counts(".target:not(.taken)", 0)
    pupil.press("Try again")
    pupil.play(best)
    pupil.sees("status", "Solved, on another try")

    pupil.follow(f"1 of {theme['count']}")
    expect(pupil.page.get_by_label("Puzzle 1, failed")).to_be_visible()
    pupil.check_accessible()
    pupil.follow("Puzzles")
    pupil.follow("Try 1 failed puzzle again")
    pupil.press("Hint")
    pupil.sees("advice", "Hint:")
    pupil.play(best)
    pupil.sees("status", "Solved, with a hint")
    pupil.follow("Next puzzle")
    pupil.sees("detail", "no other failed puzzle")


def test_the_longest_title_does_not_push_the_board_down_on_a_phone(visit):
    pupil = visit("#puzzles=loops&example", viewport=SMALL_PHONE)
    top = pupil.page.locator(".board").bounding_box()["y"]
    pupil.page.goto(f"/#puzzles=hard-hearted-handout&id={course(Theme.handout)[-1].id}")
    pupil.sees("heading", "hard-hearted")
    assert pupil.page.locator(".board").bounding_box()["y"] == top


def test_solving_an_early_puzzle_again_does_not_rewind_continue(visit):
    first, second, third, *_ = course(Theme.double_cross)
    stored = {"solved": [first.id, second.id], "last": second.id}
    pupil = visit("#puzzles=double-cross", {"doublecross.puzzles.double-cross": json.dumps(stored)})
    pupil.play(best_and_worst(from_code(first.code))[0])
    pupil.sees("status", "Solved!")
    pupil.follow("Puzzles")
    pupil.follow("Continue")
    pupil.sees("up", "3 of")
    assert third.id in pupil.page.url
    pupil.page.goto(f"/#puzzles=double-cross&after={first.id}")
    pupil.sees("up", "2 of")


def test_the_mixed_set_follows_the_player_s_results(visit):
    pupil = visit("#puzzles", released("v3-browser-training.json"))
    pupil.sees("themes", "solved, 1 with a hint, 1 failed")
    pupil.sees("level", "5 of")
    pupil.follow("Mixed puzzles")
    expect(pupil.part("about")).to_contain_text(re.compile(r"difficulty \([456] of"))
    pupil.sees("heading", "Mixed puzzles")
    puzzle = course(Theme.loops)[0]
    pupil.page.goto(f"/#puzzles=mixed&id={puzzle.id}")
    pupil.sees("about", f"({puzzle.difficulty} of")
    pupil.play(best_and_worst(from_code(puzzle.code))[1])
    pupil.follow("Themes")
    pupil.sees("level", "4 of")


def test_a_move_that_beats_the_mistake_but_is_not_best_is_called_better(visit):
    # Here c4 loses by 7, e2 loses by 3, and g2 wins.
    record = to_json(Record(course_lessons()["double-cross"].start()))
    encoded = base64.urlsafe_b64encode(json.dumps(record).encode()).decode().rstrip("=")
    pupil = visit(f"#record={encoded}&moves=c4&learn=1", viewport=SMALL_PHONE)
    expect(pupil.page.get_by_label("The move that was made: c4")).to_be_visible()
    pupil.play("e2")
    pupil.sees("status", "Better, but not best")
    pupil.sees("reason", "3-6")
    in_view_with_the_board(pupil, "reason", "again", "onward")
    expect(pupil.part("reason")).not_to_contain_text("g2")
    pupil.counts(".box.player-1", 3)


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
        # "Hint" comes where this was, so two quick clicks would count as one double click.
        pupil.part("again").press("Enter")
        pupil.press("Hint")
        pupil.press("Show where")
        pupil.press("Show move")
        pupil.sees("advice", "Proven: play")
        pupil.play(best_and_worst(game.at(ply))[0])
        pupil.sees("status", "Solved")
        pupil.part("onward").press("Enter")
    pupil.sees("summary", "Ann")

"""Clocks. The time is injected, except where a real server must end a game by itself."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hosting import ignore, refusal

from doublecross import Result
from doublecross.engine import Level
from doublecross.service.games.clock import TimeControl
from doublecross.service.problems import ProblemError
from doublecross.service.storage.uptime import RECONNECT_SECONDS

from game_client import Hosted, problem
from support import read_one

BLITZ = TimeControl(4.0, 2.0)


def reading(game):
    clock = game.state.clock
    return (*clock.remaining, clock.running)


def test_clocks_start_once_both_have_moved_and_a_turn_earns_one_increment(processes):
    game = processes.game(clock=BLITZ)
    for move in ("b1", "a2"):
        processes.run_for(5)
        assert reading(game) == (4, 4, None)
        game.play(move)
    processes.run_for(1)
    assert reading(game) == (3, 4, 1)
    assert json.loads(game.move(1, "b3"))["clock"]["remaining"] == [5, 4]
    processes.run_for(0.5)
    game.play("c2")  # It takes a box, so the turn goes on.
    assert reading(game) == (5, 3.5, 2)
    processes.run_for(0.5)
    game.play("d1")
    assert reading(game) == (5, 5, 1)
    processes.run_for(1)
    game.do("resign", 2)
    processes.run_for(5)
    assert (*reading(game), game.state.reason) == (4, 5, None, "resignation")


def test_a_flag_falls_with_nobody_connected_and_the_record_says_why(processes):
    game = processes.game(clock=BLITZ).play("b1 a2")
    processes.run_for(3.75, processes.hosts)
    assert not game.state.is_over
    processes.run_for(0.25, processes.hosts)
    assert (game.state.winner, game.state.reason, *reading(game)) == (2, "time", 0, 4, None)
    assert game.events == ["join", "move", "move", "flag"]
    hosted, position = game.store.game_and_position(game.id)
    assert hosted.record(position).result == Result(2, "time")
    assert refusal(game.move, 1, "b3") == refusal(game.do, "resign", 1) == "game_over"
    following, _ = game.do("rematch", 1, ignore)
    assert game.store.game(following.id).clock.left == (4, 4)


@pytest.mark.parametrize("late", [False, True])
def test_a_race_between_a_move_and_the_flag_has_one_outcome(processes, late):
    games = [processes.game(clock=TimeControl(0.5)).play("b1 a2") for _ in range(4)]
    processes.now += 0.5 if late else 0.499
    barrier = threading.Barrier(2)

    def move(game):
        barrier.wait()
        with suppress(ProblemError):
            return game.move(1, "b3")

    def flag(game):
        barrier.wait()
        processes.hosts[1].flag(game.id)

    with ThreadPoolExecutor(2) as pool:
        for game in games:
            moved, flagged = pool.submit(move, game), pool.submit(flag, game)
            flagged.result()
            assert (moved.result() is None) == late
            assert game.events[3:] == ["flag" if late else "move"]


def test_a_late_action_stores_the_flag_so_that_a_crash_cannot_reverse_its_refusal(processes):
    first, second = (processes.game(clock=TimeControl(0.5)).play("b1 a2") for _ in range(2))
    processes.now += 0.5
    assert refusal(first.move, 1, "b3") == refusal(second.do, "resign", 2) == "game_over"
    assert {(game.state.winner, game.state.reason) for game in (first, second)} == {(2, "time")}


def test_a_retried_move_is_not_charged_twice(processes):
    game = processes.game(clock=BLITZ).play("b1 a2")
    processes.run_for(1)
    answer = game.move(1, "b3", "lost")
    processes.run_for(2)
    assert game.move(1, "b3", "lost") == answer
    assert reading(game) == (5, 2, 2)
    processes.run_for(2)
    assert game.move(1, "b3", "lost") == answer
    assert game.state.winner == 1


@pytest.mark.parametrize(("outage", "restarts"), [(0.75, True), (3600, True), (2, False)])
def test_an_outage_is_charged_to_nobody(processes, outage, restarts):
    game = processes.game(clock=TimeControl(1.0)).play("b1 a2")
    processes.run_for(0.75)
    for _ in range(3):
        processes.now += outage
        if restarts:
            processes.restart()
        processes.run_for(0.25)
        assert game.state.clock.paused_for == RECONNECT_SECONDS
        processes.run_for(RECONNECT_SECONDS)
        assert reading(game) == (0.25, 1, 1)
    processes.run_for(0.25)
    assert game.state.reason == "time"


def test_a_move_that_comes_before_the_first_heartbeat_is_not_charged_for_the_outage(processes):
    game = processes.game(clock=BLITZ).play("b1 a2")
    processes.run_for(1)
    processes.now += 60
    processes.restart()
    other = processes.game(clock=BLITZ).play("b1 a2")
    game.move(1, "b3")
    processes.run_for(0.25 + RECONNECT_SECONDS + 1)
    assert (reading(game), reading(other)) == ((5, 3, 2), (3, 4, 1))


def test_clocks_go_on_while_any_process_is_up(processes):
    game = processes.game(clock=BLITZ).play("b1 a2")
    processes.run_for(1, processes.hosts[:1])
    processes.run_for(1, processes.hosts[1:])
    processes.restart()
    processes.run_for(1)
    assert reading(game) == (1, 4, 1)


def test_setting_the_wall_clock_back_only_pauses_the_clocks(processes):
    game = processes.game(clock=BLITZ).play("b1 a2")
    processes.run_for(1)
    processes.now -= 3600
    processes.run_for(0.25 + RECONNECT_SECONDS + 1)
    assert reading(game) == (2, 4, 1)


def test_the_computer_is_charged_for_thinking_but_not_for_waiting(processes):
    game, host = processes.game(clock=BLITZ, opponent=Level.five), processes.hosts[1]
    game.play("b1")
    host.computers_move(game.store.game(game.id), "a2", 9)
    game.play("d1")
    processes.run_for(5)
    host.computers_move(game.store.game(game.id), "e2", 0.5)
    assert reading(game) == (6, 5.5, 1)
    processes.run_for(1)
    game.do("undo", 1, "an undo", None)
    assert reading(game) == (5, 5.5, 1)
    game.play("d1")
    host.computers_move(game.store.game(game.id), "e2", 5.5)
    assert (game.state.winner, game.state.reason, *reading(game)) == (1, "time", 7, 0, None)
    assert refusal(game.do, "undo", 1, "another", None) == "game_over"


def test_a_server_ends_a_game_by_itself_and_announces_it(pair):
    game = Hosted(pair[0], clock={"seconds": 0.1, "increment": 2})
    game.move(1, "b1")
    assert game.move(2, "a2").json()["clock"]["running"] == 1
    with game.events(pair[1]) as events:
        *_, (_, kind, data) = events
    assert (kind, data["winner"], data["clock"]["remaining"]) == ("flag", 2, [0, 0.1])
    assert read_one(pair[1].http.get(f"{game.path}/record").content).result == Result(2, "time")
    assert Hosted(pair[0]).state()["clock"] is None
    for clock in ({"seconds": 0}, {"seconds": 60, "increment": -1}, {"minutes": 5}, "5+2"):
        refused = pair[0].http.post("/api/games", json={"clock": clock})
        assert problem(refused) == (422, "invalid_request")

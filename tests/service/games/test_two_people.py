"""Take-backs, the score across rematches, and moving a seat."""

import uuid

from hosting import Table, ignore, refusal

from doublecross.engine import Level
from doublecross.games.setup import Setup
from doublecross.service.games.clock import TimeControl
from doublecross.service.games.standing import Series


def step(game, seat, name, id=None, ply=None):
    return game.do("takeback", seat, name, id or uuid.uuid4().hex, ply)


def test_a_take_back_needs_the_other_players_agreement(processes):
    game = processes.game(clock=TimeControl(10)).play("b1")
    assert refusal(step, game, 2, "offer") == "nothing_to_undo"
    game.play("a2 b3 c2")
    assert refusal(game.do, "undo", 1, "alone", None) == "computer_only"
    assert refusal(step, game, 2, "accept") == "no_offer"
    step(game, 1, "offer", "first")
    assert refusal(step, game, 1, "accept") == "no_offer"
    step(game, 2, "decline")
    step(game, 1, "offer", "first")  # A late retry does not ask again.
    assert (game.state.takeback_offered_by, game.state.ply) == (None, 4)
    step(game, 1, "offer")
    processes.run_for(1)
    assert refusal(step, game, 2, "accept", None, 3) == "stale_ply"
    for _ in range(2):
        step(game, 2, "accept", "yes", 4)
        state = game.state
        assert (state.ply, state.player, state.owners, state.takeback_offered_by) == (
            2,
            1,
            [],
            None,
        )
    assert (state.clock.remaining, state.clock.running) == ((10, 9), 1)
    assert game.events[5:] == ["takeback"] * 3 + ["undo"]


def test_a_move_or_the_end_cancels_an_offer(processes):
    game = processes.game().play("b1")
    step(game, 1, "offer")
    game.play("a2")
    assert refusal(step, game, 2, "accept") == "no_offer"
    step(game, 1, "offer")
    game.do("resign", 1)
    assert (refusal(step, game, 2, "accept"), game.state.takeback_offered_by) == ("game_over", None)
    practice = processes.game(opponent=Level.casual).play("b1")
    assert refusal(step, practice, 1, "offer") == "invalid_request"


def test_two_at_one_screen_take_back_freely_and_may_stop_the_clocks(processes):
    game = processes.game(clock=TimeControl(10)).play("b1 a2 b3")
    assert refusal(game.do, "undo", 1, "1", 3, game.tokens[1]) == "unauthorized"
    assert refusal(game.do, "undo", 1, "1", 3, "a guess") == "unauthorized"
    game.do("undo", 1, "1", 3, game.tokens[2])
    assert (game.state.ply, game.state.clock.running) == (2, 1)
    game.do("undo", 2, "2", 2, game.tokens[1])
    assert (game.state.ply, game.state.clock.running) == (1, None)


def rematch_of(game):
    seats = [game.do("rematch", seat, ignore)[0] for seat in (1, 2)]
    return Table(game.processes, seats[0].id, {seat.seat: seat.token for seat in seats})


def test_the_score_follows_the_people_as_they_swap_seats(processes):
    first = processes.game(Setup(rows=2, cols=3, rules="alternate"), name="Ann")
    first.do("resign", 2)
    second = rematch_of(first)
    assert (first.state.series, second.state.series) == (Series((1, 0), 0), Series((0, 1), 0))
    third = rematch_of(second.play("b1 a2 b3 c2 d1 d3 e2"))
    assert second.state.scores == (1, 1)
    third.do("resign", 2)
    assert (third.state.players[0].name, third.state.series) == ("Ann", Series((2, 0), 1))
    offer, invite = third.do("rematch", 2, ignore)
    processes.hosts[0].join(offer.id, invite, "A stranger", "their key")
    assert Table(processes, offer.id, {}).state.series == Series((0, 0), 0)
    assert refusal(third.do, "rematch", 1, ignore) == "seat_taken"


def test_a_moved_seat_has_one_holder(processes):
    game = processes.game().play("b1 a2")
    moved = game.do("transfer", 1, "the phone's key")
    assert game.do("transfer", 1, "the phone's key") == moved
    assert refusal(game.do, "transfer", 1, "another key") == "seat_moved"
    assert refusal(game.move, 1, "b3") == refusal(game.do, "resign", 1) == "seat_moved"
    game.tokens[1] = moved.token
    game.play("b3 c2")
    assert (moved.seat, game.events[3:]) == (1, ["transfer", "move", "move"])
    assert moved.token not in repr(game.store.game(game.id))


def test_the_computer_still_replies_after_a_seat_has_moved(processes):
    game = processes.game(opponent=Level.casual).play("b1")
    game.do("transfer", 1, "key")
    assert list(game.store.computers_moves_due()) == [game.id]

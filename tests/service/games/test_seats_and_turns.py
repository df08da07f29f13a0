"""The rules of a hosted game alone: no database, server or clock."""

import json
from dataclasses import replace

import pytest

from doublecross import Result
from doublecross.engine import Level
from doublecross.games.boxes import Rule
from doublecross.games.setup import Setup
from doublecross.service.games import takebacks, tokens
from doublecross.service.games.challenge import Challenge
from doublecross.service.games.clock import Moment
from doublecross.service.games.events import game_ends_with
from doublecross.service.games.hosted import HostedGame, check_retry
from doublecross.service.problems import ProblemError

ONE_BOX = Setup(rows=2, cols=2, rules=Rule.classic)
BOX = ["b1", "a2", "b3", "c2"]


class Sitting:
    """Keeps each change, as the store does."""

    def __init__(self, setup=ONE_BOX, **choices):
        self.challenge = Challenge(setup, "Ann", **choices)
        self.game = HostedGame.create(self.challenge, "key", "first", "salt")
        self.token = self.game.creators_credentials(self.challenge, "key").token
        self.position = setup.new_game()

    def keep(self, change):
        self.game = change.game
        change.event.apply_to(self.position)
        return change

    def join(self):
        seated, change = self.game.join(self.game.invite("key"), "Bo", "guest's key")
        self.keep(change)
        return seated

    def play(self, *moves):
        return [
            self.keep(self.game.move(self.position, Moment(), self.position.player, move, move))
            for move in moves
        ]


def refusal(action, *arguments):
    with pytest.raises(ProblemError) as caught:
        action(*arguments)
    return caught.value.code


def test_a_move_is_only_proposed():
    sitting = Sitting()
    change = sitting.game.move(sitting.position, Moment(), 1, [0, 1, 0, 0], "a")
    assert (sitting.position.ply, sitting.game.last_event, change.game.last_event) == (0, 0, 1)
    assert change.event[:4] == (1, "move", 1, "a") and change.event.move == [0, 0, 0, 1]


def test_the_last_move_ends_the_game_in_the_stored_form():
    sitting = Sitting()
    changes = sitting.play(*BOX)
    assert [(c.game.is_over, c.event.ends_the_game) for c in changes[2:]] == [(0, 0), (1, 1)]
    assert changes[-1].event.data == (
        '{"ply":4,"player":2,"scores":[0,1],"decided_at":4,"is_over":true,"winner":2,"reason":null,'
        '"winning_line":null,"move":[0,1,1,1],"mover":2,"gained":1,"closed":[[0,0]]}'
    )
    assert refusal(sitting.game.move, sitting.position, Moment(), 2, "b1", "again") == "game_over"


@pytest.mark.parametrize(
    ("seat", "move", "ply", "code"),
    [
        (1, "a2", None, "not_your_turn"),
        (1, "a2", 0, "stale_ply"),
        (2, "b1", 1, "illegal_move"),
        (2, "z9", 1, "illegal_move"),
        (2, "a1", 1, "malformed_move"),
        (2, [0, 0], 1, "malformed_move"),
    ],
)
def test_a_refused_move_leaves_the_position(seat, move, ply, code):
    sitting = Sitting()
    sitting.play("b1")
    assert refusal(sitting.game.move, sitting.position, Moment(), seat, move, "id", ply) == code
    assert sitting.position.history == [(0, 0, 0, 1)]


def test_a_retry_is_the_same_move_in_any_spelling():
    sitting = Sitting()
    earlier = sitting.play(*BOX)[0].event
    for same in ("b1", "B1", [0, 0, 0, 1], [0, 1, 0, 0]):
        check_retry(sitting.position, earlier, same)
    for other in ("a2", "z9", "?", [0, 0]):
        assert refusal(check_retry, sitting.position, earlier, other) == "move_id_reused"


def test_a_key_belongs_to_one_challenge():
    sitting = Sitting(Setup(wild="d1"))
    respelt = replace(sitting.challenge, setup=Setup(wild=[0, 3]))
    assert sitting.game.creators_credentials(respelt, "key").token == sitting.token
    assert (
        refusal(sitting.game.creators_credentials, replace(respelt, seat=2), "key") == "key_reused"
    )


def test_a_fingerprint_is_of_the_text_that_stored_games_have():
    stored = '{"game":"tomek","wild":[0,3],"name":"Zoë","seat":2,"opponent":"casual"}'
    challenge = Challenge(Setup(wild="d1"), "Zoë", 2, Level.casual)
    assert challenge.fingerprint() == tokens.hashed(stored)


def test_the_invitation_seats_one_guest():
    sitting = Sitting(seat=2)
    seated = sitting.join()
    game, invite = sitting.game, sitting.game.invite("key")
    assert (seated.seat, game.seat_of(seated.token), game.seat_of(sitting.token)) == (
        1,
        1,
        2,
    )
    assert game.join(invite, "Bo", "guest's key") == (seated, None)
    assert refusal(game.join, invite, "Cy", "another key") == "seat_taken"
    assert refusal(game.join, "wrong", "Bo", "guest's key") == "bad_invite"
    assert refusal(game.seat_of, invite) == "unauthorized"
    assert not any(secret in repr(game) for secret in (seated.token, sitting.token, invite))


def test_the_computer_is_due_only_on_its_turn():
    sitting = Sitting(opponent=Level.strong)
    assert (sitting.game.opening_level, sitting.game.invite("key")) == (None, None)
    assert [c.computer_to_move for c in sitting.play(*BOX)] == ["strong", None, "strong", None]
    assert sitting.game.computer_to_move(sitting.position) is None
    assert Sitting(opponent=Level.strong, seat=2).game.opening_level == "strong"


def undo(game, position, moment, seat, undo_id, ply=None):
    return takebacks.undo(game, position, moment, seat, undo_id=undo_id, ply=ply)


def test_an_undo_goes_back_to_before_the_seats_last_move():
    sitting = Sitting(opponent=Level.casual)
    assert refusal(undo, sitting.game, sitting.position, Moment(), 1, "u") == "nothing_to_undo"
    events = [change.event for change in sitting.play(*BOX)]
    for unseen in (2, 5):
        assert (
            refusal(undo, sitting.game, sitting.position, Moment(), 1, "u", unseen) == "stale_ply"
        )
    followed = sitting.game.offer_rematch(sitting.position, sitting.token, "next", "")[1].game
    assert refusal(undo, followed, sitting.position, Moment(), 1, "u") == "game_over"
    undone = sitting.keep(undo(sitting.game, sitting.position, Moment(), 1, "u", 3))
    assert (undone.event.data, undone.computer_to_move) == ('{"ply":2}', None)
    assert (sitting.position.ply, sitting.game.is_over) == (2, False)
    assert game_ends_with(events) and not game_ends_with([*events, undone.event])
    sitting.keep(sitting.game.resign(sitting.position, Moment(), 1))
    assert refusal(undo, sitting.game, sitting.position, Moment(), 1, "v") == "game_over"


def test_resigning():
    sitting = Sitting(opponent=Level.casual)
    assert (
        json.loads(sitting.keep(sitting.game.resign(sitting.position, Moment(), 1)).event.data)[
            "winner"
        ]
        == 2
    )
    assert sitting.game.resign(sitting.position, Moment(), 1) is None
    assert refusal(sitting.game.resign, sitting.position, Moment(), 2) == "game_over"
    record = sitting.game.record(sitting.position)
    assert (record.players, record.result) == (
        ("Ann", "computer (casual)"),
        Result(2, "resignation"),
    )


def test_a_rematch_swaps_the_seats():
    sitting = Sitting()
    guest = sitting.join()
    assert (
        refusal(sitting.game.offer_rematch, sitting.position, guest.token, "next", "pepper")
        == "game_not_over"
    )
    sitting.play(*BOX)
    following, change = sitting.game.offer_rematch(sitting.position, guest.token, "next", "pepper")
    before = change.game
    assert (
        before.rematch_id,
        before.offer_rematch(sitting.position, sitting.token, "other", ""),
    ) == ("next", None)
    assert following.setup == before.setup
    assert following.invite(guest.token) and not following.invite(sitting.token)
    assert following.join_rematch(before, guest.token)[1] is None
    seated, joining = following.join_rematch(before, sitting.token)
    assert [player.name for player in joining.game.players] == ["Bo", "Ann"]
    assert joining.game.seat_of(seated.token) == 2
    assert refusal(joining.game.seat_of, sitting.token) == "unauthorized"

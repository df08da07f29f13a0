"""Clocks, against a time that the players move on themselves."""

from types import SimpleNamespace

import pytest

from doublecross import DotsAndBoxes
from doublecross.engine.play.timing import seconds_for_move
from doublecross.tournament import referee
from doublecross.tournament.clock import NO_CLOCK, Clock
from doublecross.tournament.players.base import Player
from doublecross.tournament.schedule import Fixture


@pytest.mark.parametrize(
    "clock, margin, moves",
    [
        ("1/move", 0, 6),
        ("0.9/move", 0, 0),
        ("0.9/move", 0.2, 6),
        ("3.5", 0, 3),
        ("2+0.5", 0, 3),  # 2, 1.5, 1, and then 0.5 is too little.
        ("0.5+9", 0, 0),  # The increment comes after the move.
        ("1", 1.5, 2),  # A total has its margin once.
        ("none", 0, 6),
    ],
)
def test_a_player_who_takes_a_second_a_move(monkeypatch, clock, margin, moves):
    now = [0]
    monkeypatch.setattr(referee, "time", SimpleNamespace(monotonic=lambda: now[0]))

    class Steady(Player):
        def move(self, game, turn):
            now[0] += 1
            return next(iter(game.legal_moves()))

    fixture = Fixture(0, (1, 0), DotsAndBoxes(3, 3), 0)
    outcome = referee.play_game(fixture, [Steady()] * 2, [Clock.parse(clock, margin), NO_CLOCK])
    assert outcome.game.movers.count(2) == moves
    if moves < 6:
        assert (outcome.forfeit.fault, outcome.winner, outcome.loser) == ("time", 1, 0)
    else:
        assert outcome.forfeit is None


@pytest.mark.parametrize("left, increment", [(10, 0.1), (1, 0), (0.2, 5), (600, 0)])
def test_the_engine_never_plans_to_spend_its_whole_clock(left, increment):
    game = DotsAndBoxes()
    assert seconds_for_move(game, left, increment) > left / 100
    for move in list(game.legal_moves()):
        left -= seconds_for_move(game, left, increment) + 0.001
        assert left > 0
        left += increment
        game.play(move)

"""Clocks, against a time that the players move on themselves."""

import random
from types import SimpleNamespace

import pytest

from doublecross import DotsAndBoxes, Tomek, best_move
from doublecross.engine import Limit, Shape
from doublecross.engine.play.instant import instant_move
from doublecross.engine.play.opponent import Opponent
from doublecross.engine.play.timing import seconds_for_move
from doublecross.tournament import referee
from doublecross.tournament.clock import NO_CLOCK, Clock, Turn
from doublecross.tournament.players.base import Player
from doublecross.tournament.players.level import LevelPlayer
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


@pytest.mark.parametrize(
    "text, shown",
    [
        ("15:00", "900+0"),
        ("15m+5", "900+5"),
        ("1:30:00 + 30s", "5400+30"),
        ("1m30s+0:02.5", "90+2.5"),
        ("1H", "3600+0"),
        ("3 min + 2 sec", "180+2"),
        ("250ms/move", "0.25/move"),
        ("10s+.1s", "10+0.1"),
    ],
)
def test_a_clock_is_read_as_people_write_it(text, shown):
    assert str(Clock.parse(text, 0)) == shown


@pytest.mark.parametrize("text", ["0:00", "1:60", "1:5", "m", "1m30", "15:00m", "1+", "1+1/move"])
def test_what_is_no_clock_is_refused(text):
    with pytest.raises(ValueError, match="15:00"):
        Clock.parse(text, 0)


@pytest.mark.parametrize("rows, cols", [(2, 2), (2, 7), (6, 2), (5, 6)])
def test_an_instant_move_takes_a_box_or_else_gives_none_away(rows, cols):
    rng = random.Random(1)
    for share_at_random in (0, 0.3, 0.6, 1):
        game = DotsAndBoxes(rows, cols)
        while not game.is_over:
            shape, legal = Shape(game), list(game.legal_moves())
            move = instant_move(game, rng)
            assert move in (shape.captures() or shape.safe_sticks() or legal)
            game.play(rng.choice(legal) if rng.random() < share_at_random else move)
    assert instant_move(Tomek.from_rows(["XXX.", "OO..", "O...", "...."]), rng) == (0, 3)


@pytest.mark.parametrize("level", ["expert", "8", "casual"])
@pytest.mark.parametrize("dots, clock", [(21, "1+0.01"), (21, "5"), (31, "2"), (21, "0.02/move")])
def test_a_level_does_not_lose_on_time_on_a_large_board(monkeypatch, level, dots, clock):
    """Each search overruns by 24 ms on 20x20 boxes, and every move costs 1 ms besides."""
    now, searches = [0], []
    monkeypatch.setattr(referee, "time", SimpleNamespace(monotonic=lambda: now[0]))

    def search(opponent, game):
        searches.append(game.ply)
        now[0] += opponent.limit.time + 0.024 * game.open_sticks / 840
        return instant_move(game, opponent.rng)

    class Slow(LevelPlayer):
        def move(self, game, turn):
            now[0] += 0.001
            return super().move(game, turn)

    monkeypatch.setattr(Opponent, "choose", search)
    fixture = Fixture(0, (0, 1), DotsAndBoxes(dots, dots), 0)
    outcome = referee.play_game(fixture, [Slow(level, Limit(1))] * 2, [Clock.parse(clock, 0)] * 2)
    assert outcome.forfeit is None and searches


def test_a_numbered_level_hurries_only_under_a_clock(work_clock):
    game = DotsAndBoxes(6, 6, extra_turn=True)
    for _ in range(14):
        game.play(best_move(game, level="casual", seed=1))

    def seconds_under(clock):
        before = work_clock.now
        LevelPlayer("11", Limit(0.01)).move(game, Turn(clock, NO_CLOCK, 1))
        return work_clock.now - before

    assert seconds_under(Clock(0.1)) < 0.1 < 1 < seconds_under(NO_CLOCK)

"""Reviews and pictures of games that have names, colours or a resignation."""

import json
import re
from xml.etree import ElementTree

import pytest

from doublecross import Record, Result, from_code, review
from doublecross.records.formats import ccgc, record
from doublecross.render.review.page import review_page
from doublecross.render.review.record import review_of
from doublecross.render.review.tables import title_of
from doublecross.render.sentences import short_status
from doublecross.render.sides import sides_of
from doublecross.render.svg import board_svg
from doublecross.render.views.shapes import STRONG, WILD

from support import random_game, read_one

pytestmark = pytest.mark.usefixtures("work_clock")


def told(record):
    return review_of(record, review(record.game).moves[::-1])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("resigner", [1, 2])
def test_the_resigner_is_never_the_winner(seed, resigner):
    names = ("Ann", "Bo")
    game = Record(random_game(seed, 3, 3, moves=7), names, Result(3 - resigner, "resignation"))
    result, loser, winner = told(game), names[resigner - 1], names[2 - resigner]
    assert result.summary.startswith(f"{loser} resigned after move 7, so {winner} won. ")
    assert not re.search(f"{winner} (lost|is losing|had already|was lost)", result.summary)
    assert (result.loser, short_status(game)) == (resigner, f"{winner} won by resignation")
    assert result.losing_move is None or game.game.movers[result.losing_move - 1] == resigner


@pytest.mark.parametrize("names", [("You", "Bo"), ("Bo", "You")])
def test_a_player_called_you_is_spoken_to(names):
    games = [random_game(seed, 3, 3, moves=moves) for seed in range(8) for moves in (0, 1, 7, 12)]
    games += [random_game(1, 2, 2), random_game(1, 2, 4, moves=1)]
    words = " ".join(told(Record(game, names)).summary for game in games)
    assert "You are losing" in words and "You lost the game" in words
    assert not re.search(r"(?i:you)('s| is| was| has| \w+[^s]s\b)|\. you|[a-z,] You", words)


def test_without_names_a_review_is_the_engines():
    game = random_game(2, 3, 4)
    assert told(Record(game)) == review(game)


@pytest.mark.parametrize("files", [1, 2])
def test_the_command_uses_the_names(cli, tmp_path, files):
    game, path = random_game(2, 3, 4), tmp_path / "game.json"
    path.write_text(record.write(Record(game, ("B", "A"))))
    plain = review(game)
    found = json.loads(cli("review", "--json", *[path] * files).stdout.splitlines()[0])
    assert found["summary"].split()[0] == {"A": "Blue", "B": "Orange"}[plain.summary[0]]


def test_the_championships_red_stays_red_through_a_record():
    game = random_game(1, 6, 6, extra_turn=True)
    original = read_one(ccgc.write(Record(game, ("B", "A"), Result(1))))
    again = read_one(record.write(original))
    assert title_of(again).startswith('Red ("B") against Blue ("A")')
    picture = board_svg(game, sides=sides_of(again))
    assert picture.count(f'fill="{STRONG["red"]}" font-size="20">A<') == game.scores()[0] > 0


def test_names_stay_text():
    game = Record(random_game(2, 3, 4), ("<i>&\x1b\uffff", "<i>" + "o" * 999))
    page = review_page(game, told(game))
    assert "<i>" not in page and "\x1b" not in page and "o" * 50 not in page
    assert "<i>" in ElementTree.fromstring(board_svg(game.game, sides=sides_of(game)))[0].text


def test_players_of_one_name_are_told_apart():
    game = Record(random_game(2, 3, 4), ("human", "human"))
    assert title_of(game).startswith("human (A) against human (B)")


@pytest.mark.parametrize("code", ["tomek_XX1TOO10_X", "tomek_XXXTOO10_over"])
def test_the_t_keeps_its_colour(code):
    assert f'fill="{WILD}" font-size="26">T<' in board_svg(from_code(code))

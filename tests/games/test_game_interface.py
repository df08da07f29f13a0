"""What every game must do."""

import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

from doublecross import DotsAndBoxes, IllegalMoveError, MalformedMoveError, Tomek

from support import read_one

GAMES = {
    "one box": lambda: DotsAndBoxes(2, 2),
    "alternate": lambda: DotsAndBoxes(3, 5),
    "classic": lambda: DotsAndBoxes(4, 3, True),
    "swedish": lambda: DotsAndBoxes.from_opening("swedish", 4, 4, True),
    "tomek": Tomek,
    "tomek with a T": lambda: Tomek((1, 2)),
    "tomek from rows": lambda: Tomek.from_rows(["X...", ".T..", "....", "...."]),
}


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]()


def positions(game):
    rng = random.Random(1)
    yield game
    while not game.is_over:
        game.move(*rng.choice(list(game.legal_moves())))
        yield game


def state(game):
    return (str(game), game.player, game.history, game.movers, game.winner(), game.is_over)


def test_undo_retraces_every_position(game):
    states = [state(position) for position in positions(game)]
    history = game.history
    assert [state(game.at(ply)) for ply in range(game.ply + 1)] == states
    while history:
        assert state(game) == states.pop()
        assert game.undo() == history.pop()
    assert [state(game)] == states
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        game.undo()


def test_legal_moves_is_a_live_view(game):
    view = game.legal_moves()
    everything = list(view)
    for position in positions(game):
        listed = list(view)
        assert len(view) == len(listed) == len(set(listed))
        assert [move for move in everything if move in view] == listed
        assert bool(view) != position.is_over
    assert all(junk not in view for junk in (None, "b1", (), (0.0, 0.0), (-1, 0, 0, 0)))


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_duplicates_are_equal_and_independent(game, duplicate):
    for position in positions(game):
        before, twin = state(position), duplicate(position)
        assert twin == position and state(twin) == before
        if twin.history:
            twin.undo()
            assert twin != position and state(position) == before


def test_a_refused_move_changes_nothing(game):
    move = next(iter(game.legal_moves()))
    game.move(*move)
    before = state(game)
    for bad, error in [
        (move, IllegalMoveError),
        (tuple(value - 9 for value in move), IllegalMoveError),
        ((*move, 0), MalformedMoveError),
        ((True, *move[1:]), MalformedMoveError),
        ((np.bool_(True), *move[1:]), MalformedMoveError),
        (dict(enumerate(move)), MalformedMoveError),
        (None, MalformedMoveError),
    ]:
        with pytest.raises(error, match=r"^move 2: "):
            game.play(bad)
        assert state(game) == before


def test_no_move_after_the_end(game):
    move = next(iter(game.legal_moves()))
    list(positions(game))
    with pytest.raises(IllegalMoveError, match="already over"):
        game.move(*move)


def test_numpy_moves_come_back_as_plain_integers(game):
    game.play(np.array(next(iter(game.legal_moves())), dtype=np.uint8))
    assert {type(value) for value in game.history[0]} == {int}


def test_the_printed_board_reads_back(game):
    for position in positions(game):
        back = read_one(str(position), strict=True).game
        assert back == position and back.player == position.player


def test_the_notebook_picture_is_svg(game):
    for position in positions(game):
        assert ElementTree.fromstring(position._repr_svg_()).tag.endswith("}svg")


def test_a_name_stands_for_its_move(game):
    for position in positions(game):
        for move in position.legal_moves():
            name = position.name_of(move)
            assert name in position.legal_moves() and position.name_of(name.upper()) == name
            assert position.after(name).history == [*position.history, move]
    assert len(set(map(game.name_of, game.history))) == game.ply


@pytest.mark.parametrize(
    ("name", "error"),
    [("", MalformedMoveError), ("1b", MalformedMoveError), ("z99", IllegalMoveError)],
)
def test_a_bad_name_is_refused(game, name, error):
    for take in (game.play, game.name_of):
        with pytest.raises(error):
            take(name)
    assert game.ply == 0 and name not in game.legal_moves()


def test_the_lead_is_the_movers(game):
    for position in positions(game):
        leader = 0 if not position.lead else position.player if position.lead > 0 else None
        assert position.winner() == (3 - position.player if leader is None else leader)

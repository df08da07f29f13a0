import pytest

from doublecross import DotsAndBoxes, Solution, Tomek
from doublecross.engine.proof.prover import Bounds
from doublecross.records.model import Record, Result
from doublecross.render.sentences import announcement, outcome, recorded_outcome, value_sentence

FIRST_BOX = "b1 a2 b3 c2"
X_WINS = "a1 a2 b1 b2 c1 c2 d1"


def played(game, names):
    for name in names.split():
        game.play(name)
    return game


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (DotsAndBoxes(), "unfinished, level"),
        (played(DotsAndBoxes(2, 3), FIRST_BOX), "unfinished, B leads"),
        (
            played(DotsAndBoxes(2, 4), "b1 a2 b3 c2 d1 d3 f1 e2"),
            "unfinished, B leads and cannot be caught",
        ),
        (played(DotsAndBoxes(2, 2), FIRST_BOX), "B wins"),
        (played(DotsAndBoxes(2, 3), f"{FIRST_BOX} d1 d3 e2"), "a tie"),
        (Tomek(), "Game has not completed"),
        (played(Tomek(), X_WINS), "X won"),
    ],
)
def test_outcome(game, words):
    assert outcome(Record(game)) == words


def test_announcement():
    assert announcement(Record(played(Tomek(), X_WINS))) == "X wins."
    assert announcement(Record(played(DotsAndBoxes(2, 3), f"{FIRST_BOX} d1 d3 e2"))) == "A tie."


def test_a_name_stays_text():
    record = Record(played(DotsAndBoxes(2, 2), FIRST_BOX), ("", "\x1b[2J\u202e"))
    assert outcome(record) == r'B "\x1b[2J\u202e" wins'


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (None, None),
        (Result(1), None),
        (Result(2, "resignation"), "B wins by resignation"),
        (Result(0, "agreement"), "a tie by agreement"),
        (Result(None, "rain\n"), r"no result (rain\n)"),
    ],
)
def test_recorded_outcome(result, words):
    assert recorded_outcome(Record(DotsAndBoxes(), result=result)) == words


@pytest.mark.parametrize(
    ("game", "lower", "upper", "words"),
    [
        (DotsAndBoxes(), 2, 2, "+2 for A, A wins by 2 boxes with best play"),
        (DotsAndBoxes(), 0, 0, "0 for A, a tie with best play"),
        (played(DotsAndBoxes(2, 2), FIRST_BOX), -1, -1, "-1 for A, B wins by 1 box"),
        (DotsAndBoxes(), 0, 4, "unproven (time), from 0 to +4 for A"),
        (
            DotsAndBoxes(),
            -4,
            -2,
            "unproven (time), from -4 to -2 for A; B wins by at least 2 with best play (proven)",
        ),
        (Tomek(), 0, 0, "a draw with best play"),
        (Tomek(), -1, -1, "O wins with best play"),
    ],
)
def test_value_sentence(game, lower, upper, words):
    exact = lower == upper
    value, reason = (lower, None) if exact else (None, "time")
    winner = Bounds(lower, upper).winner(game.player)
    solution = Solution(
        winner=winner, exact=exact, value=value, lower=lower, upper=upper, move=None, reason=reason
    )
    assert value_sentence(game, solution) == words


def test_a_team_named_as_the_other_seat_goes_by_its_colour():
    game = played(DotsAndBoxes(2, 2), FIRST_BOX)
    assert outcome(Record(game, players=("B", "A"), colours=("red", "blue"))) == "Blue (B) wins"
    assert outcome(Record(game, players=("Ann", "Ben"))) == 'B "Ben" wins'

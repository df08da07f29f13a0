from dataclasses import replace
from functools import partial

from doublecross import DotsAndBoxes, Engine
from doublecross.engine.estimate.analysis import Candidate
from doublecross.engine.estimate.estimator import Estimator, Evaluation
from doublecross.engine.limits import Limit
from doublecross.engine.proof.boxes import BoxesProver
from doublecross.engine.review.estimates import with_estimates
from doublecross.engine.review.verdicts import verdicts_backwards
from doublecross.render.review.summary import summarise


class Scripted(Estimator):
    """Gives the player to move these chances, by ply, with a move that is never played."""

    def __init__(self, chances):
        self.chances, self.asked = chances, []

    def evaluate(self, game, limit, seed=0, among=()):
        self.asked.append(game.ply)
        expected = self.chances[game.ply]
        values = {"expected": expected, "margin": 20 * expected - 10, "lower": -99, "upper": 99}
        return Evaluation(**values, candidates=[Candidate(move=max(game.legal_moves()), **values)])


def opening(moves, dots=3, extra_turn=True):
    game = DotsAndBoxes(dots, dots, extra_turn)
    for _ in range(moves):
        game.play(min(game.legal_moves()))
    return game


def verdicts(game, estimator, most_open_sticks=0, limit=None):
    prover = BoxesProver(1)
    prover.is_too_large = lambda position: position.open_sticks > most_open_sticks
    prove = partial(verdicts_backwards, prover, game.copy())
    return list(with_estimates(prove, estimator, game, limit or Limit()))


def test_a_doubt_and_a_turning_move_stay_apart_from_what_is_proven():
    game = opening(4, dots=6)
    result = summarise(game, verdicts(game, Scripted([0.5, 0.3, 0.7, 0.6, 0.1])))
    assert [(v.expected, v.best_expected, v.doubt) for v in result.moves] == [
        (0.7, 0.7, None),
        (0.3, 0.3, None),
        (0.1, 0.7, "?!"),
        (0.9, 0.9, None),
    ]
    assert [v.likely_best_move == v.move for v in result.moves[2:]] == [False, True]
    assert {v.mark for v in result.moves} == {"unknown"}
    assert (result.turning_move, result.losing_move, result.loser) == (3, None, None)
    assert "probably turned at move 3: A's chances were about 10%" in result.estimate_summary
    assert "probably" not in result.summary


def test_a_swing_too_small_for_a_mark_is_no_turning_point():
    game = opening(4, dots=6)
    result = summarise(game, verdicts(game, Scripted([0.5, 0.5, 0.5, 0.6, 0.4])))
    assert (result.moves[2].expected, result.moves[2].best_expected) == (0.4, 0.5)
    assert result.moves[2].doubt is None and result.turning_move is None


def test_estimates_take_over_from_proofs_and_keep_within_their_bounds():
    for extra_turn in (True, False):
        game = opening(24, dots=4, extra_turn=extra_turn)
        found = verdicts(game, Scripted([1.0] * 25), most_open_sticks=6)
        assert [v.number for v in found] == list(range(24, 0, -1))
        assert all((v.expected is None) != (v.best_value is None) for v in found)
        bounded = [v for v in found if v.expected is not None and v.lower is not None]
        assert bounded[0].margin == bounded[0].value
        for v in bounded:
            assert v.lower <= v.margin <= v.upper
            assert (v.lower <= 0 or v.expected == 1) and (v.upper >= 0 or v.expected == 0)


def test_a_proven_game_asks_for_no_opinion():
    game, estimator = opening(12), Scripted([])
    result = summarise(game, verdicts(game, estimator, most_open_sticks=12))
    assert (estimator.asked, result.proven_from, result.estimate_summary) == ([], 1, None)


def test_a_stop_keeps_the_bounds_of_the_moves_not_yet_estimated():
    game, estimator = opening(6, dots=4, extra_turn=False), Scripted([0.5] * 7)
    found = verdicts(game, estimator, limit=Limit(is_stopped=lambda: 4 in estimator.asked))
    assert [v.number for v in found if v.expected is not None] == [6, 5]
    bare = {"expected": None, "margin": None, "best_expected": None, "likely_best_move": None}
    whole = verdicts(game, Scripted([0.5] * 7))
    assert found[2:] == [replace(v, doubt=None, **bare) for v in whole[2:]]


def test_only_playable_boards_get_estimates(monkeypatch):
    monkeypatch.setattr(BoxesProver, "is_too_large", lambda *_: True)
    engine = Engine(threads=1)
    engine._estimators = dict.fromkeys(engine._estimators, Scripted([0.5, 0.25]))
    reviews = [engine.review(opening(1, dots), time_limit=None) for dots in (31, 32)]
    assert [result.moves[0].expected for result in reviews] == [0.75, None]

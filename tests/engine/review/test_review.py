import pytest

from doublecross import DotsAndBoxes, Tomek, read_games, review
from doublecross.engine.limits import Limit
from doublecross.engine.proof.boxes import BoxesProver
from doublecross.engine.review.verdicts import verdicts_backwards
from doublecross.render.review.summary import summarise

from support import EXAMPLES, exhaustive_move_values, played, random_game

pytestmark = pytest.mark.usefixtures("work_clock")


@pytest.mark.parametrize("extra_turn", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_verdicts_agree_with_minimax(seed, extra_turn):
    game, known = random_game(seed, 3, 3, extra_turn), {}
    result, losing = review(game, time_limit=None), None
    for verdict in result.moves:
        values = exhaustive_move_values(game.at(verdict.number - 1), known)
        best, value = max(values.values()), values[verdict.move]
        assert (verdict.value, verdict.best_value, values[verdict.best_move]) == (value, best, best)
        assert (verdict.mark == "") == (value == best)
        if verdict.player == 3 - game.winner() and value < 0 <= best:
            losing = verdict.number
    assert (result.losing_move, len(result.moves)) == (losing, 12)


def test_unsolved_moves_are_unknown_and_never_fine():
    (record,) = read_games(EXAMPLES / "classic-5x5.json")
    proven = list(verdicts_backwards(BoxesProver(16), record.game.copy(), Limit(nodes=1)))
    result = summarise(record.game, proven)
    assert {verdict.mark for verdict in result.moves[: result.proven_from - 1]} == {"unknown"}
    assert "unknown" not in {verdict.mark for verdict in result.moves[result.proven_from - 1 :]}
    assert (
        result.summary
        == f"A had already lost by move {result.proven_from}; earlier moves unproven."
    )


def test_an_unfinished_game_out_of_reach():
    result = review(played(DotsAndBoxes(extra_turn=True), [(0, 0, 0, 1)]), time_limit=0.01)
    assert (result.moves[0].mark, result.loser, result.proven_from) == ("unknown", None, None)


def test_tomek():
    game = played(Tomek((0, 3)), [(0, 0), (1, 0), (0, 1), (3, 1), (0, 2)])
    result = review(game)
    assert (result.loser, result.losing_move, result.moves[3].best_move) == (2, 4, (0, 2))

import math

import pytest

from doublecross.tournament.ratings import Sprt, Tally, elo_of


def test_the_interval_is_wilsons():
    assert Tally(81, 0, 182).interval() == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.parametrize(
    "pairs, difference, half_width",
    [([34, 54, 63, 64, 75], 55.58, 27.65), ([332, 433, 498, 333, 334], -8.64, 10.33)],
)
def test_elo_agrees_with_fastchess(pairs, difference, half_width):
    elo = elo_of(pairs)
    assert (elo.difference, (elo.high - elo.low) / 2) == pytest.approx(
        (difference, half_width), abs=0.01
    )


def test_pairs_that_all_end_alike_still_leave_doubt():
    # Wilson's lower end for n of n is n / (n + z²).
    assert elo_of([0, 0, 0, 0, 10]) == pytest.approx(
        (math.inf, 400 * math.log10(10 / 1.96**2), math.inf)
    )
    even = elo_of([0, 0, 10, 0, 0])
    assert even.difference == 0 and even.high == pytest.approx(-even.low) and even.high > 200
    assert elo_of([0] * 5) is None


@pytest.mark.parametrize(
    "pairs, elo0, elo1, llr, within",
    [
        # From fastchess, under its logistic model.
        ([223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07, 0.01),
        ([871, 26175, 55983, 26678, 821], 0, 2, -4.98, 0.01),
        # From SciPy's SLSQP, maximising each likelihood over the five probabilities.
        ([5, 20, 50, 30, 10], 0, 20, 1.62529, 1e-4),
        ([12, 0, 30, 0, 7], -10, 10, -0.74103, 1e-4),
        ([0, 3, 9, 4, 0], 0, 100, -3.63109, 1e-4),
        # A won pair is at most as likely as the mean score, which 400 Elo take from 1/2 to 10/11.
        ([0, 0, 0, 0, 7], 0, 400, 7 * math.log(20 / 11), 1e-9),
        ([0] * 5, 0, 5, 0, 0),
    ],
)
def test_the_likelihood_ratio(pairs, elo0, elo1, llr, within):
    assert Sprt(elo0, elo1).llr(pairs) == pytest.approx(llr, abs=within)


def test_walds_bounds_decide():
    assert Sprt.parse("0, 5, 0.05, 0.1").bounds == pytest.approx((-2.2513, 2.8904), abs=1e-4)
    test = Sprt.parse("0,400")
    cases = ([0, 0, 0, 0, 4], [0, 0, 0, 0, 5], [2, 0, 0, 0, 0])
    assert [test.accepted(pairs) for pairs in cases] == [None, "H1", "H0"]

from dataclasses import replace
from statistics import NormalDist

import numpy as np
import pytest

from sim_core.in_running.fit import fit
from sim_core.in_running.probit import Moments, Parameters, home_win, risk_equalising
from sim_core.in_running.report import by_quarter

STERN = Parameters(0, 0.03, 0, 1, 0.5, 0.5, 0.5)
BENT = Parameters(0.2, 0.03, -0.3, 0.9, 0.3, 1.0, 1.2)


def moments(lead, elapsed, pre_game):
    return Moments(*np.broadcast_arrays(np.atleast_1d(lead), elapsed, pre_game))


def test_risk_equalising_takes_the_same_from_each_side():
    assert risk_equalising(1.25, 4.0) == pytest.approx(0.8 - 0.025)
    assert risk_equalising(4.0, 1.25) == pytest.approx(0.25 - 0.025)


def test_the_equation():
    normal = NormalDist()
    z = 0.2 + 0.03 * 7 / 0.4**0.3 - 0.3 * 0.4 + 0.9 * normal.inv_cdf(0.3) * 0.4**1.2
    assert home_win(BENT, moments(7, 0.6, 0.3)) == pytest.approx(normal.cdf(z))


def test_the_edges():
    assert home_win(STERN, moments(0, 0, 0.3)) == pytest.approx(0.3)
    assert home_win(STERN, moments(0, 0, [0, 1])) == pytest.approx([0.001, 0.999])
    assert home_win(BENT, moments([-1, 0, 1], 1, 0.9)).tolist() == [0, 0.5, 1]
    behind, level, ahead = home_win(STERN, moments([-99, 0, 99], 1 - 1e-12, 0.9))
    assert (behind, ahead) == (1e-9, 1 - 1e-9)
    assert level == pytest.approx(0.5, abs=1e-5)


@pytest.mark.parametrize("parameters", [STERN, BENT])
def test_ten_points_either_way_fade_to_nothing(parameters):
    level = moments(0, np.r_[np.linspace(0, 0.999, 50), 1], 0.5)
    gap = home_win(parameters, level, 0.1) - home_win(parameters, level, -0.1)
    assert gap[0] == pytest.approx(0.2, abs=0.03)
    assert (np.diff(gap) < 0).all()
    assert gap[-2] < 0.01
    assert gap[-1] == 0


def planted(parameters, count=20_000):
    rng = np.random.default_rng(1)
    elapsed = rng.uniform(0, 1, count)
    states = moments(rng.normal(0, 30 * elapsed**0.5), elapsed, rng.uniform(0.1, 0.9, count))
    return states, rng.uniform(size=count) < home_win(parameters, states)


def test_aic_keeps_square_roots_where_they_are_true():
    states, won = planted(STERN)
    best = fit(states, won)[0]
    assert not best.free_exponents
    assert best.parameters.intercept == pytest.approx(0, abs=0.1)
    chance = home_win(best.parameters, states)
    log_likelihood = np.log(np.where(won, chance, 1 - chance)).sum()
    assert best.aic == pytest.approx(2 * (3 + best.has_intercept) - 2 * log_likelihood)


@pytest.mark.parametrize("unit", [1, 1000])
def test_aic_finds_planted_exponents_in_any_unit_of_score(unit):
    states, won = planted(BENT)
    found = fit(replace(states, lead=states.lead * unit), won)[0].parameters
    assert (found.lead * unit, found.price) == pytest.approx((0.03, 0.9), rel=0.1)
    assert found.intercept == pytest.approx(0.2, abs=0.1)
    assert found.lead_exponent == pytest.approx(0.3, abs=0.05)
    assert found.price_exponent == pytest.approx(1.2, abs=0.2)


@pytest.mark.parametrize(
    ("won", "cause"),
    [([1, 1, 1], "both home wins"), ([0, 1, 0], "swapped"), ([1, 0, 1], "ever trailed")],
)
def test_games_that_cannot_be_fitted(won, cause):
    with pytest.raises(ValueError, match=cause):
        fit(moments([5, -3, 2], 0.5, 0.5), np.array(won, bool))


def test_the_report_by_hand():
    # In the second quarter: 3 true and 2 false home calls, then 4 true and 1 false away calls.
    states = moments([6] * 5 + [-6] * 5 + [0], [0.5] * 9 + [0.3, 0], 0.5)
    won = np.array([1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1], bool)
    start, second = by_quarter(STERN, states, won)
    assert (second.number, second.moments, second.accuracy) == (2, 10, 0.7)
    assert (second.sensitivity, second.specificity) == (3 / 4, 4 / 6)
    assert (second.positive_predictive_value, second.negative_predictive_value) == (3 / 5, 4 / 5)
    assert (start.number, start.specificity, start.negative_predictive_value) == (0, None, None)
    assert (start.log_loss, start.price_gap) == pytest.approx((np.log(2), 0.2))

"""Printed values are from Dorhauer, "The Math of Weighting Past Results"."""

import numpy as np
import pytest

from sim_core.weighting import decay_factor, regression_constant

ON_BASE = (0.0009, 0.0559)  # the article's talent and observed variances for one day


def _winning(games):
    """The variances of a winning percentage: talent, and talent plus binomial noise."""
    return 0.0036, 0.0036 + (0.25 - 0.0036) / games


@pytest.mark.parametrize(
    ("variances", "correlation", "periods", "printed"),
    [
        (_winning(162), 0.9, 2, "0.621"),
        (_winning(1), 0.9, 2, "0.898"),
        (ON_BASE, 0.998, 10, "0.99768"),
        (ON_BASE, 0.998, 162, "0.99389"),
    ],
)
def test_the_articles_decay_factors(variances, correlation, periods, printed):
    decay = decay_factor(*variances, correlation, periods)
    assert f"{decay:.{len(printed) - 2}f}" == printed


def test_the_articles_constant_with_fixed_talent():
    assert round(regression_constant(*ON_BASE, 1, 162, 4, league_rate=0.33)) == 246
    assert regression_constant(1, 9, 1, 50) == pytest.approx(8)


def _naive(talent, observed, correlation, periods):
    """The covariances of the results with each other, and with current talent."""
    ages = np.arange(periods)
    between = talent * correlation ** abs(ages[:, None] - ages)
    return between + (observed - talent) * np.eye(periods), between[0]


def test_with_drift_least_squares_gives_204_where_the_article_prints_210():
    inputs = (*ON_BASE, 0.998, 162)
    weights = decay_factor(*inputs) ** np.arange(162)
    results, with_talent = _naive(0.0009, 0.0009 + 0.33 * 0.67 / 4, 0.998, 162)

    def squared_error(constant):
        estimator = 4 * weights / (4 * weights.sum() + constant)
        return 0.0009 - 2 * estimator @ with_talent + estimator @ results @ estimator

    ours = regression_constant(*inputs, 4, league_rate=0.33)
    assert round(ours) == 204
    assert squared_error(ours) < min(squared_error(ours - 0.1), squared_error(ours + 0.1))
    assert 1 < squared_error(210) / squared_error(ours) < 1.0002


@pytest.mark.parametrize("seed", range(10))
def test_no_other_decay_follows_talent_better(seed):
    rng = np.random.default_rng(seed)
    inputs = (1, 1 + rng.exponential(10), rng.random() ** 0.3, int(rng.integers(2, 60)))
    results, with_talent = _naive(*inputs)

    def fit(decay):
        weights = decay ** np.arange(inputs[-1])
        return weights @ with_talent / np.sqrt(weights @ results @ weights)

    assert fit(decay_factor(*inputs)) >= max(map(fit, np.linspace(0, 1, 501))) - 1e-12


def test_a_long_sample_decays_as_a_kalman_filter_does():
    noise, correlation, prior = 7.5, 0.995, 1.0
    for _ in range(5000):
        gain = prior / (prior + noise)
        prior = correlation**2 * prior * (1 - gain) + 1 - correlation**2
    assert decay_factor(1, 1 + noise, correlation, 5000) == pytest.approx(correlation * (1 - gain))


def test_the_extremes():
    assert decay_factor(1, 8, 1, 10) == decay_factor(1, 8, 0.5, 1) == 1
    assert decay_factor(1, 8, 0, 10) == decay_factor(1, 1, 0.5, 10) == 0
    assert regression_constant(1, 8, 0, 10) == pytest.approx(7)


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ((0, 1, 0.9, 2), "talent variance must"),
        ((2, 1, 0.9, 2), "observed variance"),
        ((1, 2, float("nan"), 2), "correlation"),
        ((1, 2, 0.9, 0), "periods"),
        ((1, 2, 0.9, 2, 0), "observations"),
        ((1, 2, 0.9, 2, 4, 33), "league rate"),
    ],
)
def test_impossible_inputs_are_refused(inputs, cause):
    with pytest.raises(ValueError, match=cause):
        regression_constant(*inputs)

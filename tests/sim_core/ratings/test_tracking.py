import numpy as np
import pytest

from sim_core.ratings.parameters import YEAR, Filter
from sim_core.ratings.tracking import earlier_sums, filtered

RNG = np.random.default_rng(0)
PLAYER = np.repeat([0, 1, 4], [9, 1, 6])
DAY = np.concatenate([7 * RNG.integers(1, 20, size).cumsum() for size in (9, 1, 6)])
ROUNDS = RNG.integers(1, 5, len(PLAYER))
VALUES = RNG.normal(size=(len(PLAYER), 2))


def earlier_rows(row):
    return np.flatnonzero(PLAYER[:row] == PLAYER[row])


def test_earlier_sums_match_the_plain_sum():
    half_lives = np.array([30, np.inf])
    sums = earlier_sums(PLAYER, DAY, VALUES, half_lives)
    for row in range(len(PLAYER)):
        past = earlier_rows(row)
        weights = 0.5 ** ((DAY[row] - DAY[past])[:, None] / half_lives)
        assert sums[row] == pytest.approx((weights * VALUES[past]).sum(axis=0))


def test_the_filter_matches_conditioning_on_the_whole_past():
    noise = Filter(form_days=60)
    forecasts, variances = filtered(PLAYER, DAY, ROUNDS, VALUES, noise)
    for row in range(len(PLAYER)):
        past = earlier_rows(row)
        day = DAY[[*past, row]] - DAY[[*past, row]][0]
        skill = (
            noise.newcomer_variance
            + noise.drift_variance * np.minimum.outer(day, day) / YEAR
            + noise.form_variance * np.exp(-np.abs(day[:, None] - day) / noise.form_days)
        )
        seen = skill[:-1, :-1] + np.diag(noise.week_variance + noise.round_variance / ROUNDS[past])
        gains = np.linalg.solve(seen, skill[:-1, -1])
        assert forecasts[row] == pytest.approx(gains @ VALUES[past])
        assert variances[row] == pytest.approx(skill[-1, -1] - gains @ skill[:-1, -1])

import numpy as np
import pytest

from sim_core.in_running.probit import Moments, Parameters, home_win
from sim_core.settled import kept_open, open_shares, rounded, single_precision, with_extremes


def test_a_chance_is_held_off_only_the_ends_that_are_not_certain():
    chances, yes, no = np.array([0, 0.5, 1]), True, False
    assert kept_open(chances, yes, yes).tolist() == [1e-9, 0.5, 1 - 1e-9]
    assert kept_open(chances, no, yes).tolist() == [0, 0.5, 1 - 1e-9]
    assert kept_open(chances, yes, no).tolist() == [1e-9, 0.5, 1]


def test_only_what_every_extreme_agrees_on_is_settled():
    never, seldom, mostly, always = with_extremes(np.array([0, 0, 1, 1]), np.arange(4), 3)
    assert never == 0 < seldom < mostly < 1 == always


def test_every_rival_keeps_a_share():
    shares = open_shares(np.array([0.0, 1.0]))
    assert 0 < shares[0] < shares[1] < 1
    assert shares.sum() == pytest.approx(1, abs=1e-15)


def test_rounding_settles_nothing():
    assert rounded(np.array([0, 1e-9, 0.126, 1 - 1e-9, 1]), 2) == [0, 0.01, 0.13, 0.99, 1]


def test_single_precision_settles_nothing():
    held = single_precision(np.array([0, 1e-10, 1 - 1e-10, 1]))
    assert held.dtype == np.float32
    assert held.tolist() == [0, np.float32(1e-10), np.nextafter(np.float32(1), np.float32(0)), 1]


def test_single_precision_leaves_positions_and_scores_alone():
    figures = np.array([[np.nan, 1, 2, 156], [-20, -1, 0, 0.25]])
    np.testing.assert_array_equal(single_precision(figures), figures)


def test_a_game_in_play_stays_open_when_its_chance_is_shortened():
    routs = Moments(np.array([-200.0, 200.0]), np.full(2, 0.99), np.full(2, 0.5))
    chances = home_win(Parameters(0, 0.05, 0, 1, 0.5, 0.5, 0.5), routs)
    assert rounded(chances) == [1e-9, 1 - 1e-9]

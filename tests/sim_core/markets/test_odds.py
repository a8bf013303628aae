import numpy as np
import pytest

from sim_core.markets.matchups import matchup
from sim_core.markets.odds import as_odds, standard_error
from sim_core.markets.sample import Sample
from tests.sim_core.markets.cases import sample_of

FORMATS = ("percent", "decimal", "american", "fractional")


@pytest.mark.parametrize(
    ("chance", "odds"),
    [
        (0.5, [50, 2, 100, "1/1"]),
        (0.4, [40, 2.5, 150, "3/2"]),
        (0.8, [80, 1.25, -400, "1/4"]),
        (2 / 11, [18.18181818, 5.5, 450, "9/2"]),
        (0.001, [0.1, 1000, 99900, "999/1"]),
        (0, [0, None, None, None]),
        (1, [100, 1, None, None]),
    ],
)
def test_each_format(chance, odds):
    assert [as_odds(chance, each) for each in FORMATS] == odds


def test_an_open_market_never_looks_settled():
    assert as_odds(1 - 1e-10, "decimal") > 1
    assert 0 < as_odds(1e-10, "percent") < as_odds(1 - 1e-10, "percent") < 100
    assert standard_error(1e-10, 1000) == pytest.approx(0.001)
    assert standard_error(0, 1000) == standard_error(1, 1000) == 0


def test_the_standard_error_is_the_spread_between_seeds():
    situation, rows = sample_of("friday").situation, np.arange(2)
    wins = [matchup(Sample.draw(situation, 1000, n), rows).outcomes.win[0] for n in range(60)]
    assert np.std(wins) == pytest.approx(standard_error(np.mean(wins), 1000), rel=0.3)

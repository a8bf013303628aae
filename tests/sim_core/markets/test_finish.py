import numpy as np
import pytest

from sim_core.forecast import simulate
from sim_core.markets.finish import finishes, position_limits, prize_money
from sim_core.simulate import kernel
from tests.sim_core.markets.cases import CASES, SEED, SIMS, sample_of, simulations, stated

PAYOUTS = [100.0, 60, 35, 20, 10]


def naive(sample):
    """Each playoff is played out for every possible winner."""
    weight = sample.batches[0].playoff_weight.astype(float)
    positions, money = np.zeros((len(weight), len(weight))), np.zeros((sample.runs, len(weight)))
    for sim, results in enumerate(simulations(sample)):
        order = {n: (r.state, r.total) for n, r in enumerate(results) if r.state < kernel.CUT}
        leaders = [n for n in order if order[n] == min(order.values())]
        for winner in leaders:
            chance = weight[winner] / weight[leaders].sum() if len(leaders) > 1 else 1
            final = order | {winner: (-np.inf, 0)}
            for n, own in final.items():
                ahead = sum(other < own for other in final.values())
                tied = sum(other == own for other in final.values())
                positions[n, ahead] += chance / sample.runs
                money[sim, n] += chance * sum(PAYOUTS[ahead : ahead + tied]) / tied
    return positions, money


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("passes", [0, 200])
def test_positions_and_money_match_a_naive_twin(case, passes, monkeypatch):
    monkeypatch.setattr("sim_core.markets.finish._PASSES_A_SORT", passes)
    sample = sample_of(case)
    positions, money = naive(sample)
    found, (expected, error) = finishes(sample), prize_money(sample, np.array(PAYOUTS))
    assert found.positions == pytest.approx(positions, abs=1e-7)
    assert found.positions.sum(1) + found.no_position == pytest.approx(1)
    assert (finishes(sample, np.array([2, 0])).positions == found.positions[[2, 0]]).all()
    assert expected == pytest.approx(money.mean(0))
    assert error == pytest.approx(money.std(0) / np.sqrt(sample.runs), abs=1e-5)


@pytest.mark.parametrize("case", CASES)
def test_they_are_the_forecasts_own_figures(case):
    sample = sample_of(case)
    found, forecast = finishes(sample), simulate(sample.situation, SIMS, SEED, places=[5])
    close = {"abs": 1e-5}
    assert found.positions[:, :5].sum(1) == pytest.approx(forecast.top[5], **close)
    assert prize_money(sample, np.ones(5))[0] == pytest.approx(forecast.top_dead_heat[5], **close)
    assert found.make_cut == pytest.approx(forecast.make_cut, **close)
    for settled in (0, 1):
        assert ((found.make_cut == settled) == (forecast.make_cut.round(12) == settled)).all()
    # The forecast's own estimate of a win varies less than a count does.
    error = np.sqrt(forecast.win * (1 - forecast.win) / sample.runs) * (sample.runs > 1)
    assert (abs(found.positions[:, 0] - forecast.win) <= 4 * error + 1e-5).all()


def test_ties_split_their_places_and_a_playoffs_losers_share_second():
    sample = stated([-2, -2, -2, 0, 0, 3], status="final", winner_id="p1")
    assert finishes(sample).positions.argmax(1).tolist() == [1, 0, 1, 3, 3, 5]
    assert finishes(sample).positions.max(1).tolist() == [1] * 6
    assert prize_money(sample, np.array(PAYOUTS))[0].tolist() == [47.5, 100, 47.5, 15, 15, 0]


def test_a_position_is_certain_only_once_nobody_can_pass():
    # With a round to play p2 is 30 behind, and then 72: 18 aces gain only 54.
    can = finishes(stated([-9, 0, 18], [-3, 0, None]))
    assert 0.999 < can.positions[0, 0] < 1
    assert can.no_position[0] == 0 < can.no_position[2]
    cannot = finishes(stated([-18, 0, 18], [-18, 0, 18], [0, 0, None]))
    assert cannot.positions[0, 0] == 1 > cannot.positions[1, 1] > 0.999


@pytest.mark.parametrize("case", CASES)
def test_no_simulation_ends_beyond_a_players_limits(case):
    sample = sample_of(case)
    for row, chances in enumerate(finishes(sample).positions):
        best, worst = position_limits(sample.reach, row) or (np.inf, np.inf)
        assert all(best <= position <= max(worst, 2) for position in np.flatnonzero(chances) + 1)

from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from sim_core import holes
from sim_core.backtest import RatedEvent, unrated_event
from sim_core.live.priors import usual_to_par
from sim_core.published.eagle import Eagle, EagleForecaster, Trust
from sim_core.published.eagle_fit import eagle_forecasters, fit_eagle
from tests.made_up_history import made_up_history, planted_skills
from tests.sim_core.events import PARS, event, played

SIMS = 20_000
USUAL = usual_to_par(Eagle().holes, np.array(PARS), np.full(18, np.nan))
FIXED = Eagle(hole=Trust(0, 1), ranked_record=Trust(0, 1), unranked_record=Trust(0, 1))


def scores(model, ranks, *rounds, record=0.0, record_holes=0.0):
    """By round, player and simulation."""
    tournament = event(len(ranks), rounds=2)
    facts, ones = played(tournament, *rounds), np.ones(len(ranks))
    past = RatedEvent("e", date(2024, 1, 1), tournament, facts, [])
    forecaster = EagleForecaster(past, model, np.array(ranks), record * ones, record_holes * ones)
    return forecaster.simulate(tournament, facts, SIMS)[1]


def test_the_baseline_is_par_length_and_ranking_down_to_200():
    effects = [FIXED.per_log_rank * np.log(1 / 200), 0, FIXED.unranked, FIXED.unranked]
    means = scores(FIXED, [1, 200, 201, 0]).mean((0, 2))
    assert means == pytest.approx(USUAL.sum() + 18 * np.array(effects), abs=0.05)


def test_a_hard_first_round_persists_as_far_as_it_is_trusted():
    drawn = scores(replace(FIXED, hole=Trust(0.8, 10)), [200] * 10, [5] * 10)
    assert (drawn[0] == 5).all()
    assert drawn[1].mean() == pytest.approx(USUAL.sum() + 0.4 * (5 - USUAL.sum()), abs=0.03)


def test_a_record_is_blended_in_and_counts_more_for_the_unranked():
    model = replace(FIXED, unranked=0, ranked_record=Trust(0.4, 900), unranked_record=Trust(0.9, 0))
    means = scores(model, [200, 0], record=-90, record_holes=900)[0].mean(1) - USUAL.sum()
    assert means == pytest.approx([-1.8 * 0.2, -1.8 * 0.9], abs=0.07)


def test_skill_responds_to_simulated_holes_as_in_a_plain_simulation():
    trust, rng = Trust(0.9, 100), np.random.default_rng(0)
    thresholds = np.array(FIXED.holes.thresholds)[holes.par_group(np.array(PARS))]
    record, plain = np.zeros(SIMS), np.zeros((2, SIMS))
    for seen in range(36):
        number, hole = divmod(seen, 18)
        cuts = holes.at_mean(thresholds[hole], USUAL[hole] + record * trust.of_sum(seen))
        score = (rng.logistic(size=(SIMS, 1)) > cuts).sum(1) - 2
        plain[number] += score
        record += score - USUAL[hole]

    fast = scores(replace(FIXED, ranked_record=trust), [200])[:, 0]
    assert fast.mean() == pytest.approx(plain.mean(), abs=0.07)
    assert np.cov(fast) == pytest.approx(np.cov(plain), abs=0.3)
    assert np.corrcoef(fast)[0, 1] > 0.1 > 0.03 > abs(np.corrcoef(scores(FIXED, [200])[:, 0])[0, 1])


def test_the_fit_finds_what_was_planted():
    history = made_up_history(events=13)
    last = unrated_event(history, "e12")
    model = fit_eagle(history.before(last.start_date))
    assert 0.02 < model.per_log_rank < 0.07
    assert model.holes.to_par[2] < -0.2 < model.holes.to_par[1]
    assert min(model.holes.per_100_yards) > 0.2

    (forecaster,) = eagle_forecasters(history, model, [last])
    rank, truth = forecaster.rank, [planted_skills()[p] for p in last.tournament.player_index]
    by_rank = model.rank_effect(rank)
    blend = by_rank + forecaster.record_sum * model.record_weight(rank, forecaster.record_holes)
    assert np.corrcoef(-blend, truth)[0, 1] > max(np.corrcoef(-by_rank, truth)[0, 1], 0.85)

from datetime import date

import numpy as np
import pytest

from sim_core.backtest import RatedEvent, predict, unrated_event
from sim_core.published.rmit import (
    SCORES,
    Binomial,
    Rmit,
    RmitForecaster,
    fit_rmit,
    rmit_forecasters,
)
from tests.made_up_history import made_up_history, planted_skills
from tests.sim_core.events import event, played

HISTORY = made_up_history(events=9)
LAST = unrated_event(HISTORY, "e8")
MODEL = fit_rmit(HISTORY.before(LAST.start_date))
(FORECASTER,) = rmit_forecasters(HISTORY, MODEL, [LAST])


def test_a_binomial_is_recovered_from_its_own_scores():
    true = Binomial(-10, 40, 0.25)
    assert Binomial.matching(SCORES, true.chances()) == pytest.approx(true)


def test_the_classes_run_from_good_to_bad_and_the_rates_follow_skill():
    for stage in MODEL.binomials:
        always, sometimes, never = (each.chances() @ SCORES for each in stage)
        assert always < sometimes < never
    truth = [planted_skills()[player] for player in LAST.tournament.player_index]
    assert np.corrcoef(FORECASTER.rates[0], truth)[0, 1] > 0.5


def test_each_round_is_drawn_by_bayes_rule_from_its_stage():
    stages = [[Binomial(low - 20, 40, 0.5) for low in lows] for lows in [(-3, 0, 3), (-6, -2, 1)]]
    chances = np.array([[each.chances() for each in stage] for stage in stages])
    priors = np.array([[0.36, 0.48, 0.16], [0.04, 0.32, 0.64]])
    tournament, real = event(1), [-5, 2]
    past = RatedEvent(
        "e", date(2024, 1, 1), tournament, played(tournament, [-5], [2], [0], [0]), []
    )
    forecaster = RmitForecaster(past, Rmit(stages, (0.5, 0.1)), np.array([[0.6], [0.2]]))
    for over, stage in enumerate([0, 0, 1]):
        posterior = priors[stage] * chances[stage][:, np.array(real[:over], int) - SCORES[0]].prod(
            1
        )
        drawn = forecaster.simulate(over, 40_000)[1][:, 0]
        assert drawn[:over, 0].tolist() == real[:over]
        expected = posterior @ chances[stage] @ SCORES / posterior.sum()
        assert drawn[over].mean() == pytest.approx(expected, abs=0.06)
        assert np.corrcoef(drawn[2], drawn[3])[0, 1] > 0.05


def test_between_round_ends_it_holds_its_last_forecast():
    made = predict(FORECASTER, 500).markets.partition_by("checkpoint", include_key=False)
    held = [made[n].equals(made[n - 1]) for n in range(1, len(made))]
    assert held == [True, False, True, False, True, False, True, True]


def test_the_heat_map_has_the_best_totals_in_order():
    simulated, real = FORECASTER.score_by_placing(500, 20)
    assert simulated.shape == (20, 500)
    assert (np.diff(simulated, axis=0) >= 0).all()
    last = HISTORY.event("e8")
    winner = last.entries.filter(position=1)["player_id"].item()
    assert real[0] == last.cards.filter(player_id=winner)["total"].sum() - last.holes["par"].sum()

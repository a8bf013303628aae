"""The Bayesian update: against the joint posterior solved in one piece, and part by part."""

from dataclasses import replace

import numpy as np
import pytest

from sim_core.facts import Wind
from sim_core.forecast import forecast
from sim_core.generate import simulated_event
from sim_core.holes import OUTCOMES, chances
from sim_core.live import conditions
from sim_core.live.priors import course_prior, player_priors
from sim_core.live.situation import assess
from sim_core.tournament import CourseRecord, CutRule, TeeTime
from tests.sim_core.events import COURSE, MODEL, PARS, after_hours, event, played

HOUR = 3600


def posterior(tournament, facts, model=MODEL):
    return assess(tournament, facts, model).posterior


@pytest.mark.parametrize("hours", [1, 27])
def test_the_sweeps_reach_the_joint_posterior(hours):
    tournament, whole = simulated_event(MODEL, players=48)
    facts = after_hours(whole, hours)
    ours = posterior(tournament, facts)
    players, course = player_priors(tournament, MODEL), course_prior(tournament.courses[0], MODEL)
    prior = conditions.prior(ours.knots, np.array([course.level_variance]), MODEL.conditions)
    level, of_knots = prior.mean, prior.covariance()

    # One Gaussian process over all scores, in strokes a hole.
    seen = facts.strokes > 0
    player, number, hole = np.nonzero(seen)
    weights = np.array([ours.knots.at_holes(unit)[seen] for unit in np.eye(len(level))]).T / 18
    same_player, same_day = player[:, None] == player, number[:, None] == number
    centred = (hole[:, None] == hole) - 1 / 18
    covariance = weights @ of_knots @ weights.T + np.diag(players.holes_variance[player] / 18)
    covariance += (
        same_player
        * (players.skill_variance[player] + same_day * players.day_variance[player])
        / 324
    )
    covariance += centred * (course.hole_variance[0] + same_day * MODEL.holes.day_variance)
    expected = course.to_par[hole] + weights @ level - players.skill[player] / 18
    to_par = np.clip(facts.strokes[seen] - np.take(PARS, hole), -2, 4)
    with_skill = (np.arange(48)[:, None] == player) * players.skill_variance[:, None] / -18
    with_holes = ((np.arange(18)[:, None] == hole) - 1 / 18) * (
        course.hole_variance[0] + (number == 0) * MODEL.holes.day_variance
    )
    inverse = np.linalg.inv(covariance)
    solved = inverse @ (to_par - expected)

    assert ours.skill == pytest.approx(players.skill + with_skill @ solved, abs=0.005)
    assert ours.conditions == pytest.approx(level + of_knots @ weights.T @ solved, abs=0.05)
    assert ours.hole_to_par[0] == pytest.approx(course.to_par + with_holes @ solved, abs=0.005)
    skill_variance = players.skill_variance - np.diag(with_skill @ inverse @ with_skill.T)
    assert ours.skill_variance == pytest.approx(skill_variance, rel=0.03)


def test_a_round_moves_a_newcomer_far_more_than_a_veteran():
    tournament = event(100)
    new = replace(tournament.players[0], skill=replace(tournament.players[0].skill, rounds=0))
    tournament = replace(tournament, players=(new, *tournament.players[1:]))
    before = posterior(tournament, played(tournament))
    after = posterior(tournament, played(tournament, [-5, -5] + [0] * 98))
    assert 0.2 < after.skill[0] / 5 < 0.3
    assert 0.02 < after.skill[1] / 5 < 0.04
    assert (after.skill_variance < before.skill_variance).all()


def test_scores_move_their_own_hole_and_carry_to_later_rounds():
    tournament = event(60)
    facts = played(tournament, [0] * 60)
    before = posterior(tournament, facts)
    facts.strokes[:, 0, 6] += 1
    change = posterior(tournament, facts).hole_to_par - before.hole_to_par
    assert change[0].argmax() == 6
    assert change[0, 6] > change[1, 6] > 0.4
    assert (
        before.hole_variance[0] < posterior(tournament, played(tournament)).hole_variance[0]
    ).all()


def test_difficulty_is_net_of_who_played():
    weak, strong = event([-2] * 60), event([2] * 60)
    levels = [posterior(t, played(t, [0] * 60)).weather[0, 0].mean() for t in (weak, strong)]
    assert levels[1] - levels[0] == pytest.approx(4, abs=0.3)


def waves(players=60, **rules):
    tees = [TeeTime(f"p{n}", 1, time=(n % 2) * 5 * HOUR) for n in range(players)]
    return event(players, tee_times=tuple(tees), **rules)


def test_recent_scores_count_for_more():
    tournament = event(61, rounds=1)

    def ahead(early, late):
        facts = played(tournament, [early, late] * 30 + [None])
        facts.at[:60, 0] = (np.arange(60)[:, None] % 2 * 5 + np.arange(18) / 4) * HOUR
        return posterior(tournament, facts).weather[60, 0].mean()

    assert ahead(early=-2, late=2) > ahead(early=2, late=-2) + 0.25


def test_forecast_wind_hurts_the_wave_that_will_be_out_in_it():
    tournament = waves(cut=CutRule(1, 30))
    wind = tuple(Wind(hour * HOUR, 25 if hour > 5 else 5) for hour in range(11))
    calm, windy = (forecast(tournament, played(tournament, wind=w), MODEL) for w in ((), wind))
    extra = windy.situation.posterior.weather - calm.situation.posterior.weather
    assert extra[1, 0, 9] == pytest.approx(20 * MODEL.conditions.per_mph)
    assert not extra[0].any()
    assert windy.make_cut[1::2].mean() < calm.make_cut[1::2].mean() - 0.03


def test_scores_made_in_wind_do_not_make_tomorrow_hard():
    tournament = waves()
    wind = tuple(Wind(hour * HOUR, 25) for hour in range(11))
    calm, windy = (posterior(tournament, played(tournament, [2] * 60, wind=w)) for w in ((), wind))
    assert windy.weather[0, 1].mean() < calm.weather[0, 1].mean() - 0.5


def test_round_two_swaps_the_waves_until_its_tee_times_are_known():
    times = posterior(waves(), played(waves())).times
    assert times[0, 1, 0] - times[1, 1, 0] == 5 * HOUR


def test_uncertain_conditions_widen_the_cut_line():
    tournament = waves(120, cut=CutRule(2, 65))
    facts = played(tournament, [n % 7 - 3 for n in range(120)])
    steady = MODEL.without("daily_conditions", "waves")
    likeliest = [max(forecast(tournament, facts, m).cut_line.values()) for m in (MODEL, steady)]
    assert likeliest[0] < 0.75 * likeliest[1]


def test_a_courses_record_sets_its_holes_and_their_shape():
    usual, wild = (0, 150, 650, 170, 25, 4, 1), (0, 330, 400, 150, 90, 20, 10)
    record = CourseRecord(3, (0.4,) + (0.1,) * 17, (usual, wild) + (usual,) * 16)
    tournament = event(2, courses=(replace(COURSE, pars=(4,) * 18, record=record),))
    result = posterior(tournament, played(tournament))
    assert result.hole_to_par[0, :2] == pytest.approx([0.4, 0.1], abs=0.02)
    outcomes = chances(result.thresholds[0])
    assert outcomes @ OUTCOMES == pytest.approx(result.hole_to_par[0], abs=1e-4)
    assert outcomes[1, 4] > 2 * outcomes[2, 4]


def test_driving_counts_for_more_than_putting_where_categories_are_given():
    model = MODEL.with_values({"players": {"category_weights": (0.08, 0, 0, -0.02)}})
    tournament = event(3)
    facts = played(tournament, [-2, -2, 4])
    facts.categories[:, 0] = [[2, 0, 0, 0], [0, 0, 0, 2], [-2, 0, 0, -2]]
    skill = posterior(tournament, facts, model).skill
    assert skill[0] - skill[1] == pytest.approx(0.2)


def test_pre_event_odds_pull_the_forecast_and_fade():
    tournament, whole = simulated_event(MODEL, players=60)
    fair = forecast(tournament, after_hours(whole, -1), MODEL).win
    odds = {p.id: 1 / chance**0.9 for p, chance in zip(tournament.players, fair, strict=True)}

    def pull(hours, odds):
        facts = after_hours(whole, hours)
        with_odds = posterior(tournament, replace(facts, decimal_odds=odds))
        return with_odds.skill - posterior(tournament, facts).skill

    assert pull(-1, odds).std() < 0.1  # prices that agree with the ratings change little
    assert pull(-1, odds | {"p5": 3.0})[4] > 0.7
    assert 0 < pull(35, odds | {"p5": 3.0})[4] < 0.55 * pull(-1, odds | {"p5": 3.0})[4]


def test_what_is_kept_with_a_tournament_follows_the_model_and_facts_changed_in_place():
    tournament, whole = simulated_event(MODEL, players=12)
    facts, start = after_hours(whole, 27), float(np.nanmin(whole.at))
    facts.decimal_odds, facts.wind = {"p1": 3.0, "p2": 9.0, "p3": 20.0}, (Wind(start, 5),)
    posterior(tournament, facts)

    facts.decimal_odds["p3"], facts.wind = 2.0, (Wind(start, 25),)
    for model in MODEL, MODEL.without("live_skill", "hole_updates"):
        kept, fresh = (posterior(each, facts, model) for each in (tournament, replace(tournament)))
        for name in "skill", "weather", "hole_to_par":
            assert np.array_equal(getattr(kept, name), getattr(fresh, name))

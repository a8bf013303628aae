"""The kernel against its hole-by-hole twin, and against cases solved exactly."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from sim_core.facts import Wind
from sim_core.forecast import forecast, simulate
from sim_core.generate import simulated_event
from sim_core.holes import OUTCOMES
from sim_core.live.situation import assess
from sim_core.simulate.draws import draws
from sim_core.simulate.kernel import CUT
from sim_core.simulate.plan import hole_chances, playoff_weights
from sim_core.tournament import Course, CutRule
from tests.sim_core import naive
from tests.sim_core.events import CERTAIN, MODEL, PARS, after_hours, event, played

# Every part is on, and stronger than in life, so that leaving one out of the kernel would show.
STRONG = MODEL.with_values(
    {
        "players": {
            "last_round_pressure": 1.5,
            "earlier_pressure": 0.8,
            "day_variance": 0.5,
            "week_variance": 0.8,
            "withdrawal": (-2.2, -2.5, 0.04),
        },
        "conditions": {"hour_variance": 1.5, "day_persistence": 0.6, "volatility_sd": 1.0},
        "holes": {"day_variance": 0.01},
    }
)
TWIN_SIMS, SIMS = 12_000, 200_000


def two_courses(tournament):
    south = Course("south", (4,) * 17 + (3,))
    tees = tuple(
        replace(tee, course="south")
        if (int(tee.player_id[1:]) + tee.round) % 2 and tee.round < 3
        else tee
        for tee in tournament.tee_times
    )
    return replace(tournament, courses=(*tournament.courses, south), tee_times=tees)


FORMATS = {
    "plain": lambda t: replace(t, cut=CutRule(2, 22)),
    "within": lambda t: replace(t, cut=CutRule(2, 6, within=8)),
    "second cut": lambda t: replace(t, cut=CutRule(2, 3, within=5, second_cut_above=4)),
    "stableford": lambda t: replace(t, scoring="stableford"),
    "two courses": two_courses,
    "as played": lambda t: t,
}


@pytest.mark.parametrize(
    ("form", "hours"),
    [
        ("plain", -1),
        ("within", 2.5),
        ("second cut", 26),
        ("stableford", 6),
        ("two courses", 3),
        ("as played", 31),
        ("as played", 53),
        ("as played", 80),
    ],
)
def test_every_market_agrees_with_the_hole_by_hole_twin(form, hours):
    tournament, whole = simulated_event(STRONG, seed=3, players=36)
    start = np.nanmin(whole.at)
    wind = tuple(Wind(start + hour * 3600, 5 + 2 * (hour % 12)) for hour in range(0, 96, 3))
    situation = assess(
        FORMATS[form](tournament), replace(after_hours(whole, hours), wind=wind), STRONG
    )
    fast, slow = simulate(situation, SIMS), naive.simulate(situation, TWIN_SIMS)
    pairs = [(fast.win, slow["win"])]
    pairs += [(fast.top[n], slow[f"top_{n}"]) for n in fast.top]
    pairs += [(fast.top_dead_heat[n], slow[f"dead_heat_{n}"]) for n in fast.top]
    if hours < 40:
        lines = sorted(fast.cut_line.keys() | slow["cut_line"].keys())
        pairs.append((fast.make_cut, slow["make_cut"]))
        pairs.append(
            [
                np.array([each.get(n, 0) for n in lines])
                for each in (fast.cut_line, slow["cut_line"])
            ]
        )
    ours, twins = np.concatenate(pairs, axis=1)
    errors = (ours - twins) / np.sqrt((ours * (1 - ours) + 5e-4) * (1 / TWIN_SIMS + 1 / SIMS))
    assert abs(errors).max() < 4.5
    assert np.sqrt(np.mean(errors**2)) < 1.4


@pytest.mark.parametrize(
    "values",
    [
        {"players": {"last_round_pressure": -2.0, "pressure_reach": 2.5}},
        {"players": {"last_round_pressure": 3.0, "pressure_reach": 0.3, "withdrawal": None}},
        {"players": {"pressure_reach": 300.0, "withdrawal": (-6.0, -6.0, 0.3)}},
        {"players": {"week_variance": 20.0, "day_variance": 8.0}},
    ],
)
def test_parameters_far_from_the_usual_fit_the_kernels_integers(values):
    tournament, whole = simulated_event(MODEL, seed=3, players=12)
    situation = assess(tournament, after_hours(whole, 60), MODEL.with_values(values))
    fast, slow = simulate(situation, SIMS), naive.simulate(situation, TWIN_SIMS)
    assert fast.win == pytest.approx(slow["win"], abs=0.015)
    assert fast.top[5] == pytest.approx(slow["top_5"], abs=0.015)


def last_hole_left(tournament, *rounds):
    facts = played(tournament, *rounds)
    facts.strokes[:, len(rounds) - 1, 17] = 0
    situation = assess(tournament, facts, CERTAIN)
    rows = np.arange(len(tournament.players))
    chances = hole_chances(situation, rows, np.full(len(rows), len(rounds) - 1))[:, 17]
    outcomes = np.array(list(product(range(len(OUTCOMES)), repeat=len(rows))))
    return situation, chances[rows, outcomes].prod(1), np.sum(rounds, axis=0) + OUTCOMES[outcomes]


def test_the_last_hole_solved_exactly():
    situation, chance, total = last_hole_left(event([3, 0, -2, 1], rounds=1), [0, -1, -1, 1])
    leaders = (total == total.min(1, keepdims=True)) * playoff_weights(situation)
    result = simulate(situation, 500_000, places=[3])
    ahead = (total[:, None] < total[..., None]).sum(-1)
    assert result.win == pytest.approx(
        chance @ (leaders / leaders.sum(1, keepdims=True)), abs=0.0025
    )
    assert result.top[3] == pytest.approx(chance @ (ahead < 3), abs=0.0025)


def test_the_cut_with_a_hole_left_solved_exactly():
    tournament = event(5, cut=CutRule(after_round=1, size=2, within=2))
    situation, chance, total = last_hole_left(tournament, [-2, -1, 0, 0, 1])
    line = np.maximum(np.sort(total)[:, 1], total.min(1) + 2)
    result = simulate(situation, 500_000)
    assert result.make_cut == pytest.approx(chance @ (total <= line[:, None]), abs=0.0025)
    for score in range(-2, 3):
        assert result.cut_line[score] == pytest.approx(chance[line == score].sum(), abs=0.0025)


@pytest.mark.parametrize(("mean", "sd"), [(0, 2.75), (2.5, 2.3), (-6, 3.8)])
def test_a_simulated_round_has_the_players_mean_and_spread(mean, sd):
    tournament = event(2, rounds=1)
    skill = replace(tournament.players[0].skill, mean=mean, sd=sd)
    tournament = replace(
        tournament, players=(replace(tournament.players[0], skill=skill), tournament.players[1])
    )
    model = replace(CERTAIN, players=replace(MODEL.players, withdrawal=None))
    situation = assess(tournament, played(tournament), model)
    scores = np.hstack([batch.totals[0] for batch in draws(situation, 400_000)])
    assert scores[1].mean() - scores[0].mean() == pytest.approx(mean, abs=0.03)
    assert scores[0].std() == pytest.approx(sd, rel=0.01)


def test_a_player_plays_his_own_remaining_holes():
    tournament = event(2, rounds=1, courses=(Course("north", (5,) * 9 + (3,) * 9),))
    facts = played(tournament)
    facts.strokes[0, 0, :9], facts.strokes[1, 0, 9:] = 5, 3
    # Both are level after nine, but one still has the par 5s to come.
    assert forecast(tournament, facts, CERTAIN).win[1] > 0.75


def test_regenerated_draws_are_the_forecasts_own():
    tournament, whole = simulated_event(MODEL, players=300)
    situation = assess(tournament, after_hours(whole, 5), MODEL)
    batches = list(draws(situation, 1000, seed=7))
    made_cut = np.hstack([batch.state != CUT for batch in batches])
    made_cut &= np.hstack([batch.completed >= 2 for batch in batches])
    order = np.hstack([batch.order for batch in batches])
    result = simulate(situation, 1000, seed=7)
    assert len(batches) > 1
    assert result.make_cut == pytest.approx(made_cut.mean(1), abs=1e-4)
    assert result.top[10] == pytest.approx((order <= np.sort(order, 0)[9]).mean(1), abs=1e-4)


def test_the_worst_cards_that_can_be_posted_do_not_overflow():
    tournament = event(3, rounds=8, cut=CutRule(7, 2))
    facts = played(tournament)
    facts.strokes[:] = np.array([1, 30, 29])[:, None, None]
    facts.strokes[:, 6, 17] = facts.strokes[:, 7] = 0
    result = forecast(tournament, facts, CERTAIN, 300)
    assert result.win.argmax() == 0
    assert result.make_cut.round(3).tolist() == [1, 0, 1]
    assert min(result.cut_line) > 7 * (29 * 18 - sum(PARS)) - 30


@pytest.mark.parametrize("hours", [-1, 53, 79])
def test_win_has_under_half_the_variance_of_counting_wins(hours):
    tournament, whole = simulated_event(MODEL, seed=3, players=60)
    situation = assess(tournament, after_hours(whole, hours), MODEL)
    wins = np.array([simulate(situation, 2000, seed).win for seed in range(60)])
    counting = wins.mean(0) * (1 - wins.mean(0)) / 2000
    assert wins.var(0, ddof=1).sum() < 0.5 * counting.sum()

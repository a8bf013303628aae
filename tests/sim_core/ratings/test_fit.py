from dataclasses import astuple, replace
from datetime import date

import numpy as np
import pytest
from pydantic import TypeAdapter

from cutline.history.folder import read_folder
from sim_core.history import History
from sim_core.ratings.book import RatingBook
from sim_core.ratings.fit import fit_ratings, part_earnings
from sim_core.ratings.fit_tracking import expected_half_life
from sim_core.ratings.parameters import PARTS, RatingModel, Weighting
from sim_core.tournament import Course
from tests.made_up_history import COURSES, made_up_history
from tests.sim_core.ratings.planted import history_of, season, table, week, with_cut

START = RatingModel()
QUICK = START.without("pressure")  # the slowest step


def rated(history, model, course="c0"):
    players = [f"p{n}" for n in range(history.cards["player_id"].n_unique())]
    host = Course(course, COURSES["Heath"])
    as_of = week(history.events.height)
    return list(RatingBook(history, model).rate(as_of, players, course=host).values())


def part_of(ratings, part):
    return np.array([rating.parts[part] for rating in ratings])


@pytest.mark.parametrize("history", [History.empty(), made_up_history(events=1)])
def test_a_history_with_nothing_to_forecast_is_refused(history):
    with pytest.raises(ValueError, match="no player has finished rounds in two events"):
        fit_ratings(history, START)


def test_a_tiny_history_leaves_the_model_close_to_its_start():
    steps = []
    model = fit_ratings(made_up_history(events=3, players=5), START, steps.append)
    assert astuple(model.filter) == pytest.approx(astuple(START.filter), rel=0.4)
    assert model.weights["filter"] == pytest.approx(START.weights["filter"], rel=0.3)
    assert astuple(model.newcomer())[:2] == pytest.approx(astuple(START.newcomer())[:2], abs=0.4)
    assert len(steps) == len(set(steps)) > 3


def test_a_fitted_model_is_small_and_names_no_player_or_course():
    model, adapter = fit_ratings(made_up_history(), QUICK), TypeAdapter(RatingModel)
    text = adapter.dump_json(model)
    assert adapter.validate_json(text) == model
    assert len(text) < 6000
    assert b'"p1"' not in text
    assert b"Heath" not in text
    assert model.off == QUICK.off


def test_what_the_history_cannot_measure_keeps_its_starting_value():
    model = fit_ratings(history_of(season(weeks=20)[2]), QUICK)
    for part in ("ranking", "categories", "hole_outs"):
        assert {t: w for t, w in model.weights[part].items() if w} == START.weights[part]
    assert model.traits == START.traits


def test_drift_is_recovered_and_the_half_life_is_near_the_theory_s():
    rng, _, gained = season(weeks=100)
    gained += rng.normal(0, (1.0 / 52) ** 0.5, (100, 100, 1)).cumsum(axis=0)
    gained[rng.random((100, 100)) < 0.6] = np.nan
    model = fit_ratings(history_of(with_cut(gained)), QUICK)
    assert model.filter.drift_variance == pytest.approx(1.0, rel=0.35)
    assert model.filter.round_variance == pytest.approx(2.7**2, rel=0.05)
    assert model.sequence.half_life == pytest.approx(expected_half_life(model.filter, 80), rel=0.4)
    assert model.sequence.half_life < 0.7 * START.sequence.half_life


@pytest.mark.parametrize("pressure", [0.0, 0.1])
def test_pressure_is_told_apart_from_the_week_s_form(pressure):
    rng, _, gained = season(weeks=100, players=120)
    gained += rng.normal(0, 1, (100, 120, 1))
    for number in (2, 3):
        gained[..., number] -= pressure * gained[..., :number].sum(axis=2)
    history = history_of(with_cut(gained))
    model = fit_ratings(history, START)
    assert model.pressure == pytest.approx(pressure, abs=0.03)
    shared = np.mean([rating.skill.mean_sd**2 for rating in rated(history, model)])
    assert shared == pytest.approx(1, abs=0.3)


@pytest.mark.parametrize("worth", [0.0, 1.0])
def test_hole_outs_are_discounted_only_if_they_are_luck(worth):
    rng, _, gained = season(players=150)
    hole_outs = rng.poisson(3, gained.shape).astype(float)
    gained += worth * hole_outs + rng.normal(0, 0.3, (60, 150, 1)).cumsum(axis=0)
    start = replace(QUICK, weights=QUICK.weights | {"hole_outs": {"hole_outs": -0.5}})
    model = fit_ratings(history_of(gained, hole_outs=hole_outs), start)
    assert model.weights["hole_outs"]["hole_outs"] == pytest.approx(-worth, abs=0.3)


def test_course_fit_and_course_history_are_each_found_where_planted():
    rng, _, gained = season()
    length, liking = rng.normal(size=(2, 100))
    yards = 290 + 6 * length[:, None] + rng.normal(0, 5, gained.shape)
    gained[0::4] += 0.6 * length[:, None]
    gained[2::4] -= 0.6 * length[:, None]
    gained[1::4] += 0.6 * liking[:, None]
    gained[3::4] -= 0.6 * liking[:, None]
    history = history_of(gained, driving_dist=yards)
    model = fit_ratings(history, QUICK)
    fit = part_of(rated(history, model, "c0"), "course_fit")
    assert np.polyfit(length, fit, 1)[0] == pytest.approx(0.6, abs=0.15)
    assert np.corrcoef(part_of(rated(history, model, "c1"), "course_history"), liking)[0, 1] > 0.7
    elsewhere = rated(history, model, "never played")
    assert not (part_of(elsewhere, "course_fit") + part_of(elsewhere, "course_history")).any()


def test_wild_players_and_wild_courses_get_a_wider_spread():
    _, skill, gained = season()
    luck = gained - skill[:, None]
    luck[:, :20] *= 1.3
    luck[0::4] *= 1.2
    history = history_of(skill[:, None] + luck)
    model = fit_ratings(history, QUICK)
    wild, calm = (np.array([r.skill.sd for r in rated(history, model, c)]) for c in ("c0", "c1"))
    assert wild.mean() / calm.mean() == pytest.approx(1.2, abs=0.06)
    assert calm[:20].mean() / calm[20:].mean() == pytest.approx(1.3, abs=0.1)


def test_parts_that_earn_nothing_are_shrunk():
    rng, _, gained = season(players=150)
    gained[rng.random((60, 150)) < 0.3] = np.nan
    history = history_of(gained)
    nonsense = table(
        "rankings",
        date=[week(n) for n in range(60) for _ in range(150)],
        player_id=[f"p{n}" for _ in range(60) for n in rng.permutation(150)],
        rank=list(range(1, 151)) * 60,
    )
    history = replace(history, rankings=nonsense)
    before, after = rated(history, QUICK), rated(history, fit_ratings(history, QUICK))
    for part in ("ranking", "course_history"):
        assert part_of(after, part).std() < 0.5 * part_of(before, part).std()


def test_earnings_single_out_the_part_that_was_planted():
    rng, _, gained = season(weeks=40, players=60)
    gained += np.tile(rng.normal(0, 1, (4, 60, 1)), (10, 1, 1))
    history = history_of(gained)
    model = fit_ratings(history.before(week(25)), QUICK)
    earnings = part_earnings(history, model, week(25))
    assert set(earnings) == set(PARTS) - {"pressure"}
    assert max(earnings, key=lambda part: earnings[part].gain) == "course_history"
    assert earnings["course_history"].gain > 3 * earnings["course_history"].standard_error > 0
    assert earnings["ranking"].gain == 0
    with pytest.raises(ValueError, match="no finished round from the week of"):
        part_earnings(history, model, week(40))


def test_the_fit_finds_the_known_figures_of_the_pga_tour(pga_folder):
    wrong = replace(
        QUICK,
        newcomer_means={"pga": 0.0},
        sequence=Weighting(100, 10),
        filter=replace(START.filter, drift_variance=0.6),
        weights={},
    )
    model = fit_ratings(read_folder(pga_folder).before(date(2023, 1, 1)), wrong)
    assert 0.6 < 1 - 0.5 ** (50 / model.sequence.half_life) < 0.8
    assert -3 < model.newcomer().mean < -1.8
    assert 0.1 < model.filter.drift_variance < 0.25
    categories = model.weights["categories"]
    assert categories["sg_ott"] > categories["sg_app"] > categories["sg_putt"]

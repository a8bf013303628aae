import re
from dataclasses import replace
from datetime import date
from math import inf, nan

import numpy as np
import polars as pl
import pytest

from sim_core.backtest import rate_events, unrated_event
from sim_core.facts import Exit, Facts, Wind
from sim_core.forecast import forecast
from sim_core.generate import play_out, simulated_event
from sim_core.history import HOLE_COLUMNS, History
from sim_core.live.situation import assess
from sim_core.markets.sample import Sample
from sim_core.ratings.book import RatingBook
from sim_core.tournament import Course, CourseRecord, CutRule, Player, Skill, TeeTime
from sim_core.workers import Workers
from tests.made_up_history import made_up_history
from tests.sim_core.events import COURSE, MODEL, PARS, event

SKILL, THREE = Skill(0.0, 2.75, 100), event(3)
RECORD = CourseRecord(1.0, (0.0,) * 18, ((1.0,) * 7,) * 18)
EMPTY = Facts.empty(THREE)


def refused(naming):
    return pytest.raises(ValueError, match=re.escape(naming))


@pytest.mark.parametrize(
    ("value", "name", "nonsense"),
    [
        (SKILL, "mean", [nan, inf, 1e6, "1", None]),
        (SKILL, "sd", [nan, inf, 0, -1]),
        (SKILL, "rounds", [nan, -1]),
        (SKILL, "mean_sd", [inf, -1]),
        (SKILL, "by_par", [(0, 0), (0, nan, 0), 0.1]),
        (SKILL, "categories", [(0, 0, 0), (0, 0, 0, inf)]),
        (Player("a", SKILL), "skill", [1.5, None]),
        (Player("a", SKILL), "starting_strokes", [0.5, 40_000]),
        (RECORD, "years", [0, nan]),
        (RECORD, "to_par", [(0.0,) * 9, (nan,) * 18]),
        (RECORD, "outcomes", [((1.0,) * 7,) * 9, ((1.0,) * 5,) * 18, ((-1.0,) * 7,) * 18]),
        (COURSE, "pars", [PARS[:9]]),
        (COURSE, "yards", [(400,) * 17, (inf,) * 18, (0,) * 18, (7200,) * 18]),
        (CutRule(2, 65), "after_round", [0, 1.5]),
        (CutRule(2, 65), "size", [0, nan]),
        (CutRule(2, 65), "within", [-1]),
        (CutRule(2, 65), "second_cut_above", [0]),
        (TeeTime("a", 1), "round", [0]),
        (TeeTime("a", 1), "time", [inf, "08:10"]),
        (TeeTime("a", 1), "start_hole", [0, 19]),
        (THREE, "courses", [()]),
        (THREE, "rounds", [0, 2.5]),
        (THREE, "cut", [65]),
        (THREE, "scoring", ["Stableford", "match"]),
        (THREE, "playoff_aggregate_holes", [0, 19]),
        (Exit("wd"), "status", ["WD", "cut"]),
        (Exit("wd"), "round", [0]),
        (Wind(0.0, 10.0), "time", [nan]),
        (Wind(0.0, 10.0), "mph", [nan, -1, 500]),
        (Workers(), "count", [0]),
        (History.empty(), "cards", [None, {"event_id": ["a"]}]),
    ],
)
def test_a_value_refuses_nonsense_by_name(value, name, nonsense):
    for each in nonsense:
        with refused(name):
            replace(value, **{name: each})


@pytest.mark.parametrize("par", [2, 7, 4.5, None])
def test_a_wrong_par_is_named_with_its_hole(par):
    with refused("the par of hole 18 of 'north'"):
        Course("north", (*PARS[:17], par))


def test_ids_are_distinct():
    with refused("player id 'p0' is listed twice"):
        replace(THREE, players=THREE.players * 2)
    with refused("course id 'north' is listed twice"):
        replace(THREE, courses=(COURSE, COURSE))


@pytest.mark.parametrize(
    ("name", "nonsense"),
    [
        ("strokes", [Facts.empty(event(4)).strokes, EMPTY.strokes.tolist(), EMPTY.strokes + 0.5]),
        ("strokes", [EMPTY.strokes - 1, EMPTY.strokes + 31]),
        ("round_strokes", [EMPTY.round_strokes.T, EMPTY.round_strokes - 3]),
        ("at", [EMPTY.at[0], EMPTY.strokes + inf]),
        ("categories", [EMPTY.at, np.full((3, 4, 4), inf)]),
        ("status", ["Final"]),
        ("official_cut", ["p0"]),
        ("exits", [{"p0": "wd"}]),
        ("decimal_odds", [{"p0": nan}, {"p0": 0.2}]),
        ("playoff", [{("p0", 0): 4}, {("p0", 1): -1}]),
        ("running_totals", [{("p0", 0): (9, 0)}, {("p0", 1): (19, 0)}, {("p0", 1): (9, nan)}]),
    ],
)
def test_a_forecast_refuses_nonsense_facts_by_name(name, nonsense):
    for each in nonsense:
        with pytest.raises(ValueError, match=rf"\b{name}(\[| must)"):
            forecast(THREE, replace(EMPTY, **{name: each}), MODEL, 1)


def test_a_score_entered_in_place_is_named_by_its_place():
    facts = Facts.empty(THREE)
    facts.strokes[2, 1, 7] = 44
    with refused("strokes[2, 1, 7] must be a whole number from 0 to 30, not 44"):
        assess(THREE, facts, MODEL)


@pytest.mark.parametrize(
    ("naming", "call"),
    [
        ("players is empty", lambda: forecast(event(0), Facts.empty(event(0)), MODEL)),
        ("players is empty", lambda: play_out(event(0), MODEL)),
        ("rounds", lambda: play_out(event(3, rounds=9), MODEL)),
        ("sims", lambda: forecast(THREE, EMPTY, MODEL, sims=0)),
        ("sims", lambda: Sample.draw(assess(THREE, EMPTY, MODEL), sims=0)),
        ("seed", lambda: forecast(THREE, EMPTY, MODEL, seed=None)),
        ("threads", lambda: forecast(THREE, EMPTY, MODEL, threads=0)),
        ("places", lambda: forecast(THREE, EMPTY, MODEL, places=[2.5])),
        ("players", lambda: simulated_event(MODEL, players=-1)),
        ("start", lambda: simulated_event(MODEL, start=nan)),
        ("'winds'", lambda: MODEL.without("winds")),
        ("'hole'", lambda: MODEL.with_values({"hole": {}})),
        ("'decay'", lambda: MODEL.with_values({"holes": {"decay": 1}})),
        ("player_ids", lambda: RatingBook(History.empty(), MODEL.ratings).rate(date.max, "p1")),
    ],
)
def test_an_entry_point_refuses_nonsense_by_name(naming, call):
    with refused(naming):
        call()


def test_what_an_amended_tournament_leaves_behind_is_still_forecast():
    tees = (TeeTime("gone", 1), TeeTime("p0", 4, course="gone"))
    tournament = event(3, rounds=2, cut=CutRule(3, 10_000), tee_times=tees)
    facts = replace(
        Facts.empty(tournament),
        exits={"gone": Exit("wd"), "p1": Exit("wd", 4)},
        winner_id="gone",
        official_cut=frozenset({"gone"}),
        playoff={("gone", 1): 4},
        running_totals={("gone", 1): (3, 0), ("p0", 4): (0, -200)},
        wind=(Wind(0.0, 100.0, "gone"),),
        decimal_odds={"gone": 1.0},
    )
    assert forecast(tournament, facts, MODEL, 100).win.sum() == pytest.approx(1)


def test_numpy_numbers_and_blanks_from_a_data_frame_are_taken():
    skill = Skill(np.float32(0.5), np.float64(2.75), np.int64(100), nan)
    course = Course("north", tuple(np.array(PARS)), (nan,) * 18)
    tournament = replace(THREE, players=(Player("a", skill, np.int16(-2)),), courses=(course,))
    assert forecast(tournament, Facts.empty(tournament), MODEL, np.int64(10)).win.tolist() == [1]


@pytest.mark.parametrize("strokes", [1, 30])
def test_the_wildest_scores_that_a_history_can_hold_are_still_rated(strokes):
    history = made_up_history()
    last = history.events["event_id"][-1]
    wild = pl.col("player_id") == history.event(last).entries["player_id"][0]
    scores = dict.fromkeys(HOLE_COLUMNS, strokes) | {"total": 18 * strokes}
    cards = history.cards.with_columns(
        pl.when(wild).then(score).otherwise(name).cast(pl.Int16).alias(name)
        for name, score in scores.items()
    )
    (rated,) = rate_events(replace(history, cards=cards), MODEL, [last])
    assert max(abs(player.skill.mean) for player in rated.tournament.players) > 15


def test_a_history_may_list_an_event_with_no_field():
    history = made_up_history()
    bare = replace(history, entries=history.entries.clear(), cards=history.cards.clear())
    assert unrated_event(bare, history.events["event_id"][0]).tournament.players == ()

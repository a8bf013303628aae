"""Every forecast adds up, is certain only of what is settled, and never jitters."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim_core.facts import Exit
from sim_core.forecast import forecast
from sim_core.generate import simulated_event
from sim_core.tournament import CutRule
from tests.sim_core.events import MODEL, after_hours, event, played


def markets(result):
    return np.array(
        [result.win, *result.top_dead_heat.values(), *result.top.values(), result.make_cut]
    )


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(seed=st.integers(0, 99), hours=st.floats(-1, 90), sims=st.integers(1, 700))
def test_markets_add_up_nest_and_never_rule_out_what_then_happens(seed, hours, sims):
    tournament, whole = simulated_event(MODEL, seed, players=70)
    result = forecast(tournament, after_hours(whole, hours), MODEL, sims)
    assert result.win.sum() == pytest.approx(1, abs=1e-9)
    assert sum(result.cut_line.values()) == pytest.approx(1)
    for places in (5, 10, 20):
        assert result.top_dead_heat[places].sum() == pytest.approx(places, abs=1e-6)
        assert (result.top[places] >= result.top_dead_heat[places]).all()
    for top in (result.top, result.top_dead_heat):
        assert (np.diff([result.win, *top.values(), result.make_cut], axis=0) >= 0).all()
    now, end = markets(result), markets(forecast(tournament, whole, MODEL))
    settled = (now == 0) | (now == 1)
    assert (now[settled] == end[settled]).all()


def test_a_long_shot_is_not_zero_and_a_runaway_leader_is_not_one():
    tournament = event([3] * 30 + [-8], cut=CutRule(2, 10))
    result = forecast(tournament, played(tournament, [-16] + [0] * 29 + [15]), MODEL, 1000)
    assert ((markets(result) > 0) & (markets(result) < 1)).all()


def test_only_what_the_last_hole_cannot_change_is_settled():
    tournament = event(4, rounds=1)
    facts = played(tournament, [-5, -4, -2, -1])
    facts.strokes[2:, 0, 17] = 0
    result = forecast(tournament, facts, MODEL, 500)
    # An ace on the par 4 would tie for p2 and leave p3 one short.
    assert 0.99 < result.win[0] < 1
    assert (result.win[1:] > 0).tolist() == [False, True, False]
    assert (result.top[5] == 1).tolist() == [True, True, False, False]


def test_threads_and_the_order_of_the_field_change_nothing():
    tournament, whole = simulated_event(MODEL, players=40)
    facts = after_hours(whole, 27)
    result = markets(forecast(tournament, facts, MODEL, 3000))
    assert (markets(forecast(tournament, facts, MODEL, 3000, threads=5)) == result).all()
    backwards = replace(facts, strokes=facts.strokes[::-1], at=facts.at[::-1])
    reversed_field = replace(tournament, players=tournament.players[::-1])
    assert markets(forecast(reversed_field, backwards, MODEL, 3000))[:, ::-1] == pytest.approx(
        result, abs=1e-6
    )
    assert abs(markets(forecast(tournament, facts, MODEL, 3000, seed=1)) - result).max() > 0.01


def test_a_score_far_down_the_field_barely_moves_the_leaders():
    tournament, whole = simulated_event(MODEL)
    facts = after_hours(whole, 30)
    before = forecast(tournament, facts, MODEL, 5000)
    facts.strokes[np.argmax(before.standings.to_par), 0, 0] += 1
    moved = abs(forecast(tournament, facts, MODEL, 5000).top[10] - before.top[10])
    assert moved.max() < 0.002  # fresh draws would move some by ten times as much


def test_better_skill_wins_more_and_a_thin_sample_widens_the_tails():
    tournament = event([1.5] + [0] * 60)
    thin = replace(tournament.players[1], skill=replace(tournament.players[1].skill, rounds=0))
    tournament = replace(tournament, players=(tournament.players[0], thin, *tournament.players[2:]))
    win = forecast(tournament, played(tournament), MODEL, 50_000).win
    assert win[0] > 3 * win[2:].mean()
    assert win[1] > 1.5 * win[2:].mean()


def test_the_last_player_standing_wins_and_an_empty_field_has_no_winner():
    tournament = event(2, cut=CutRule(2, 1))
    facts = played(tournament, exits={"p0": Exit("wd")})
    assert forecast(tournament, facts, MODEL, 500).win.tolist() == [0, 1]
    facts.exits["p1"] = Exit("dns")
    assert not markets(forecast(tournament, facts, MODEL, 500)).any()


def test_a_final_events_winner_wins_even_with_scores_missing():
    tournament = event(3, cut=CutRule(2, 1))
    facts = played(tournament, [0, 0, 5], winner_id="p2")
    assert 0 < forecast(tournament, facts, MODEL, 500).win[2] < 0.2
    facts.status = "final"
    result = forecast(tournament, facts, MODEL, 500)
    assert result.win.tolist() == [0, 0, 1]
    assert result.standings.position == [2, 2, 1]


def test_sims_must_be_positive():
    with pytest.raises(ValueError, match="at least 1"):
        forecast(event(2), played(event(2)), MODEL, sims=0)

"""Cuts, withdrawals, formats and playoffs, as the forecast shows them."""

from dataclasses import replace

import numpy as np
import pytest

from sim_core.facts import Exit
from sim_core.forecast import forecast
from sim_core.tournament import Course, CutRule, TeeTime
from tests.sim_core.events import COURSE, MODEL, PARS, event, played

LEVEL = [0] * 6


def run(tournament, *rounds, **facts):
    return forecast(tournament, played(tournament, *rounds, **facts), MODEL, 2000)


def test_the_cut_keeps_ties():
    result = run(event(6, cut=CutRule(2, 2)), [-3, -1, -1, 0, 1, 2], LEVEL)
    assert result.make_cut.tolist() == [1, 1, 1, 0, 0, 0]
    assert result.cut_line == {-1: 1}
    assert result.standings.player_status == ["active"] * 3 + ["cut"] * 3
    assert result.standings.position == [1, 2, 2, None, None, None]
    assert not result.top[20][3:].any()


def test_the_cut_keeps_those_within_reach_of_the_lead():
    result = run(event(6, cut=CutRule(2, 2, within=4)), [-3, -1, -1, 0, 1, 2], LEVEL)
    assert result.make_cut.tolist() == [1, 1, 1, 1, 1, 0]
    assert result.cut_line == {1: 1}


def test_nobody_is_cut_on_silence():
    result = run(event(6, cut=CutRule(2, 2)), [-3, -2, -1, 0, 1, 2], [0, 0, 0, 0, 0, None])
    assert result.standings.player_status == ["active"] * 6
    assert 0 < result.make_cut[5] < 1
    assert result.make_cut[0] == 1
    assert result.make_cut[2] == 0


@pytest.mark.parametrize(
    ("leaving", "made"),
    [
        (Exit("wd"), [1, 1, 0, 0, 0, 0]),
        (Exit("dq", 3), [1, 1, 0, 0, 0, 0]),
        (Exit("dq", 2), [0, 1, 1, 0, 0, 0]),
    ],
)
def test_leaving_moves_the_line_only_from_before_the_cut(leaving, made):
    result = run(event(6, cut=CutRule(2, 2)), [-3, -2, -1, 0, 1, 2], LEVEL, exits={"p0": leaving})
    assert result.make_cut.tolist() == made
    assert result.standings.player_status[0] == leaving.status
    assert (result.standings.position[0], result.win[0], result.top[20][0]) == (None, 0, 0)


def test_the_official_cut_overrides_ours():
    official = frozenset({"p0", "p2", "p3"})
    result = run(event(6, cut=CutRule(2, 2)), [-3, -2, -1, 0, 1, 2], LEVEL, official_cut=official)
    assert result.make_cut.tolist() == [1, 0, 1, 1, 0, 0]
    assert result.cut_line == {0: 1}
    assert (result.win > 0).tolist() == [True, False, True, True, False, False]


@pytest.mark.parametrize(("above", "third"), [(3, "mdf"), (4, "active")])
def test_a_crowded_weekend_is_cut_again(above, third):
    tournament = event(6, cut=CutRule(2, 2, second_cut_above=above))
    result = run(tournament, [-1, 0, 0, 0, 1, 2], LEVEL, [0, 0, 1, 2, None, None])
    assert result.standings.player_status == ["active", "active", third, third, "cut", "cut"]
    assert result.make_cut.tolist() == [1, 1, 1, 1, 0, 0]
    assert (result.win[2] == 0) == (third == "mdf")


def test_those_cut_second_finish_behind_all_who_play_on():
    tournament = event(4, cut=CutRule(2, 2, second_cut_above=3))
    result = run(tournament, [0] * 4, [0] * 4, [0, 0, 1, 2], [1, 9, None, None])
    assert result.standings.position == [1, 2, 3, 4]
    assert result.top[5].tolist() == [1, 1, 1, 1]


def test_a_dead_heat_divides_the_places_left():
    result = run(event(8, rounds=1), [-5, -4, -3, 0, 0, 0, 0, 1])
    assert result.top[5].tolist() == [1, 1, 1, 1, 1, 1, 1, 0]
    assert result.top_dead_heat[5].tolist() == [1, 1, 1, 0.5, 0.5, 0.5, 0.5, 0]
    assert (result.standings.status, result.win[0]) == ("live", 1)


def test_starting_strokes_count():
    tournament = event(2)
    ahead = replace(tournament.players[0], starting_strokes=-10)
    result = run(replace(tournament, players=(ahead, tournament.players[1])))
    assert (result.standings.status, result.standings.to_par) == ("scheduled", [-10, 0])
    assert result.win[0] > 0.8


def test_each_card_is_read_against_its_own_course():
    south = Course("south", (3, *PARS[1:]))
    tournament = event(2, courses=(COURSE, south), tee_times=(TeeTime("p1", 1, course="south"),))
    assert run(tournament, [0, 0]).standings.to_par == [0, 1]


@pytest.mark.parametrize(
    ("start_hole", "holes", "gaps"),
    [(None, [1, 2, 4], [3]), (None, [10, 11], []), (None, [11], [10]), (17, [17, 1], [18])],
)
def test_holes_missing_behind_a_player_are_gaps(start_hole, holes, gaps):
    tournament = event(2, tee_times=(TeeTime("p0", 1, start_hole=start_hole),))
    facts = played(tournament)
    facts.strokes[0, 0, np.array(holes) - 1] = 4
    standings = forecast(tournament, facts, MODEL, 10).standings
    assert standings.gaps == [(0, 1, hole) for hole in gaps]
    assert standings.thru == [len(holes), 0]


def test_two_rounds_can_be_open_at_once():
    tournament = event(2)
    facts = played(tournament, [0, 0], [-1, None], status="suspended")
    facts.strokes[0, 1, 5:] = facts.strokes[1, 0, 12:] = 0
    standings = forecast(tournament, facts, MODEL, 10).standings
    assert (standings.status, standings.round, standings.thru) == ("suspended", [2, 1], [5, 12])
    assert (standings.today, standings.gaps) == ([-1, 0], [])


def test_a_round_total_stands_in_for_its_holes():
    tournament = event(3, cut=CutRule(1, 1))
    facts = played(tournament, [0, None, 2])
    facts.round_strokes[1:, 0] = 68, 60
    result = forecast(tournament, facts, MODEL, 500)
    assert result.standings.to_par == [0, -4, 2]
    assert result.make_cut.tolist() == [0, 1, 0]
    assert result.situation.posterior.skill.argmax() == 1


def test_stableford_ranks_by_points():
    tournament = event(2, rounds=2, scoring="stableford", cut=CutRule(1, 1))
    facts = played(tournament, [0, -1])
    facts.strokes[0, 0, :2] = 9, 2  # -3 and +8
    result = forecast(tournament, facts, MODEL, 500)
    assert (result.standings.points, result.standings.to_par) == ([5, 2], [2, -1])
    assert result.cut_line == {5: 1}


def test_an_event_that_goes_final_early_drops_the_abandoned_round():
    tournament = event(3)
    facts = played(
        tournament, [0, -1, -5], [0, 0, 0], [0, 0, None], [-6, None, None], status="final"
    )
    facts.strokes[0, 3, 6:] = 0
    result = forecast(tournament, facts, MODEL, 500)
    assert result.standings.position == [2, 1, None]
    assert result.standings.player_status == ["active", "active", "wd"]
    assert result.win.tolist() == [0, 1, 0]


def playoff(scores, aggregate=1, skills=(0, 0, 0, 0), **facts):
    tournament = event(list(skills), rounds=1, playoff_aggregate_holes=aggregate)
    holes = {
        (f"p{row}", hole): strokes
        for hole, by_player in enumerate(scores, 1)
        for row, strokes in enumerate(by_player)
        if strokes
    }
    return run(tournament, [-2, -2, -2, 0], playoff=holes, **facts)


def test_tied_leaders_share_the_win_by_skill():
    assert playoff([]).standings.status == "playoff"
    assert playoff([]).win == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])
    win = playoff([], skills=(2, 0, 0, 0)).win
    assert 0.37 < win[0] < playoff([], aggregate=3, skills=(2, 0, 0, 0)).win[0] < 0.5


def test_sudden_death_is_followed_hole_by_hole():
    assert playoff([[3, None, None]]).win[0] > 0.8
    assert playoff([[4, 5, None]]).win[1] == 0
    assert playoff([[4, 4, 5]]).win == pytest.approx([0.5, 0.5, 0, 0])
    assert playoff([[4, 4, None], [4, None, None]]).win[2] == 0
    over = playoff([[4, 4, 5], [4, 3, None]])
    assert (over.win.tolist(), over.standings.position) == ([0, 1, 0, 0], [2, 1, 2, 4])


def test_an_aggregate_keeps_everyone_in_until_its_last_hole():
    assert 0 < playoff([[4, 4, 6]], aggregate=3).win[2] < 0.1
    assert playoff([[4, 3, 6], [3, 4, 4]], aggregate=2).win == pytest.approx([0.5, 0.5, 0, 0])
    assert playoff([[4, 3, 6], [3, 4, 4], [4, 5, None]], aggregate=2).win.tolist() == [1, 0, 0, 0]


def test_the_losers_of_a_playoff_share_second():
    result = run(event(8, rounds=1), [0] * 7 + [1], winner_id="p3", status="final")
    assert result.standings.position == [2, 2, 2, 1, 2, 2, 2, 8]
    assert result.top_dead_heat[5] == pytest.approx([2 / 3] * 3 + [1] + [2 / 3] * 3 + [0])


def test_a_gap_keeps_the_cut_open_only_until_play_goes_on():
    tournament = event(4, cut=CutRule(2, 2))
    facts = played(tournament, [-3, -1, 0, 4], [0] * 4)
    facts.strokes[2, 0, 8] = 0
    assert 0.05 < forecast(tournament, facts, MODEL, 2000).make_cut[2] < 0.5
    facts.strokes[:3, 2:] = PARS
    facts.status = "final"
    result = forecast(tournament, facts, MODEL, 2000)
    assert result.standings.player_status == ["active", "active", "active", "cut"]
    assert result.make_cut.tolist() == result.top[5].tolist() == [1, 1, 1, 0]


def test_a_disqualified_winner_loses_his_title():
    exits = {"p0": Exit("dq")}
    result = run(event(3, rounds=1), [-2, -1, 0], status="final", winner_id="p0", exits=exits)
    assert (result.win.tolist(), result.standings.position) == ([0, 1, 0], [None, 1, 2])


def test_one_finisher_does_not_make_an_abandoned_round_count():
    rounds = [-5, -3, -1, 4], [0] * 4, [0, 0, 0, None], [None, None, -6, None]
    result = run(event(4, cut=CutRule(2, 3)), *rounds, status="final")
    assert result.standings.position == [1, 2, 3, None]


@pytest.mark.parametrize("leaving", [Exit("dns"), Exit("dns", 3)])
def test_not_starting_the_weekend_leaves_the_cut_alone(leaving):
    result = run(event(6, cut=CutRule(2, 2)), [-3, -2, -1, 0, 1, 2], LEVEL, exits={"p0": leaving})
    assert result.make_cut.tolist() == [1, 1, 0, 0, 0, 0]


def test_an_official_cut_goes_with_the_rule():
    result = run(event(3), [0] * 3, [0] * 3, official_cut=frozenset({"p0"}))
    assert result.standings.player_status == ["active"] * 3


def test_a_cut_line_that_could_still_move_is_not_certain():
    tournament = event(8, cut=CutRule(1, 3))
    facts = played(tournament, [0] * 5 + [12] * 3)
    facts.strokes[5:, 0, 12:] = 0
    assert 0.9999 < forecast(tournament, facts, MODEL, 500).cut_line[0] < 1
    facts.strokes[5:, 0, 12:17] = 4
    assert forecast(tournament, facts, MODEL, 500).cut_line == {0: 1}

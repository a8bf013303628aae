from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest

from sim_core.facts import Exit, Wind
from sim_core.forecast import simulate
from sim_core.live.situation import assess
from sim_core.markets.moves import Moment, causes
from sim_core.tournament import TeeTime
from tests.sim_core.events import MODEL, event, played
from tests.sim_core.markets.cases import CASES

EVENT = event(4, rounds=2)
BEFORE = played(EVENT, [0, 0, None, None])


def win(situation):
    return simulate(situation, 2000).win


def moment(tournament, facts):
    return Moment(assess(tournament, facts, MODEL), facts)


def explain(after, before=BEFORE, tournament=EVENT, rows=(0, 2)):
    return causes(moment(tournament, before), moment(tournament, after), rows, win, threads=2)


def test_a_low_round_is_his_own_doing_and_everyone_elses_bad_news():
    other, scorer = explain(played(EVENT, [0, 0, -7, None]))
    assert scorer.own_score > 0.4
    assert scorer.others_scores == other.own_score == 0
    assert other.others_scores < -0.1
    assert scorer.skill > 0 > other.skill


def test_wind_is_conditions_and_a_withdrawal_is_a_score():
    tees = tuple(TeeTime(f"p{n}", 1, 1e9 + 8 * 3600 * (n > 1)) for n in range(4))
    tournament, calm = replace(EVENT, tee_times=tees), played(EVENT)
    early, late = explain(replace(calm, wind=(Wind(1e9 + 11 * 3600, 40),)), calm, tournament)
    assert early.conditions > 0.01 > -0.01 > late.conditions
    assert early.own_score == early.others_scores == early.skill == 0
    gone, rival = explain(replace(BEFORE, exits={"p0": Exit("wd")}))
    assert gone.own_score < -0.1 < 0.03 < rival.others_scores


@pytest.mark.parametrize("case", ["friday", "stableford", "second_cut"])
def test_the_causes_add_up_to_the_move(case):
    tournament, after = CASES[case]()
    before = deepcopy(after)
    before.strokes[:, 1] = 0
    found = explain(after, before, tournament, rows=[0, 5])
    was, now = (win(assess(tournament, facts, MODEL)) for facts in (before, after))
    assert np.sum(found, 1) == pytest.approx((now - was)[[0, 5]])


def test_a_changed_field_is_left_out():
    later = replace(EVENT, players=EVENT.players[2::-1], rounds=3)
    found = causes(moment(EVENT, BEFORE), moment(later, played(later, [None, 0, 0])), [0, 2], win)
    assert not np.any(found)


@pytest.mark.parametrize("rounds_before", [0, 1, 2])
def test_his_own_scores_alone_do_not_put_the_rest_of_the_field_out(rounds_before):
    tournament, level = event(20), [[0] * 20] * 3
    after = played(tournament, *level, [-1] + [0] * 19)
    (winner,) = explain(after, played(tournament, *level[:rounds_before]), tournament, rows=[0])
    assert winner.own_score < 0.1 < 0.8 < winner.others_scores

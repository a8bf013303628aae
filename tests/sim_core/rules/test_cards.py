"""Totals beside holes, and starts that no tee sheet gives."""

import numpy as np
import pytest

from sim_core.facts import Facts
from sim_core.live.schedule import HOLE_SECONDS, hole_times
from sim_core.rules.cards import read_cards
from sim_core.tournament import TeeTime
from tests.sim_core.events import PARS, event


def order(start):
    return (start - 1 + np.arange(18)) % 18


def out_on(starts, thru, timed=True):
    tournament = event(len(starts))
    facts = Facts.empty(tournament)
    for row, start in enumerate(starts):
        holes = order(start)[:thru]
        facts.strokes[row, 0, holes] = np.array(PARS)[holes]
        facts.at[row, 0, holes] = 1e9 + HOLE_SECONDS * np.arange(thru) * timed
    return tournament, facts


def gaps(cards):
    missing = ~cards.played & (cards.nth < cards.reached[..., None])
    return [(row, hole + 1) for row, _, hole in np.argwhere(missing).tolist()]


@pytest.mark.parametrize("timed", [True, False])
@pytest.mark.parametrize("thru", range(1, 18))
def test_a_shotgun_start_has_no_gaps(thru, timed):
    tournament, facts = out_on(range(1, 19), thru, timed)
    cards = read_cards(tournament, facts)
    assert gaps(cards) == []
    assert cards.nth[:, 0].argmin(1).tolist() == list(range(18))


def test_after_a_shotgun_start_everyone_keeps_the_same_time_and_a_lost_hole_shows():
    tournament, facts = out_on([1, 5, 8, 14, 17], 6)
    facts.strokes[3, 0, 15] = 0
    cards = read_cards(tournament, facts)
    assert gaps(cards) == [(3, 16)]
    in_order = np.take_along_axis(
        hole_times(tournament, facts, cards, cards.played.any(-1)), cards.nth.argsort(), 2
    )
    assert (in_order[:, 0] == 1e9 + HOLE_SECONDS * np.arange(18)).all()


@pytest.mark.parametrize("starts", [[1, 10, 10, 1], [3, 7, 12, 16]])
def test_a_finished_card_keeps_its_order_though_a_hole_was_corrected_late(starts):
    tournament, facts = out_on(starts, 18)
    facts.at[np.arange(4), 0, [order(start)[12] for start in starts]] += 86_400
    assert (read_cards(tournament, facts).nth[:, 0].argmin(1) + 1).tolist() == starts


@pytest.mark.parametrize("starts", [[1], [10], [1, 10, 1, 10]])
@pytest.mark.parametrize("thru", [2, 9, 14, 18])
def test_one_lost_hole_on_an_ordinary_start_is_a_gap(starts, thru):
    for lost in order(starts[0])[: thru - 1]:
        tournament, facts = out_on(starts, thru)
        facts.strokes[0, 0, lost] = 0
        assert gaps(read_cards(tournament, facts)) == [(0, lost + 1)]


def test_holes_that_the_whole_field_lost_are_gaps():
    tournament, facts = out_on([1] * 6, 18)
    facts.strokes[:, 0, 4:7] = 0
    assert gaps(read_cards(tournament, facts)) == [(r, h) for r in range(6) for h in (5, 6, 7)]


@pytest.mark.parametrize("start", [1, 10])
def test_a_hole_just_beyond_a_running_total_shows_the_start(start):
    tournament = event(1)
    facts, hole = Facts.empty(tournament), order(start)[5]
    facts.running_totals["p0", 1], facts.strokes[0, 0, hole] = (5, -1), PARS[hole] - 2
    cards = read_cards(tournament, facts)
    assert (cards.to_par[0, 0], cards.played.sum(), gaps(cards)) == (-3, 6, [])


def test_holes_beyond_a_total_never_stand_in_for_those_inside_it():
    tournament = event(1, tee_times=(TeeTime("p0", 1, None, 10),))
    facts = Facts.empty(tournament)
    facts.running_totals["p0", 1], facts.strokes[0, 0, 11:16] = (2, -2), PARS[11:16]
    cards = read_cards(tournament, facts)
    assert (cards.to_par[0, 0], cards.played.sum()) == (-2, 7)


@pytest.mark.parametrize(("total", "holes"), [(38, 0), (201, 0), (50, 9), (70, 17)])
def test_a_total_that_cannot_be_is_set_aside(total, holes):
    tournament = event(1)
    facts = Facts.empty(tournament)
    facts.round_strokes[0, 0], facts.strokes[0, 0, :holes] = total, np.add(PARS[:holes], 1)
    cards = read_cards(tournament, facts)
    assert (cards.to_par[0, 0], cards.played.sum()) == (holes, holes)

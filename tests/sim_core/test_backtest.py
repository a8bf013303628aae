from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from sim_core.backtest import CutlineForecaster, predict, rate_events, unrated_event
from sim_core.history import HOLE_COLUMNS
from sim_core.model import Model
from sim_core.published.eagle import Eagle
from sim_core.published.eagle_fit import eagle_forecasters
from sim_core.published.rmit import fit_rmit, rmit_forecasters
from tests.made_up_history import made_up_history
from tests.rewritten_future import with_another_future

HISTORY = made_up_history(events=7, players=30)
MODEL = Model().with_values({"players": {"category_weights": (0.1, 0.05, 0.0, -0.05)}})
RMIT = fit_rmit(HISTORY.event("e0"))
EVENT = "e5"  # has a withdrawal in round 2


def forecasts(history, checkpoint, market_informed=False):
    """By Cutline, EAGLE and RMIT."""
    (event,) = rate_events(history, MODEL, [EVENT])
    event = replace(event, checkpoints=[c for c in event.checkpoints if c.name == checkpoint])
    forecasters = [
        CutlineForecaster(event, MODEL, market_informed),
        *eagle_forecasters(history, Eagle(), [event]),
        *rmit_forecasters(history, RMIT, [event]),
    ]
    return [predict(each, 500) for each in forecasters]


def same(one, other):
    return one.markets.equals(other.markets) and one.cut_lines == other.cut_lines


@pytest.mark.parametrize("checkpoint", HISTORY.event(EVENT).checkpoints["checkpoint"])
def test_rewriting_the_future_moves_no_forecast(checkpoint):
    other = with_another_future(HISTORY, EVENT, checkpoint)
    assert not other.event(EVENT).cards.equals(HISTORY.event(EVENT).cards)
    assert all(map(same, forecasts(HISTORY, checkpoint), forecasts(other, checkpoint)))


@pytest.mark.parametrize(("event_id", "checkpoint"), [("e4", "r3_end"), (EVENT, "r1_half")])
def test_rewriting_the_past_moves_every_forecast(event_id, checkpoint):
    cards = with_another_future(HISTORY, event_id, checkpoint).cards
    cards = pl.concat(
        [cards.filter(event_id=event_id), HISTORY.cards.filter(pl.col("event_id") != event_id)]
    )
    moved = forecasts(replace(HISTORY, cards=cards), "r1_end")
    assert not any(map(same, forecasts(HISTORY, "r1_end"), moved))


def test_odds_count_only_when_asked_for():
    plain, informed = forecasts(HISTORY, "pre")[0], forecasts(HISTORY, "pre", True)[0]
    unpriced = forecasts(replace(HISTORY, odds=HISTORY.odds.clear()), "pre", True)[0]
    assert same(plain, unpriced)
    assert not same(plain, informed)


def test_without_checkpoints_the_usual_ones_are_the_same_moments():
    listed = unrated_event(HISTORY, EVENT)
    usual = unrated_event(replace(HISTORY, checkpoints=HISTORY.checkpoints.clear()), EVENT)
    assert [c.name for c in usual.checkpoints] == [c.name for c in listed.checkpoints]
    for ours, theirs in zip(usual.checkpoints, listed.checkpoints, strict=True):
        assert np.array_equal(usual.known_at(ours)[1].strokes, listed.known_at(theirs)[1].strokes)
    assert [listed.rounds_over(c) for c in listed.checkpoints] == [0, 0, 1, 1, 2, 2, 3, 3, 3]


def test_without_tee_times_only_the_ends_of_rounds_are_forecast():
    cards = HISTORY.cards.with_columns(pl.col("tee_time").filter(False).first())
    event = unrated_event(replace(HISTORY, cards=cards), EVENT)
    assert [c.name for c in event.checkpoints] == ["pre", "r1_end", "r2_end", "r3_end"]
    assert [event.rounds_over(c) for c in event.checkpoints] == [0, 1, 2, 3]


def test_without_pars_an_event_is_played_by_its_totals():
    event = unrated_event(replace(HISTORY, holes=HISTORY.holes.clear()), EVENT)
    assert not event.has_pars
    assert not event.whole.strokes.any()
    assert event.whole.round_strokes.sum() == HISTORY.event(EVENT).cards["total"].sum()


def test_rounds_not_yet_played_have_no_checkpoints():
    cards = HISTORY.cards.filter(pl.col("round") == 1)
    names = [c.name for c in unrated_event(replace(HISTORY, cards=cards), EVENT).checkpoints]
    assert names == ["pre", "r1_half", "r1_end"]
    blank = cards.with_columns(pl.col(*HOLE_COLUMNS, "total").filter(False).first())
    for unplayed in (blank, cards.clear()):
        (event,) = rate_events(replace(HISTORY, cards=unplayed), MODEL, [EVENT])
        made = predict(CutlineForecaster(event, MODEL), 500).markets
        assert set(made["checkpoint"]) == {"pre"}
        assert made["win"].sum() == pytest.approx(1)

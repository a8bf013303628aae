from dataclasses import replace
from math import log

import numpy as np
import polars as pl
import pytest
from scipy.special import expit

from sim_core.backtest import MARKETS, unrated_event
from sim_core.evaluate import scoring
from tests.made_up_history import made_up_history

HISTORY = made_up_history(events=3, players=30).event("e2")  # has a withdrawal
KEYS = {"event_id": "e", "checkpoint": "pre", "player_id": ["a", "b", "c"]}


def result(history):
    return scoring.result_of(unrated_event(history, "e2"), history.entries)


def test_losses_are_as_worked_by_hand():
    forecasts = pl.DataFrame(KEYS | {market: [0.6, 0.4, 0.0] for market in MARKETS})
    outcomes = pl.concat(
        pl.DataFrame(KEYS | {"market": market, "y": y})
        for market, y in [("win", [0.0, 1.0, 0.0]), ("top_5", [1.0, 0.0, 1.0])]
    )
    rows = scoring.scored(forecasts, outcomes)
    chances = [1, 0.4, 1, 0.6, 0.6, 1e-6]
    assert rows["log_loss"].to_list() == pytest.approx([-log(p) for p in chances])
    assert rows["brier"].to_list() == pytest.approx([0.36, 0.36, 0, 0.16, 0.16, 1])


def test_the_cut_market_closes_with_the_cut_and_leaves_out_withdrawals():
    outcomes, lines = result(HISTORY)
    cut = outcomes.filter(market="make_cut").join(HISTORY.entries, on="player_id")
    assert set(cut["checkpoint"]) == set(lines) == {"pre", "r1_half", "r1_end", "r2_half"}
    assert set(cut.select("status", "y").rows()) == {("finished", 1), ("cut", 0)}
    opening = HISTORY.cards.filter(pl.col("round") <= 2).join(
        cut.filter(y=1), on="player_id", how="semi"
    )
    worst = opening.group_by("player_id").agg(pl.col("total").sum())["total"].max()
    assert lines["pre"] == worst - HISTORY.holes.filter(pl.col("round") <= 2)["par"].sum()


def test_without_listed_outcomes_the_cards_give_them():
    blank = HISTORY.entries.with_columns(pl.col("status", "position").filter(False).first())
    assert result(replace(HISTORY, entries=blank)).outcomes.equals(result(HISTORY).outcomes)


def test_tied_leaders_share_the_win_unless_a_winner_is_named():
    cards = HISTORY.cards.filter(player_id=HISTORY.entries.filter(position=1)["player_id"].item())
    cards = pl.concat(cards.with_columns(player_id=pl.lit(name)) for name in "ab")
    for positions, wins in [([None, None], [0.5, 0.5]), ([2, 1], [0, 1])]:
        entries = HISTORY.entries.head(2).with_columns(
            player_id=pl.Series(["a", "b"]),
            status=pl.lit("finished"),
            position=pl.Series(positions, dtype=pl.Int16),
        )
        outcomes = result(replace(HISTORY, cards=cards, entries=entries)).outcomes
        assert outcomes.filter(market="win", checkpoint="pre")["y"].to_list() == wins


def test_an_unfinished_event_has_no_result():
    entries = HISTORY.entries.with_columns(pl.col("status", "position").filter(False).first())
    cards = HISTORY.cards.filter(pl.col("round") < 4)
    assert result(replace(HISTORY, cards=cards, entries=entries)) is None
    assert result(replace(HISTORY, cards=cards.clear())) is None


def test_the_standard_error_of_a_ratio_is_its_spread_over_samples():
    rng = np.random.default_rng(0)
    bottoms = rng.gamma(5, size=(1000, 50))
    tops = bottoms * rng.normal(0.9, 0.2, bottoms.shape)
    values, errors = np.array(list(map(scoring.ratio, tops, bottoms))).T
    assert values.mean() == pytest.approx(0.9, abs=0.005)
    assert errors.mean() == pytest.approx(values.std(), rel=0.08)
    assert np.isnan(scoring.ratio(np.ones(1), np.ones(1)).standard_error)


def test_the_slope_finds_planted_overconfidence_and_counts_events_not_rows():
    rng = np.random.default_rng(0)
    odds = rng.normal(-1, 1.5, 20_000)
    happened = 1.0 * (rng.random(len(odds)) < expit(0.7 * odds))
    rows = pl.DataFrame({"event_id": np.arange(len(odds)) // 200, "p": expit(odds), "y": happened})
    slope = scoring.calibration_slope(rows)
    assert slope.value == pytest.approx(0.7, abs=3 * slope.standard_error)
    assert 0.005 < slope.standard_error < 0.02
    assert scoring.calibration_slope(pl.concat([rows] * 4)) == pytest.approx(slope, rel=1e-4)
    assert np.isnan(scoring.calibration_slope(rows.with_columns(y=pl.col("p").round())).value)
    band = scoring.band(rows, 0.1, 0.2)
    assert 0.1 < band.expected < 0.2 < band.happened.value


@pytest.mark.parametrize("forecast", [{0: 1.0}, {-1: 0.05, 0: 0.6, 1: 0.2, 3: 0.15}])
def test_a_calibrated_cut_line_is_covered_80_percent_of_the_time(forecast):
    covered = sum(chance * scoring.coverage(forecast, line) for line, chance in forecast.items())
    assert covered == pytest.approx(0.8)
    assert scoring.coverage(forecast, 9) == scoring.coverage(forecast, -9) == 0


def test_bookmakers_are_scored_without_their_margin_on_the_priced_players():
    wins = pl.DataFrame(KEYS | {"p": [0.2, 0.6, 0.2], "y": [1.0, 0.0, 0.0]})

    def losses(**prices):
        odds = {"event_id": "e", "player_id": list(prices), "decimal_odds": list(prices.values())}
        return scoring.against_bookmakers(wins, pl.DataFrame(odds)).drop("event_id").rows()

    assert losses(a=1.8, b=1.8) == [pytest.approx((log(4), log(2)))]
    assert losses(b=1.8, c=1.8) == losses(a=3.0, b=3.0) == []

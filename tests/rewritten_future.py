"""A history in which all that a forecast must not know has gone another way."""

from dataclasses import replace
from datetime import timedelta

import polars as pl

from sim_core.history import CATEGORIES, HOLE_COLUMNS
from sim_core.live.schedule import HOLE_SECONDS


def with_another_future(history, event_id, checkpoint):
    start = history.event(event_id).events["start_date"].item()
    week = start - timedelta(start.weekday())
    moment = history.checkpoints.filter(event_id=event_id, checkpoint=checkpoint)
    number, clock = moment.select("round", "clock").row(0)
    this = pl.col("event_id") == event_id
    unseen = pl.col("event_id").is_in(
        history.events.filter(pl.col("start_date") >= week)["event_id"].to_list()
    )
    later = unseen & (~this | (pl.col("round") > number))
    today, luck = this & (pl.col("round") == number), pl.int_range(pl.len(), dtype=pl.Int16) % 3

    def rewritten(hole, name):
        minutes = ((hole - pl.col("start_hole")) % 18 + 1) * int(HOLE_SECONDS / 60)
        to_come = later | (today & (pl.col("tee_time") + pl.duration(minutes=minutes) > clock))
        return pl.col(name) + to_come.cast(pl.Int16) * luck

    strokes = pl.sum_horizontal(HOLE_COLUMNS).cast(pl.Int16)
    undrawn = later & (pl.col("round") > 2)
    cards = (
        history.cards.with_columns(rewritten(*each) for each in enumerate(HOLE_COLUMNS, 1))
        .with_columns(
            total=pl.when(pl.col("total").is_not_null()).then(strokes),
            tee_time=pl.col("tee_time") + pl.duration(hours=undrawn * luck),
            start_hole=pl.when(undrawn).then(10).otherwise("start_hole").cast(pl.Int16),
        )
        .filter(~(undrawn & (pl.col("player_id") < "p2")))  # they withdraw
    )
    unfinished = later | (today & (not checkpoint.endswith("end")))
    return replace(
        history,
        cards=cards,
        entries=history.entries.with_columns(
            pl.when(unseen).then(pl.col(name).reverse().over("event_id")).otherwise(name)
            for name in ("status", "position")
        ),
        strokes_gained=history.strokes_gained.with_columns(pl.col(CATEGORIES) + unfinished * luck),
        rankings=history.rankings.with_columns(
            pl.col("rank") + (pl.col("date") >= week) * luck.cast(pl.Int32) * 100
        ),
        odds=history.odds.with_columns(pl.col("decimal_odds") * (1 + unseen * luck)),
    )

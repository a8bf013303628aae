"""Long histories of round totals, with whatever effect a test wants to plant."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import numpy as np
import polars as pl

from sim_core.history import SCHEMAS, History

START = date(2020, 1, 2)


def week(number):
    return START + timedelta(weeks=number)


def table(name, /, **columns):
    """One of a history's tables, null in the columns that are not given."""
    given = pl.DataFrame(columns)
    return given.select(
        (pl.col(column) if column in columns else pl.lit(None)).cast(kind).alias(column)
        for column, kind in SCHEMAS[name].items()
    )


def history_of(gained, tours=None, courses=4, hours=None, **measured):
    """`gained`, `hours` and `measured` are by week, player and round; NaN is a round not played."""
    events = range(len(gained))
    event, player, number = played = np.nonzero(np.isfinite(gained))
    difficulty = np.random.default_rng(99).normal(72, 1.5, gained.shape[::2])
    keys = {
        "event_id": [f"e{n}" for n in event],
        "player_id": [f"p{n}" for n in player],
        "round": number + 1,
    }
    cards = {
        "course": [f"c{n % courses}" for n in event],
        "total": np.rint(difficulty[event, number] - gained[played]),
    }
    if hours is not None:
        dawn = datetime(2020, 1, 2, 7, tzinfo=UTC)
        cards["tee_time"] = [dawn + timedelta(hours=float(hour)) for hour in hours[played]]
    history = replace(
        History.empty(),
        events=table(
            "events",
            event_id=[f"e{n}" for n in events],
            name=[f"Event {n}" for n in events],
            tour=tours or ["pga"] * len(events),
            start_date=[week(n) for n in events],
            course=[f"c{n % courses}" for n in events],
        ),
        cards=table("cards", **keys, **cards),
    )
    if not measured:
        return history
    values = {name: value[played] for name, value in measured.items()}
    return replace(history, strokes_gained=table("strokes_gained", **keys, **values))


def season(seed=0, weeks=60, players=100, sd=2.7):
    """A generator, fixed skills, and rounds in which they are all there is."""
    rng = np.random.default_rng(seed)
    skill = rng.normal(0, 1, players)
    skill -= skill.mean()
    return rng, skill, skill[:, None] + sd * rng.normal(size=(weeks, players, 4))


def with_cut(gained):
    """Only the better half plays the weekend."""
    opening = gained[..., :2].sum(axis=2)
    gained = gained.copy()
    gained[opening < np.nanmedian(opening, axis=1, keepdims=True), 2:] = np.nan
    return gained

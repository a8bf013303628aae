"""What each part of Cutline's model earns, found by switching it off."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

import numpy as np
import polars as pl

from sim_core.backtest import MARKETS, CutlineForecaster, predict
from sim_core.evaluate.scoring import Estimate, Result, ratio_of, scored
from sim_core.history import CATEGORIES, History
from sim_core.model import PARTS
from sim_core.ratings.fit import part_earnings
from sim_core.workers import Workers

QUICK_SIMS = 4096
QUICK_STRIDE = 3  # each event gives every third checkpoint, and events take turns


@dataclass(frozen=True)
class Earned:
    part: str
    gain: Estimate | None = None
    by_market: tuple[Estimate, ...] = ()
    why_not: str = ""  # there is no gain to give


def live_parts(
    forecasters: Sequence[CutlineForecaster],
    results: dict[str, Result],
    sims: int,
    stride: int,
    workers: Workers,
    follow: Callable[[Iterable[pl.DataFrame], int], Iterable[pl.DataFrame]],
) -> list[Earned]:
    """The share by which log loss rises without each part, on the same random draws."""
    forecasters = [each for each in forecasters if each.event.event_id in results]
    lacking = _unmeasurable(forecasters)
    parts, jobs = [part for part in PARTS if part not in lacking], []
    for turn, each in enumerate(forecasters):
        moments = each.event.checkpoints
        moments = moments[turn % min(stride, len(moments)) :: stride]
        some = replace(each, event=replace(each.event, checkpoints=moments))
        jobs.append(partial(_losses, some, results[each.event.event_id].outcomes, parts, sims))
    losses = pl.concat(follow(workers.run(jobs), len(jobs)))

    def earned(part: str) -> Earned:
        if part in lacking:
            return Earned(part, why_not=lacking[part])
        rise, whole = (pl.col(part) - pl.col("whole")).sum(), pl.col("whole").sum()
        if (losses[part] == losses["whole"]).all():
            return Earned(part, why_not="It changed no forecast")
        markets = tuple(ratio_of(losses.filter(market=name), rise, whole) for name in MARKETS)
        return Earned(part, ratio_of(losses, rise, whole), markets)

    return _best_first(map(earned, PARTS))


def rating_parts(history: History, forecaster: CutlineForecaster, since: date) -> list[Earned]:
    """The log likelihood that each part adds for every 1,000 rounds."""
    no_holes = history.cards["h1"].is_null().all() or history.holes.is_empty()
    gained = history.strokes_gained
    lacking = _reasons(
        ("hole scores", no_holes, ("hole_scores", "driving_from_holes", "hole_fit")),
        ("tee times", history.cards["tee_time"].is_null().all(), ("waves",)),
        ("strokes gained", gained.drop_nulls(CATEGORIES).is_empty(), ("categories",)),
        ("hole-outs", gained["hole_outs"].is_null().all(), ("hole_outs",)),
        ("rankings", history.rankings.is_empty(), ("ranking",)),
    )
    several = history.events.filter(pl.col("start_date") >= since).height > 1
    return _best_first(
        Earned(part, why_not=lacking[part])
        if part in lacking
        else Earned(part, Estimate(each.gain, each.standard_error if several else np.nan))
        for part, each in part_earnings(history, forecaster.model.ratings, since).items()
    )


def _losses(
    forecaster: CutlineForecaster, outcomes: pl.DataFrame, parts: list[str], sims: int
) -> pl.DataFrame:
    """By market, one event's log loss with the whole model and without each part."""

    def loss(*off: str) -> pl.DataFrame:
        made = predict(replace(forecaster, model=forecaster.model.without(*off)), sims)
        # Otherwise one simulation more or fewer for a long shot would swamp the comparison.
        return scored(made.markets, outcomes, floor=0.5 / sims)

    rows = loss().select("event_id", "market", whole="log_loss")
    rows = rows.with_columns(loss(part)["log_loss"].alias(part) for part in parts)
    return rows.group_by("event_id", "market", maintain_order=True).sum()


def _unmeasurable(forecasters: Sequence[CutlineForecaster]) -> dict[str, str]:
    facts = [each.event.whole for each in forecasters]
    tournaments = [each.event.tournament for each in forecasters]
    by_hole = ("hole_updates", "hole_shape", "live_spread")
    records = [course.record for each in tournaments for course in each.courses]
    timed = any(np.isfinite(each.tee_sheet.time).any() for each in tournaments)
    categories = any(np.isfinite(each.categories).any() for each in facts)
    lacking = _reasons(
        ("hole scores", not any(each.strokes.any() for each in facts), by_hole),
        ("earlier hole scores on these courses", not any(records), ("course_record",)),
        ("tee times", not timed, ("waves",)),
        ("wind", not any(each.wind for each in facts), ("wind",)),
        ("strokes gained for these events", not categories, ("live_categories",)),
        ("odds for these events", not any(each.decimal_odds for each in facts), ("odds",)),
    )
    unused = {} if forecasters[0].market_informed else {"odds": "Not used in this run"}
    model = forecasters[0].model
    shrunk = {
        part: "The fit shrank it to nothing" for part in PARTS if model.without(part) == model
    }
    return shrunk | unused | lacking


def _reasons(*needs: tuple[str, bool, tuple[str, ...]]) -> dict[str, str]:
    return {
        part: f"No data: the folder has no {data}"
        for data, lacks, parts in needs
        if lacks
        for part in parts
    }


def _best_first(parts: Iterable[Earned]) -> list[Earned]:
    return sorted(parts, key=lambda each: -each.gain.value if each.gain else np.inf)

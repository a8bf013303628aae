"""Walking forward through a history, with the same `forecast` that the service calls."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple, Protocol

import numpy as np
import polars as pl

from sim_core.arrays import Floats
from sim_core.facts import Facts
from sim_core.forecast import Forecast, forecast
from sim_core.history import HOLE_COLUMNS, SCHEMAS, History
from sim_core.model import Model
from sim_core.past.checkpoints import Checkpoint, known_at, usual_checkpoints
from sim_core.past.event import past_event, replayable
from sim_core.past.pre_event import PreEvent
from sim_core.reprs import short_repr
from sim_core.rules.result import PLACES
from sim_core.tournament import Tournament

MARKETS = ["win", *(f"top_{places}" for places in PLACES), "make_cut"]
KEYS = ["event_id", "checkpoint", "player_id"]

STAND_IN_PARS = (4, 4, 3, 4, 5, 4, 3, 4, 5) * 2


@dataclass(frozen=True)
class RatedEvent:
    """A past event, with the ratings and course records that were to be had before it."""

    event_id: str
    start_date: date
    tournament: Tournament
    whole: Facts  # its odds included
    checkpoints: list[Checkpoint]
    has_pars: bool = True

    __repr__ = short_repr

    def known_at(self, moment: Checkpoint) -> tuple[Tournament, Facts]:
        return known_at(self.tournament, self.whole, moment)

    def rounds_over(self, moment: Checkpoint) -> int:
        """How many rounds have all their scores in."""
        known, today = _scores_by_round(self.known_at(moment)[1]), moment.round - 1
        return today + bool(0 < known[today] == _scores_by_round(self.whole)[today])

    def before_play(self, moment: Checkpoint) -> bool:
        return not _scores_by_round(self.known_at(moment)[1]).any()

    def forecast_at(
        self, moment: Checkpoint, model: Model, sims: int, market_informed: bool = False
    ) -> Forecast:
        tournament, facts = self.known_at(moment)
        facts = facts if market_informed else replace(facts, decimal_odds={})
        return forecast(tournament, facts, model, sims)


class Chances(NamedTuple):
    markets: Floats  # by each of `MARKETS`, and by player
    cut_line: dict[int, float]


class Forecaster(Protocol):
    """A model, with what it knew before one event."""

    @property
    def event(self) -> RatedEvent: ...

    def chances(self, sims: int) -> Iterator[Chances]:
        """One forecast for each of the event's checkpoints."""


@dataclass(frozen=True)
class CutlineForecaster:
    event: RatedEvent
    model: Model
    market_informed: bool = False

    def chances(self, sims: int) -> Iterator[Chances]:
        for moment in self.event.checkpoints:
            made = self.event.forecast_at(moment, self.model, sims, self.market_informed)
            yield Chances(np.array([made.win, *made.top.values(), made.make_cut]), made.cut_line)


class Predictions(NamedTuple):
    """One model's forecasts of one event."""

    markets: pl.DataFrame  # `KEYS` and `MARKETS`
    cut_lines: dict[str, dict[int, float]]  # by checkpoint


def predict(forecaster: Forecaster, sims: int) -> Predictions:
    event, made = forecaster.event, list(forecaster.chances(sims))
    names, players = [each.name for each in event.checkpoints], list(event.tournament.player_index)
    columns = {
        "event_id": event.event_id,
        "checkpoint": [name for name in names for _ in players],
        "player_id": players * len(names),
        **dict(zip(MARKETS, np.hstack([each.markets for each in made]), strict=True)),
    }
    lines = {name: each.cut_line for name, each in zip(names, made, strict=True)}
    return Predictions(pl.DataFrame(columns), lines)


def unrated_event(history: History, event_id: str) -> RatedEvent:
    """The event with every player a newcomer. Without pars, it is round totals on a par 72."""
    event = history.event(event_id)
    has_pars = bool(replayable(event)) or (event.cards.is_empty() and not event.holes.is_empty())
    event = event if has_pars else _on_stand_in_pars(event)
    tournament, whole = past_event(event, event_id, Model().newcomer)
    whole.decimal_odds = dict(event.odds.select("player_id", "decimal_odds").rows())
    checkpoints = _checkpoints(event, tournament, whole)
    start_date = event.events["start_date"].item()
    return RatedEvent(event_id, start_date, tournament, whole, checkpoints, has_pars)


def rated_events(
    history: History, before: PreEvent, event_ids: Iterable[str]
) -> Iterator[RatedEvent]:
    tours = dict(history.events.select("event_id", "tour").rows())
    for event_id in event_ids:
        event = unrated_event(history, event_id)
        rated = before.rated(event.tournament, event.start_date, tours[event_id])
        yield replace(event, tournament=rated)


def rate_events(history: History, model: Model, event_ids: Sequence[str]) -> list[RatedEvent]:
    """`rated_events` as a job for `Workers.share`."""
    return list(rated_events(history, PreEvent(history, model), event_ids))


def _scores_by_round(facts: Facts) -> Floats:
    counts: Floats = (facts.strokes > 0).sum((0, 2)) + (facts.round_strokes > 0).sum(0)
    return counts


def _checkpoints(event: History, tournament: Tournament, whole: Facts) -> list[Checkpoint]:
    """The history's own, if it has the tee times that give a clock its meaning; else the usual."""
    listed = event.checkpoints.sort("round", "clock", "checkpoint").select(
        "checkpoint", "round", pl.col("clock").dt.epoch("s").cast(pl.Float64)
    )
    timed = np.isfinite(tournament.tee_sheet.time).any()
    own = [Checkpoint(*row) for row in listed.rows() if timed and row[1] <= tournament.rounds]
    first, *later = own or usual_checkpoints(tournament, whole)
    played = _scores_by_round(whole)
    return [first, *(moment for moment in later if played[moment.round - 1])]


def _on_stand_in_pars(event: History) -> History:
    event_id, host = event.events.select("event_id", "course").row(0)
    holes = [
        (event_id, course, 1, hole, par, None)
        for course in sorted({host, *event.cards["course"]})
        for hole, par in enumerate(STAND_IN_PARS, 1)
    ]
    return replace(
        event,
        holes=pl.DataFrame(holes, SCHEMAS["holes"], orient="row"),
        cards=event.cards.with_columns(pl.lit(None, pl.Int16).alias(h) for h in HOLE_COLUMNS),
    )

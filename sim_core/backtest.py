"""Walking forward through a history, with the same `forecast` that the service calls."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date

import polars as pl

from sim_core.checkpoints import Checkpoint, known_at, usual_checkpoints
from sim_core.facts import Facts
from sim_core.forecast import Forecast, forecast
from sim_core.history import History
from sim_core.model import Model
from sim_core.past_event import past_event
from sim_core.pre_event import PreEvent
from sim_core.tournament import Tournament


@dataclass(frozen=True)
class RatedEvent:
    """A finished event, with the ratings and course records that were to be had before it."""

    event_id: str
    start_date: date
    tournament: Tournament
    whole: Facts  # its odds included
    checkpoints: list[Checkpoint]

    def forecast_at(
        self, moment: Checkpoint, model: Model, sims: int, market_informed: bool = False
    ) -> Forecast:
        whole = self.whole if market_informed else replace(self.whole, decimal_odds={})
        return forecast(*known_at(self.tournament, whole, moment), model, sims)


def rated_events(
    history: History, before: PreEvent, event_ids: Iterable[str]
) -> Iterator[RatedEvent]:
    for event_id in event_ids:
        event = history.event(event_id)
        start_date, tour = event.events.select("start_date", "tour").row(0)
        tournament, whole = past_event(event, event_id, before.ratings.model.newcomer(tour))
        whole.decimal_odds = dict(event.odds.select("player_id", "decimal_odds").rows())
        listed = event.checkpoints.sort("round", "clock").select(
            "checkpoint", "round", pl.col("clock").dt.epoch("s").cast(pl.Float64)
        )
        checkpoints = [Checkpoint(*row) for row in listed.rows()]
        yield RatedEvent(
            event_id,
            start_date,
            before.rated(tournament, start_date, tour),
            whole,
            checkpoints or usual_checkpoints(tournament, whole),
        )

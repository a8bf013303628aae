"""Fitting the whole model to a history."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import polars as pl

from sim_core.backtest import RatedEvent, rated_events
from sim_core.facts import Facts
from sim_core.fit import holes, players
from sim_core.fit.rounds import fit_rounds
from sim_core.fit.sample import sample
from sim_core.history import History
from sim_core.model import Model
from sim_core.past_event import replayable
from sim_core.pre_event import PreEvent
from sim_core.ratings.fit import fit_ratings
from sim_core.tournament import Tournament

_WARM_UP = 0.1  # the share of a history that only builds ratings
_MOST_EVENTS = 200  # the latest; more add time and little else
_RECORD_DECAYS = (0.3, 0.5, 0.7, 0.85, 1.0)


def fit_model(history: History, progress: Callable[[str], None] = lambda step: None) -> Model:
    """Every event is seen with the ratings and records from before it, as a forecast would be.

    The live model keeps its starting values if no event has pars and hole scores.
    """
    start, through = Model(), history.events.select(pl.col("start_date").max()).item()
    model = replace(start, ratings=fit_ratings(history, start.ratings, progress))
    model = replace(model, name=f"{through:%Y.%m.%d}", fitted_through=through)
    progress("Rating past fields")
    before, event_ids = PreEvent(history, model), replayable(history)
    event_ids = event_ids[int(_WARM_UP * len(event_ids)) :][-_MOST_EVENTS:]
    events = [e for e in rated_events(history, before, event_ids) if e.whole.strokes.all(-1).any()]
    if not events:
        return model
    progress("Fitting the memory of courses")
    decay, tournaments = _fit_record_decay(events, before, model)
    model = model.with_values({"holes": {"record_decay": decay}})
    return fit_live(zip(tournaments, (e.whole for e in events), strict=True), model, progress)


def fit_live(
    events: Iterable[tuple[Tournament, Facts]],
    start: Model,
    progress: Callable[[str], None] = lambda step: None,
) -> Model:
    """Fit everything that acts during play to these finished events."""
    progress("Fitting holes")
    samples = [sample(tournament, facts, start) for tournament, facts in events]
    visits = [visit for each in samples for visit in holes.visits_of(each)]
    model = replace(start, holes=holes.fit_outcomes(visits, start.holes))
    model = replace(model, holes=holes.fit_difficulty(visits, model))
    progress("Fitting players")
    model = replace(model, players=players.fit_bare_uncertainty(samples, model.players))
    model = model.with_values(
        {
            "holes": {
                "shape_prior_count": holes.fit_shape(visits, model),
                "spread_prior_holes": holes.fit_spread(samples, model.holes),
            },
            "players": {
                "day_variance": players.fit_day_form(samples),
                "withdrawal": players.fit_withdrawal(samples),
            },
        }
    )
    progress("Fitting conditions, skill updates and pressure")
    return fit_rounds(samples, model)


def _fit_record_decay(
    events: list[RatedEvent], before: PreEvent, start: Model
) -> tuple[float, list[Tournament]]:
    """The decay at which records best foretell the holes, and the tournaments with such records."""
    visits = [holes.visits_of(sample(event.tournament, event.whole, start)) for event in events]
    model = replace(
        start, holes=holes.fit_outcomes([v for each in visits for v in each], start.holes)
    )
    by_decay = [
        {
            decay: {c.id: before.with_record(c, e.start_date, decay) for c in e.tournament.courses}
            for decay in _RECORD_DECAYS
        }
        for e in events
    ]

    def likelihood(decay: float) -> float:
        pairs = zip(visits, by_decay, strict=True)
        tried = [
            v._replace(course=courses[decay][v.course.id]) for each, courses in pairs for v in each
        ]
        return holes.difficulty_likelihood(tried, model)

    best = max(_RECORD_DECAYS, key=lambda d: (likelihood(d), -abs(d - start.holes.record_decay)))
    pairs = zip(events, by_decay, strict=True)
    return best, [replace(e.tournament, courses=tuple(c[best].values())) for e, c in pairs]

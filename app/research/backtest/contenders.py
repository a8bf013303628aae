"""The models that a backtest can run, each kept from seeing the events that it will forecast."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, partial
from pathlib import Path

import polars as pl

from app.platform.settings import load_settings
from app.research.backtest.depth import Depth
from app.research.sufficiency import can_be_fitted
from cutline.errors import InvalidError
from cutline.model_file import load_model
from sim_core.backtest import CutlineForecaster, Forecaster, RatedEvent, rate_events
from sim_core.fit.model import fit_model, through
from sim_core.history import History
from sim_core.model import Model
from sim_core.published.eagle_fit import eagle_forecasters, fit_eagle
from sim_core.published.rmit import fit_rmit, rmit_forecasters
from sim_core.reprs import counted
from sim_core.workers import Workers

PUBLISHED = {"eagle": "EAGLE", "rmit": "RMIT"}


@dataclass(frozen=True)
class Request:
    folder: Path
    first_day: date
    last_day: date | None
    models: list[str]
    baseline: Path | None
    market_informed: bool
    parts: Depth
    sims: int
    more_folders: tuple[Path, ...] = ()  # their events are learnt from, and not scored

    @property
    def last_day_to_fit(self) -> date:
        """The Sunday before the first day's week."""
        back = min(self.first_day.weekday() + 1, self.first_day.toordinal() - 1)
        return self.first_day - timedelta(back)


@dataclass(frozen=True)
class Contender:
    label: str
    origin: str  # a sentence on where its parameters came from
    forecasters: list[Forecaster]
    saw_odds: bool = False


def stored_model(name: str) -> Model | None:
    """The parameters behind a `--model`; None for a published model, which is always fitted."""
    if name.lower() in PUBLISHED:
        return None
    if name.lower() == "cutline":
        return load_model(load_settings().model)
    if not Path(name).is_file():
        choices = ", ".join(["cutline", *PUBLISHED])
        raise InvalidError(f"--model {name!r} is not one of {choices}, nor a model file")
    return load_model(Path(name))


def enter(
    request: Request,
    models: dict[str, Model | None],
    history: History,
    events: list[RatedEvent],
    workers: Workers,
    tell: Callable[[str], None],
) -> list[Contender]:
    until = request.last_day_to_fit
    past, fitted = through(history, until), f"fitted on the events that started by {until}"
    fittable = can_be_fitted(past)

    @cache
    def refitted() -> Model:
        tell(f"Refitting on the events that started by {until}")
        return fit_model(past, tell, workers, until)

    def cutline(label: str, model: Model) -> Contender:
        if not _has_seen(model, request.first_day, history, events[0].start_date):
            origin = f"Model {model.name}, fitted through {model.fitted_through}."
        elif fittable:
            origin = f"Model {refitted().name}, {fitted}, since {model.name} is not older."
            model = refitted()
        else:
            origin = "Unfitted starting values, since the folder has too little history to fit."
            model = Model()
        tell(f"Rating {counted(len(events), 'field')}")
        rated = workers.share(partial(rate_events, history, model), [e.event_id for e in events])
        informed = request.market_informed
        made: list[Forecaster] = [CutlineForecaster(each, model, informed) for each in rated]
        return Contender(label, origin, made, saw_odds=informed)

    def published(name: str) -> Contender:
        if not fittable:
            raise InvalidError(
                f"{PUBLISHED[name]} has too little to learn from: no player has finished rounds in "
                f"two events that started by {until}. Choose a later --from"
            )
        tell(f"Fitting {PUBLISHED[name]}")
        made: list[Forecaster] = (
            list(eagle_forecasters(history, fit_eagle(past), events))
            if name == "eagle"
            else list(rmit_forecasters(history, fit_rmit(past), events))
        )
        return Contender(PUBLISHED[name], f"The published model, {fitted}.", made)

    return [
        cutline("Cutline" if name.lower() == "cutline" else name, model)
        if model
        else published(name.lower())
        for name, model in models.items()
    ]


def _has_seen(model: Model, first_day: date, history: History, first_start: date) -> bool:
    """Whether it may know a result from the period, or from the week of its first event."""
    if model.fitted_through is None or model.fitted_through >= first_day:
        return True
    week = first_start - timedelta(first_start.weekday())
    seen = pl.col("start_date").is_between(week, model.fitted_through)
    return not history.events.filter(seen).is_empty()

"""A backtest from start to end."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TypeVar

import polars as pl
from rich.console import Console
from rich.progress import track

from app.research.backtest import parts
from app.research.backtest.contenders import Contender, Request, enter, stored_model
from app.research.backtest.depth import Depth
from app.research.backtest.findings import Findings, Record
from app.research.backtest.predictions import (
    HEADER,
    find_baseline,
    read_predictions,
    write_predictions,
)
from app.research.backtest.report import OPENING, PartsReport, render, summary
from app.research.destination import Destination
from app.research.progress import progress_printer
from app.research.sufficiency import can_be_fitted
from app.research.workers import open_workers
from cutline.errors import InvalidError
from cutline.history.several import linked_history, read_folders
from sim_core.backtest import CutlineForecaster, RatedEvent, predict, unrated_event
from sim_core.evaluate.scoring import Result, result_of
from sim_core.fit.model import through
from sim_core.history import History
from sim_core.reprs import counted
from sim_core.workers import Workers

Item = TypeVar("Item")

_MOST_WITHDRAW = 0.2  # of a field; if more stop early, there was a cut


def run_backtest(
    request: Request,
    predictions: Path | None,
    report: Path,
    processes: int | None,
    scheduler: str | None,
) -> str:
    """Write the files, and return a summary for the terminal."""
    baseline_file = request.baseline or find_baseline(request.folder)
    files = [path.resolve() for path in (predictions, report, baseline_file) if path]
    if len(set(files)) < len(files):
        raise InvalidError("The predictions, the report and the baseline must be different files")
    csv = predictions and Destination.checked(predictions, "a predictions file", HEADER)
    html = Destination.checked(report, "a backtest's report", OPENING)
    models = {name: stored_model(name) for name in request.models}
    if request.market_informed and not any(models.values()):
        raise InvalidError("--market-informed is for Cutline's model; the others use no odds")
    tell = progress_printer()
    folders = read_folders([request.folder, *request.more_folders], tell)
    history, scored = linked_history(folders), folders[0].events["event_id"].implode()
    del folders
    events = _events(history.only(pl.col("event_id").is_in(scored), pl.lit(False)), request)
    history = through(history, request.last_day)
    baseline = read_predictions(baseline_file) if baseline_file else None
    results = {
        event.event_id: result
        for event in events
        if (result := result_of(event, history.entries.filter(event_id=event.event_id)))
    }
    notes = _notes(events, results, request, history)

    with open_workers(processes, scheduler) as workers:
        contenders, made = enter(request, models, history, events, workers, tell), []
        for contender in contenders:
            tell(f"Forecasting with {contender.label}")
            jobs = [partial(predict, each, request.sims) for each in contender.forecasters]
            made.append(list(_followed(workers.run(jobs), len(jobs))))
        written = []
        if csv:
            csv.write(partial(write_predictions, pl.concat(each.markets for each in made[0])))
            written.append(f"Wrote {contenders[0].label}'s forecasts to {predictions}.")
        if not results:
            return "\n".join([*notes, *written, "No event is finished, so there is no report."])
        earned = _parts(request, history, contenders, results, workers, tell)

    tell("Scoring")
    record = Record.of(events, results, baseline, history.odds)
    findings = [
        Findings.of(*pair, record, request.sims) for pair in zip(contenders, made, strict=True)
    ]
    if baseline_file and not findings[0].events_with_baseline:
        notes.append(f"{baseline_file.name} has no forecast of these events and checkpoints.")
    page = render(request, history, record, findings, earned, notes)
    html.write(lambda path: path.write_text(page, encoding="utf-8"))
    return "\n".join([*notes, *summary(findings), *written, f"Wrote the report to {report}."])


def _events(history: History, request: Request) -> list[RatedEvent]:
    first, last = request.first_day, request.last_day
    if last and last < first:
        raise InvalidError(f"--to {last} is before --from {first}")
    chosen = through(history, last).events.filter(pl.col("start_date") >= first)
    entered = set(history.entries["event_id"])
    event_ids = [event_id for event_id in chosen["event_id"] if event_id in entered]
    if not event_ids:
        days = history.events["start_date"]
        raise InvalidError(
            f"No event with players starts from {first} {f'to {last}' if last else 'on'}; "
            f"those of {request.folder} start from {days[0]} to {days[-1]}"
        )
    return [unrated_event(history, event_id) for event_id in event_ids]


def _notes(
    events: list[RatedEvent], results: dict[str, Result], request: Request, history: History
) -> list[str]:
    """Whatever a reader must know to take the figures rightly."""
    priced = sum(bool(event.whole.decimal_odds) for event in events)
    informed = (
        f"Market-informed: Cutline saw the odds of {priced:,} of {counted(len(events), 'event')}. "
        "So its returns from betting against them are left out."
    )
    timed = set(history.cards.drop_nulls("tee_time")["event_id"])
    uncut = [event for event in events if not event.tournament.cut and event.event_id in results]
    counts = {
        "lost much of the field but had no cut rule; give cut_after and cut_size": sum(
            len(event.whole.exits) > _MOST_WITHDRAW * len(event.tournament.players)
            for event in uncut
        ),
        "had not ended, so no forecast was scored": len(events) - len(results),
        "had no pars, so forecasts used round totals on a par 72": sum(
            not event.has_pars for event in events
        ),
        "had no tee times, so forecasts were made only before play and between rounds": sum(
            event.event_id not in timed for event in events
        ),
    }
    return [informed] * request.market_informed + [
        f"{count:,} of {counted(len(events), 'event')} {what}."
        for what, count in counts.items()
        if count
    ]


def _parts(
    request: Request,
    history: History,
    contenders: list[Contender],
    results: dict[str, Result],
    workers: Workers,
    tell: Callable[[str], None],
) -> PartsReport | None:
    """For the first of Cutline's models."""
    for contender in contenders if request.parts != Depth.NONE else ():
        own = [each for each in contender.forecasters if isinstance(each, CutlineForecaster)]
        if own:
            tell("Measuring what each part earns")
            quick = request.parts == Depth.QUICK
            sims = min(request.sims, parts.QUICK_SIMS) if quick else request.sims
            stride = parts.QUICK_STRIDE if quick else 1
            live = parts.live_parts(own, results, sims, stride, workers, _followed)
            fittable = can_be_fitted(through(history, request.last_day_to_fit))
            ratings = parts.rating_parts(history, own[0], request.first_day) if fittable else []
            return PartsReport(contender.label, live, ratings, sims, quick)
    return None


def _followed(items: Iterable[Item], count: int) -> Iterable[Item]:
    console = Console(stderr=True)
    return track(items, "", count, console=console, transient=True, disable=not console.is_terminal)

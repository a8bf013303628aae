"""The shot model's tables, in Markdown."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from app.platform.settings import load_settings
from app.research.progress import progress_printer
from cutline.errors import InvalidError, NotFoundError
from cutline.history.several import linked_history, read_folders
from cutline.model_file import load_model
from sim_core.backtest import rated_events
from sim_core.evaluate.last_nine import last_nine
from sim_core.evaluate.tee_shots import tee_shots
from sim_core.fit.shot_check import OUTCOMES, leave_each_out, log_loss
from sim_core.fit.shots import ENOUGH_BALLS, Balls, balls_of
from sim_core.history import History
from sim_core.model import Model
from sim_core.past.event import replayable
from sim_core.past.pre_event import PreEvent
from sim_core.past.shots import with_shots
from sim_core.published.broadie import STROKES_TO_HOLE_OUT
from sim_core.reprs import counted
from sim_core.shot_record import LIES, Shot
from sim_core.shots.gains import baseline


def print_report(folders: Sequence[Path], event_id: str | None) -> None:
    model = load_model(load_settings().model)
    history = linked_history(read_folders(folders, progress_printer()))
    if history.shots.is_empty():
        raise InvalidError(f"There are no shots in {' or '.join(map(str, folders))}")
    if event_id and event_id not in set(history.shots["event_id"].unique()) & set(
        replayable(history)
    ):
        raise NotFoundError(f"The history has no event '{event_id}' with shots, cards and pars")
    _published(model)
    balls = balls_of(history, model.holes)
    _left_out(balls.only(~np.isnan(balls.lying.yards)), model)
    if event_id:
        _event(history, event_id, model)


def _published(model: Model) -> None:
    expected = baseline(model.shots).expected_score
    _table(
        "Strokes to hole out",
        ["Lie", "Yards", "Model", "Published"],
        (
            [lie, f"{yards:.3g}", f"{expected(Shot(0, lie, yards)):.2f}", f"{strokes:.2f}"]
            for (lie, yards), strokes in STROKES_TO_HOLE_OUT.items()
        ),
    )


def _left_out(balls: Balls, model: Model) -> None:
    _, counts = np.unique(balls.event_id, return_counts=True)
    if counts.sum() - counts.max(initial=0) < ENOUGH_BALLS:
        print(f"\nNo event can be left out: the others must have {ENOUGH_BALLS:,} balls to fit.")
        return
    happened, *forecasts = result = leave_each_out(balls, model.shots)
    groups = {str(lie): balls.lying.lie == index for index, lie in enumerate(LIES)}
    groups |= {str(each): balls.event_id == each for each in np.unique(balls.event_id)}
    groups["All"] = np.ones(len(happened), bool)
    heads = ["Log loss", "Neighbours", "No distance", "Strokes expected", "Taken", "Worst gap"]
    _table(
        "Each event left out in turn",
        ["Balls", "Count", *heads],
        (
            [
                name,
                f"{chosen.sum():,}",
                *(f"{log_loss(each[chosen], happened[chosen]):.4f}" for each in forecasts),
                *(f"{each[chosen].mean(0) @ OUTCOMES:.3f}" for each in (result.model, happened)),
                f"{abs((result.model - happened)[chosen].mean(0)).max():.1%}",
            ]
            for name, chosen in groups.items()
            if chosen.any()
        ),
    )


def _event(history: History, event_id: str, model: Model) -> None:
    (event,) = rated_events(history, PreEvent(history, model), [event_id])
    tournament = event.tournament
    facts = with_shots(tournament, event.whole, history.event(event_id))
    _table(
        "A hole's expected score to par, before and after its tee shot",
        ["Tee shots", "Count", "Before", "After", "Standard error"],
        (
            [name, f"{count:,}", *(f"{value:.3f}" for value in values)]
            for name, (count, *values) in tee_shots(tournament, facts, model).by_group().items()
        ),
    )
    names = dict(history.event(event_id).entries.select("player_id", "player_name").rows())
    gaps = last_nine(tournament, facts, model)
    _table(
        f"Shot-level less hole-only prices on the last nine, at {counted(gaps.moments, 'moment')}",
        ["Player", "Market", "Mean gap", "95th percentile", "Largest"],
        (
            [
                names[player_id],
                market,
                *(f"{100 * each:.1f}" for each in (gap.mean(), np.quantile(gap, 0.95), gap.max())),
            ]
            for (player_id, market), gap in gaps.sizes.items()
        ),
    )


def _table(title: str, heads: list[str], rows: Iterable[list[str]]) -> None:
    print(f"\n## {title}\n")
    for row in heads, ["---"] * len(heads), *rows:
        print(f"| {' | '.join(row)} |")

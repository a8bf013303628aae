"""Rating players for an event that is to come."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from sim_core.arrays import Floats, Ints
from sim_core.history import CATEGORIES
from sim_core.ratings.hole_types import by_par
from sim_core.ratings.panel import Panel, Results
from sim_core.ratings.parameters import RatingModel
from sim_core.ratings.prediction import Prediction
from sim_core.ratings.rankings import Rankings
from sim_core.ratings.rounds import Starts
from sim_core.ratings.signals import DRIVING, Signals
from sim_core.ratings.terms import freshness
from sim_core.tournament import Course, Skill

_PLAYERS_AT_ONCE = 1_000  # a start takes a kilobyte while it is being rated
_TELLING_FRESHNESS = 0.1  # a rank that has faded further than this says next to nothing


@dataclass(frozen=True, slots=True)
class Rating:
    skill: Skill
    known: bool  # whether he has a finished round before the week
    rated: bool  # whether he has that or a world rank, and so more than a newcomer's prior
    parts: dict[str, float]  # `sum(parts.values())` is `skill.mean`
    # Against the fields that he has played in; None if his driving was never measured.
    driving_dist: float | None = None  # yards
    driving_acc: float | None = None  # a share of fairways


def ratings_for(
    past: Results, rankings: Rankings, model: RatingModel, players: Ints, course: Course | None
) -> Iterator[tuple[int, Rating]]:
    """Each player's rating for the last event of `past.schedule`, which has no rounds yet."""
    starts = past.starts
    # How the course suits each kind of player is learnt from everyone who has played it.
    visitors = starts.player[starts.course == past.schedule.course[-1]]
    for first in range(0, len(players), _PLAYERS_AT_ONCE):
        some = players[first : first + _PLAYERS_AT_ONCE]
        rows = np.isin(starts.player, np.append(some, visitors))
        panel = _with_coming(past, np.flatnonzero(rows), some).ranked(rankings)
        yield from _ratings(panel, model, course)


def _with_coming(past: Results, rows: Ints, players: Ints) -> Results:
    """Those rows of the past, and a start to be rated for each of the players."""
    size, schedule = len(players), past.schedule
    coming = Starts(
        player=players,
        event=np.full(size, len(schedule.day) - 1),
        day=np.full(size, schedule.day[-1]),
        tour=np.full(size, schedule.tour[-1]),
        course=np.full(size, schedule.course[-1]),
        rounds=np.zeros(size, np.int64),
        detail_row=np.zeros(size, np.int64),
    )
    columns = zip(vars(past.starts.take(rows)).values(), vars(coming).values(), strict=True)
    starts = Starts(*map(np.concatenate, columns))
    order = np.argsort(starts.player, kind="stable")
    gained, scatter = (np.pad(each[rows], (0, size))[order] for each in (past.gained, past.scatter))
    return replace(past, starts=starts.take(order), gained=gained, scatter=scatter)


def _ratings(
    panel: Panel, model: RatingModel, course: Course | None
) -> Iterator[tuple[int, Rating]]:
    signals = Signals.of(panel, model)
    prediction = Prediction.of(panel, signals, model)
    driving = {name: _if_measured(panel, signals, name) for name in DRIVING}
    ranks = panel.ranks
    ranked = ((ranks.rank > 0) | ranks.toured) & (freshness(ranks, model) > _TELLING_FRESHNESS)
    for row in np.flatnonzero(panel.starts.rounds == 0).tolist():
        parts = {part: float(values[row]) + 0.0 for part, values in prediction.parts.items()}
        skill = _skill(row, sum(parts.values()), signals, prediction, model, course)
        known = bool(signals.known[row])
        rated = known or bool(ranked[row] and parts["ranking"])
        measured = {name: float(of[row]) for name, of in driving.items() if np.isfinite(of[row])}
        yield int(panel.starts.player[row]), Rating(skill, known, rated, parts, **measured)


def _skill(
    row: int,
    mean: float,
    signals: Signals,
    prediction: Prediction,
    model: RatingModel,
    course: Course | None,
) -> Skill:
    traits = signals.traits
    gains, categories = (0.0, 0.0, 0.0), None
    if model.uses("hole_fit"):
        gains = by_par(float(traits["par_3"][row]), float(traits["par_5"][row]), course)
    if model.uses("categories") and signals.has_categories[row]:
        shares = zip(CATEGORIES, model.category_shares, strict=True)
        ott, app, arg, putt = (share * mean + float(traits[name][row]) for name, share in shares)
        categories = ott, app, arg, putt
    return Skill(
        mean=mean,
        sd=float(prediction.round_variance[row] + prediction.mean_variance[row]) ** 0.5,
        rounds=float(signals.rounds[row]),
        mean_sd=float(prediction.mean_variance[row]) ** 0.5,
        by_par=gains,
        categories=categories,
    )


def _if_measured(panel: Panel, signals: Signals, name: str) -> Floats:
    """A trait, or NaN for a player who has only the guess that stands in for it."""
    player = panel.starts.player
    rounds = np.bincount(player, panel.detail(name)[1])
    return np.where(rounds[player] > 0, signals.traits[name], np.nan)

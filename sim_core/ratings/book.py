"""Ratings as of any date."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

import numpy as np
import polars as pl

from sim_core.arrays import Floats
from sim_core.history import CATEGORIES, History
from sim_core.ratings.adjustment import adjusted_strokes_gained
from sim_core.ratings.hole_types import HOLE_TYPES, by_par, layout_of
from sim_core.ratings.panel import Panel
from sim_core.ratings.parameters import MAIN_TOUR, RatingModel
from sim_core.ratings.prediction import Prediction
from sim_core.ratings.rankings import Rankings
from sim_core.ratings.rounds import DETAILS, Rounds, Starts, monday
from sim_core.ratings.signals import DRIVING, Signals
from sim_core.tournament import Course, Skill


@dataclass(frozen=True)
class Rating:
    skill: Skill
    known: bool  # whether he has a finished round before the week
    parts: dict[str, float]  # `sum(parts.values())` is `skill.mean`
    # Against the fields that he has played in; None if his driving was never measured.
    driving_dist: float | None = None  # yards
    driving_acc: float | None = None  # a share of fairways


class RatingBook:
    """A history, ready to be rated. It keeps no reference to the history, and never changes."""

    def __init__(self, history: History, model: RatingModel) -> None:
        self.model = model
        self._rounds = rounds = Rounds.of(history)
        self._rankings = Rankings(history.rankings, rounds.players)
        self._adjusted = lru_cache(maxsize=2)(
            lambda week: adjusted_strokes_gained(rounds.before(week), model)
        )

    def rate(
        self,
        as_of: date,
        player_ids: Sequence[str] | None = None,
        *,
        tour: str = MAIN_TOUR,
        course: Course | None = None,
    ) -> dict[str, Rating]:
        """Ratings for the week of `as_of`; by default, of everyone who had played by then.

        Only events that started, and rankings dated, before that week's Monday count, so every
        day of a week gives the same answer. `tour` sets the prior of players with no rounds.
        A player's rating does not depend on who else is asked for.
        """
        if isinstance(player_ids, str):
            raise ValueError(f"player_ids must be a list of ids, not {player_ids!r}")
        week = monday(as_of)
        past = self._rounds.before(week)
        if player_ids is None:
            played = set(past.starts.player.tolist())
            player_ids = [name for name, code in past.players.items() if code in played]
        if not player_ids:
            return {}
        spare = len(past.players)
        codes = {name: past.players.get(name, spare + n) for n, name in enumerate(player_ids)}
        past = replace(past, tours=past.tours | {tour: past.tours.get(tour, len(past.tours))})
        coming = _coming(past, sorted(codes.values()), week, tour, course)
        panel = Panel.of(past, self._adjusted(week), self._rankings, coming)
        signals = Signals.of(panel, self.model)
        prediction = Prediction.of(panel, signals, self.model)
        rows = np.flatnonzero(panel.starts.rounds == 0)
        row_of = dict(zip(coming.player.tolist(), rows.tolist(), strict=True))
        driving = {name: _if_measured(panel, signals, name) for name in DRIVING}
        return {
            name: self._rating(row_of[code], signals, prediction, driving, course)
            for name, code in codes.items()
        }

    def rounds_of(self, player_id: str, as_of: date = date.max) -> pl.DataFrame:
        """His finished rounds before the week of `as_of`, oldest first; none if he is unknown.

        The columns are event_id, name, tour, start_date, course (the host), round, strokes and
        adjusted_sg.
        """
        week = monday(as_of)
        past = self._rounds.before(week)
        start = past.start
        his = past.starts.player[start] == past.players.get(player_id, -1)
        events: pl.DataFrame = past.events[past.starts.event[start[his]]]
        return events.with_columns(
            round=pl.Series(past.number[his]),
            strokes=pl.Series(past.strokes[his]),
            adjusted_sg=pl.Series(self._adjusted(week)[his]),
        )

    def field_skills(self, as_of: date) -> dict[str, float]:
        """The mean adjusted strokes gained in each event before the week of `as_of`."""
        week = monday(as_of)
        past = self._rounds.before(week)
        events, event = np.unique(past.starts.event[past.start], return_inverse=True)
        means = np.bincount(event, self._adjusted(week)) / np.bincount(event)
        return dict(zip(past.events["event_id"][events], means.tolist(), strict=True))

    def _rating(
        self,
        row: int,
        signals: Signals,
        prediction: Prediction,
        driving: dict[str, Floats],
        course: Course | None,
    ) -> Rating:
        parts = {part: float(values[row]) + 0.0 for part, values in prediction.parts.items()}
        mean, traits = sum(parts.values()), signals.traits
        skill = Skill(
            mean=mean,
            sd=float(prediction.round_variance[row] + prediction.mean_variance[row]) ** 0.5,
            rounds=float(signals.rounds[row]),
            mean_sd=float(prediction.mean_variance[row]) ** 0.5,
        )
        if self.model.uses("hole_fit"):
            gains = by_par(float(traits["par_3"][row]), float(traits["par_5"][row]), course)
            skill = replace(skill, by_par=gains)
        if self.model.uses("categories") and signals.has_categories[row]:
            shares = zip(CATEGORIES, self.model.category_shares, strict=True)
            ott, app, arg, putt = (
                share * mean + float(traits[name][row]) for name, share in shares
            )
            skill = replace(skill, categories=(ott, app, arg, putt))
        measured = {name: float(of[row]) for name, of in driving.items() if np.isfinite(of[row])}
        return Rating(skill, bool(signals.known[row]), parts, **measured)


def _if_measured(panel: Panel, signals: Signals, name: str) -> Floats:
    """A trait, or NaN for a player who has only the guess that stands in for it."""
    player = panel.starts.player
    rounds = np.bincount(player, panel.detail(name)[1])
    return np.where(rounds[player] > 0, signals.traits[name], np.nan)


def _coming(
    past: Rounds, players: list[int], week: int, tour: str, course: Course | None
) -> Starts:
    """The starts to be rated, as one more event."""
    size, unseen = len(players), len(past.courses)
    layout: Floats = layout_of(course) if course else np.zeros(len(HOLE_TYPES))
    return Starts(
        player=np.array(players),
        event=np.full(size, past.starts.event.max(initial=-1) + 1),
        day=np.full(size, week),
        tour=np.full(size, past.tours[tour]),
        course=np.full(size, past.courses.get(course.id, unseen) if course else unseen),
        layout=np.tile(layout, (size, 1)),
        rounds=np.zeros(size, np.int64),
        details=np.zeros((size, len(DETAILS)), np.float32),
        detailed=np.zeros((size, len(DETAILS)), np.int16),
    )

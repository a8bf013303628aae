"""EAGLE's regressions, and each field's rankings and records from before its week."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from sim_core.arrays import Floats, Ints
from sim_core.backtest import RatedEvent, unrated_event
from sim_core.fit.holes import Visit, fit_outcomes, visits_of
from sim_core.fit.sample import sample
from sim_core.fit.search import Values, most_likely
from sim_core.history import History
from sim_core.live.priors import usual_to_par
from sim_core.model import Model
from sim_core.past.event import replayable
from sim_core.published.eagle import Eagle, EagleForecaster, Trust
from sim_core.ratings.rankings import Rankings
from sim_core.ratings.rounds import Rounds, monday
from sim_core.tournament import HOLES

_MOST_EVENTS = 200  # the latest, for the holes
_LEAST_DAYS = 60.0  # of the record's decay, which keeps its exponentials finite


class _Past:
    """A history's finished rounds, by player and then by date, in strokes a hole."""

    def __init__(self, history: History) -> None:
        self._rounds = rounds = Rounds.of(history)
        self._rankings = Rankings(history.rankings, rounds.players)
        self.player, self.day = rounds.starts.player[rounds.start], rounds.starts.day[rounds.start]
        self.rank = self._rankings.before(self.day, self.player).rank
        self.beyond_field = self.against_field(rounds.strokes / HOLES)

    def against_field(self, values: Floats) -> Floats:
        sheet = self._rounds.sheet
        return values - np.bincount(sheet, values)[sheet] / np.bincount(sheet)[sheet]

    def adjusted(self, model: Eagle) -> Floats:
        """Each round net of the day's difficulty, which is judged by the field's rankings."""
        effect = model.rank_effect(self.rank)
        return self.beyond_field + effect - self.against_field(effect)

    def field(self, event: RatedEvent) -> tuple[Ints, Ints]:
        """Each player's code, which is past the last for a newcomer, and his rank."""
        codes = self._rounds.players
        player = np.array([codes.get(name, len(codes)) for name in event.tournament.player_index])
        week = np.full(len(player), monday(event.start_date))
        return player, self._rankings.before(week, player).rank


def fit_eagle(history: History) -> Eagle:
    past = _Past(history)
    model = _fit_record(past, _fit_ranking(past, Eagle()))
    visits = []
    for event_id in replayable(history)[-_MOST_EVENTS:]:
        event = unrated_event(history, event_id)
        gains = -HOLES * model.rank_effect(past.field(event)[1])
        players = zip(event.tournament.players, gains.tolist(), strict=True)
        ranked = tuple(replace(each, skill=replace(each.skill, mean=g)) for each, g in players)
        visits += visits_of(sample(replace(event.tournament, players=ranked), event.whole, Model()))
    if not visits:
        return model
    return _fit_persistence(visits, replace(model, holes=fit_outcomes(visits, model.holes)))


def eagle_forecasters(
    history: History, model: Eagle, events: Sequence[RatedEvent]
) -> Iterator[EagleForecaster]:
    past = _Past(history)
    adjusted = past.adjusted(model)
    for event in events:
        player, rank = past.field(event)
        age = monday(event.start_date) - past.day
        earlier = age > 0
        holes = HOLES * np.exp(-age[earlier] / model.record_days)
        count, total = (
            np.bincount(past.player[earlier], values, player.max() + 1)[player].astype(float)
            for values in (holes, holes * adjusted[earlier])
        )
        yield EagleForecaster(event, model, rank, total - count * model.rank_effect(rank), count)


def _fit_ranking(past: _Past, start: Eagle) -> Eagle:
    """Linear least squares within each round, so that hard courses do not count against stars."""
    units = replace(start, per_log_rank=1, unranked=0), replace(start, per_log_rank=0, unranked=1)
    design = np.column_stack([past.against_field(unit.rank_effect(past.rank)) for unit in units])
    slope, unranked = np.linalg.lstsq(design, past.beyond_field)[0].tolist()
    return replace(start, per_log_rank=slope, unranked=unranked)


def _fit_record(past: _Past, start: Eagle) -> Eagle:
    """The blend at which a player's earlier rounds best foretell his next."""
    adjusted, effect = past.adjusted(start), start.rank_effect(past.rank)
    rounds = pl.DataFrame({"player": past.player, "day": past.day, "adjusted": adjusted})
    rounds = rounds.with_columns(pl.col("day") - pl.col("day").min().over("player"))

    def model_of(v: Values) -> Eagle:
        return replace(
            start,
            ranked_record=Trust(v["ranked_most"], v["ranked_half"]),
            unranked_record=Trust(v["unranked_most"], v["unranked_half"]),
            record_days=max(v["days"], _LEAST_DAYS),
        )

    def errors(values: Values) -> Floats:
        model = model_of(values)
        growth = (pl.col("day") / model.record_days).exp()
        sums = {
            name: HOLES * (growth * column).cum_sum().shift(fill_value=0).over("player") / growth
            for name, column in (("count", pl.lit(1)), ("total", pl.col("adjusted")))
        }
        count, total = rounds.select(**sums).to_numpy().T
        lean = (total - count * effect) * model.record_weight(past.rank, count)
        return np.asarray(adjusted - effect - lean)

    first = {
        "ranked_most": start.ranked_record.most,
        "ranked_half": start.ranked_record.half_at,
        "unranked_most": start.unranked_record.most,
        "unranked_half": start.unranked_record.half_at,
        "days": start.record_days,
    }
    return model_of(_least_squares(errors, first))


def _fit_persistence(visits: Sequence[Visit], start: Eagle) -> Eagle:
    """How much of a hole's gap from its par and length lasts into the next round."""
    rows = []
    for visit in visits:
        pars, yards = np.array(visit.course.pars), np.array(visit.course.yards, float)
        gap = visit.to_par - usual_to_par(start.holes, pars, yards)[:, None]
        cards = visit.counts.sum(-1)
        so_far = [values.cumsum(1)[:, :-1] for values in (gap * cards, cards)]
        rows.append(np.dstack([*so_far, gap[:, 1:], cards[:, 1:]]).reshape(-1, 4))
    total, count, next_gap, next_cards = np.concatenate(rows).T

    def errors(values: Values) -> Floats:
        return np.asarray((next_gap - total * Trust(**values).of_sum(count)) * np.sqrt(next_cards))

    return replace(start, hole=Trust(**_least_squares(errors, vars(start.hole))))


def _least_squares(errors: Callable[[Values], Floats], start: Values) -> Values:
    at_start = errors(start)
    if not at_start.any():
        return start
    variance = float((at_start**2).mean())
    return most_likely(lambda values: -float((errors(values) ** 2).sum()) / (2 * variance), start)
